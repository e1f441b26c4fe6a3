#include "Request.h"

#include <QDir>

#include <sys/stat.h>
#include <unistd.h>

namespace jobdeck {

SubmitScript SubmitScript::fromHere(const QByteArray &script)
{
    // The mask can only be read by setting it; for that instant, other threads get a stricter one.
    static const mode_t mask = [] {
        const mode_t current = ::umask(077);
        ::umask(current);
        return current;
    }();
    SubmitScript request{.script = script, .workDir = QDir::currentPath(), .umask = int(mask)};
    for (char **variable = environ; *variable; ++variable)
        request.environment << *variable;
    return request;
}

} // namespace jobdeck
