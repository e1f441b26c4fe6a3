#include "LocalFile.h"

#include "core/Tr.h"

#include <QFile>
#include <QFileInfo>

namespace jobdeck {

Result<Reply> readLocalFile(const ReadFile &request)
{
    const QFileInfo info(request.path);
    // Opening a pipe or a terminal could block for ever, or take bytes meant for another reader.
    if (info.exists() && !info.isFile())
        return failure(Tr::tr("%1 is not a regular file, so it cannot be shown.").arg(request.path));
    if (const QFileInfo folder(info.path()); !info.exists() && (!folder.exists() || folder.isExecutable()))
        return Reply(FilePart{});
    QFile file(request.path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(Tr::tr("Cannot read %1: %2").arg(request.path, file.errorString()));
    FilePart part{.exists = true, .size = file.size()};
    part.offset = std::max(std::min(request.offset, part.size), part.size - request.maxBytes);
    if (file.seek(part.offset))
        part.bytes = file.read(part.size - part.offset);
    return Reply(part);
}

} // namespace jobdeck
