#include "LocalRunner.h"

#include "core/Tr.h"
#include "remote/LocalFile.h"
#include "remote/SlurmPrograms.h"

#include <QFileInfo>
#include <QProcess>
#include <QTimer>

#include <sys/stat.h>

namespace jobdeck::slurm {
namespace {

QByteArrayList environmentFor(const Command &command)
{
    if (!command.submitter)
        return queryEnvironment(SubmitScript::fromHere({}).environment);
    // Whatever the job is to inherit, sbatch must reach the controller that the queries do.
    QByteArrayList environment = command.submitter->environment;
    for (const char *name : {"SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_JWT"}) {
        const QByteArray start = QByteArray(name) + '=';
        const auto setsIt = [&](const QByteArray &variable) { return variable.startsWith(start); };
        if (qEnvironmentVariableIsSet(name) && std::ranges::none_of(environment, setsIt))
            environment << start + qgetenv(name);
    }
    return environment;
}

// A value that is inserted goes through text, whereas an inherited one keeps its bytes, UTF-8 or not.
QProcessEnvironment processEnvironment(const QByteArrayList &variables)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QStringList unwanted = environment.keys();
    for (const QByteArray &variable : variables) {
        const QByteArray name = variable.left(variable.indexOf('='));
        const QByteArray value = variable.mid(name.size() + 1);
        if (!unwanted.removeOne(QString::fromUtf8(name)) || qgetenv(name.constData()) != value)
            environment.insert(QString::fromUtf8(name), QString::fromUtf8(value));
    }
    for (const QString &name : std::as_const(unwanted))
        environment.remove(name);
    return environment;
}

void setSurroundings(QProcess &process, const Command &command)
{
    process.setProcessEnvironment(processEnvironment(environmentFor(command)));
    if (command.submitter) {
        process.setWorkingDirectory(command.submitter->workDir);
        process.setChildProcessModifier([mask = mode_t(command.submitter->umask)] { ::umask(mask); });
    }
}

std::optional<Error> obstacleTo(const Command &command, const QString &program)
{
    if (program.isEmpty())
        return failure(Tr::tr("Slurm's %1 is not on PATH. Some sites need \"module load slurm\" before Jobdeck starts.")
                           .arg(command.program));
    if (command.submitter && !QFileInfo(command.submitter->workDir).isDir())
        return failure(Tr::tr("The working folder %1 does not exist.").arg(command.submitter->workDir));
    return std::nullopt;
}

std::optional<Error> interruptionOf(const QProcess &process, const Command &command, bool timedOut)
{
    if (timedOut)
        return Error{.kind = Error::Kind::Unreachable,
                     .message = Tr::tr("Slurm is not answering: %1 gave no reply within %2 seconds.")
                                    .arg(command.program)
                                    .arg(double(command.timeout.count()) / 1000)};
    if (process.error() == QProcess::FailedToStart || process.exitStatus() == QProcess::CrashExit)
        return failure(Tr::tr("%1 failed: %2").arg(command.program, process.errorString()));
    return std::nullopt;
}

} // namespace

LocalRunner::~LocalRunner()
{
    for (QProcess *process : findChildren<QProcess *>()) {
        process->disconnect(this);
        process->kill();
        process->waitForFinished(1000);
    }
}

void LocalRunner::run(const Command &command, std::function<void(const CommandOutput &)> done)
{
    const QString program = findSlurmProgram(command.program);
    if (const auto obstacle = obstacleTo(command, program)) {
        QTimer::singleShot(0, this, [done = std::move(done), obstacle] { done({.interruption = obstacle}); });
        return;
    }
    auto *process = new QProcess(this);
    setSurroundings(*process, command);
    auto *timeLeft = new QTimer(process);
    timeLeft->setSingleShot(true);
    connect(timeLeft, &QTimer::timeout, process, &QProcess::kill);

    const auto finish = [process, timeLeft, command, done = std::move(done)] {
        process->deleteLater();
        const bool timedOut = !timeLeft->isActive() && process->exitStatus() == QProcess::CrashExit;
        CommandOutput output{.interruption = interruptionOf(*process, command, timedOut)};
        if (process->error() != QProcess::FailedToStart) {
            output.exitCode = process->exitCode();
            output.out = process->readAllStandardOutput();
            output.err = QString::fromUtf8(process->readAllStandardError());
        }
        done(output);
    };
    connect(process, &QProcess::finished, this, finish);
    connect(process, &QProcess::errorOccurred, this, [this, finish](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            QTimer::singleShot(0, this, finish);
    });
    timeLeft->start(command.timeout);
    process->start(program, command.arguments);
    process->write(command.input);
    process->closeWriteChannel();
}

void LocalRunner::readFile(const ReadFile &request, std::function<void(Result<Reply>)> done)
{
    QTimer::singleShot(0, this, [request, done = std::move(done)] { done(readLocalFile(request)); });
}

QString LocalRunner::userName() const
{
    return User::current().name;
}

} // namespace jobdeck::slurm
