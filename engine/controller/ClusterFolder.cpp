#include "ClusterFolder.h"

#include "ThisComputer.h"
#include "core/Folders.h"
#include "core/Tr.h"

#include <QCryptographicHash>
#include <QFile>

#include <fcntl.h>

namespace jobdeck {
namespace {

QString shortDigest(const QString &text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(12));
}

} // namespace

ClusterFolder::ClusterFolder(const QString &target)
{
    const QString name = target.contains(u'/') ? "file-" + shortDigest(target) : QString(target).replace(u':', u'-');
    m_path = stateFolder() + "/clusters/" + shortDigest(machineIdentity()) + u'/' + name;
}

Result<> ClusterFolder::create()
{
    if (!makePrivateFolder(m_path))
        return failure(
            Tr::tr("Cannot create the private folder %1: check that its disk is writable and not full.").arg(m_path));
    return {};
}

QString ClusterFolder::socketAddress()
{
    m_handle = FileDescriptor(::open(QFile::encodeName(m_path).constData(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    return m_handle.isOpen() ? QString("/proc/self/fd/%1/socket").arg(m_handle.get()) : QString();
}

} // namespace jobdeck
