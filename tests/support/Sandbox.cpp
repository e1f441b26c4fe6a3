#include "Sandbox.h"

#include "Paths.h"

#include <QDir>
#include <QEventLoop>
#include <QProcess>
#include <QTimer>

namespace jobdeck::test {
namespace {

const QStringList folderVariables{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"};
const QStringList clearedVariables{"JOBDECK_CLUSTER", "SSH_CONNECTION"};

} // namespace

Sandbox::Sandbox() : m_folder("/tmp/jobdeck-test-XXXXXX"), m_before(QProcessEnvironment::systemEnvironment())
{
    QDir().mkpath(path());
    for (const QString &name : folderVariables) {
        const QString folder = m_folder.filePath(name.toLower());
        QDir().mkdir(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        qputenv(qPrintable(name), folder.toUtf8());
    }
    for (const QString &name : clearedVariables)
        qunsetenv(qPrintable(name));
}

Sandbox::~Sandbox()
{
    for (const QString &target : std::as_const(m_clusters))
        jobdeck({"--cluster", target, "stop"});
    for (const QString &name : folderVariables + clearedVariables) {
        if (m_before.contains(name))
            qputenv(qPrintable(name), m_before.value(name).toUtf8());
        else
            qunsetenv(qPrintable(name));
    }
}

QString Sandbox::path(const QString &relative) const
{
    return QDir::cleanPath(m_folder.filePath("work/" + relative));
}

QString Sandbox::write(const QString &relative, const QByteArray &bytes) const
{
    QFile file(path(relative));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    file.setPermissions(file.permissions() | QFile::ExeOwner);
    return file.fileName();
}

QByteArray Sandbox::read(const QString &relative) const
{
    QFile file(path(relative));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void Sandbox::useCluster(const QString &target)
{
    qputenv("JOBDECK_CLUSTER", target.toUtf8());
    if (target != "slurm" && !m_clusters.contains(target))
        m_clusters << target;
}

Ran Sandbox::run(const QString &program, const QStringList &arguments, const QByteArray &input) const
{
    QProcess process;
    // Not QSignalSpy, which stops waiting once a test has failed, and so would leave its cluster running.
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    QTimer::singleShot(std::chrono::minutes(3), &loop, &QEventLoop::quit);
    process.setWorkingDirectory(path());
    process.start(program, arguments);
    if (!process.waitForStarted())
        return {.err = process.errorString()};
    process.write(input);
    process.closeWriteChannel();
    loop.exec();
    const bool ended = process.state() == QProcess::NotRunning;
    return {.exitCode = ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            .out = QString::fromUtf8(process.readAllStandardOutput()),
            .err = QString::fromUtf8(process.readAllStandardError())};
}

Ran Sandbox::jobdeck(const QStringList &arguments, const QByteArray &input) const
{
    return run(jobdeckProgram(), arguments, input);
}

} // namespace jobdeck::test
