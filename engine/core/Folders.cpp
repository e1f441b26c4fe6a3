#include "Folders.h"

#include <QDir>

#include <sys/stat.h>
#include <unistd.h>

namespace jobdeck {
namespace {

QString xdgFolder(const char *variable, const QString &underHome)
{
    const QString chosen = qEnvironmentVariable(variable);
    return (chosen.startsWith(u'/') ? chosen : QDir::homePath() + underHome) + "/jobdeck";
}

// The nearest folder above this program that has libexec/jobdeck: an installation, or a build tree.
const QString &installationPrefix()
{
    static const QString prefix = [] {
        QDir folder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).dir();
        while (!folder.exists("libexec/jobdeck") && folder.cdUp()) {
        }
        return folder.path();
    }();
    return prefix;
}

} // namespace

QString configFolder()
{
    return xdgFolder("XDG_CONFIG_HOME", "/.config");
}

QString stateFolder()
{
    return xdgFolder("XDG_STATE_HOME", "/.local/state");
}

bool makePrivateFolder(const QString &path)
{
    const QByteArray name = QFile::encodeName(path);
    const QString parent = QFileInfo(path).path();
    if (parent != path && !QFileInfo::exists(parent))
        makePrivateFolder(parent);
    ::mkdir(name.constData(), 0700);
    struct stat status{};
    return ::lstat(name.constData(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == getuid() &&
           ((status.st_mode & 077) == 0 || ::chmod(name.constData(), 0700) == 0);
}

QString commandLineProgram()
{
    return installationPrefix() + "/bin/jobdeck";
}

QString resourcePath(const QString &name)
{
    return installationPrefix() + "/share/jobdeck/" + name;
}

QString helperPath(const QString &name)
{
    return installationPrefix() + "/libexec/jobdeck/" + name;
}

} // namespace jobdeck
