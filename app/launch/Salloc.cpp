#include "Allocation.h"
#include "Launch.h"
#include "Signals.h"
#include "core/Tr.h"
#include "script/Signals.h"

#include <sys/wait.h>
#include <unistd.h>

namespace jobdeck {
namespace {

constexpr Option sallocOptions[] = {
    {"immediate", 'I', Argument::Optional, "IMMEDIATE"},
    {"kill-command", 'K', Argument::Optional, "KILL_CMD"},
    {"x11", 0, Argument::Optional},
    {"no-bell"},
    {"no-shell"},
};

pid_t startSallocCommand(const Allocation &allocation, const LaunchLine &line)
{
    Environment environment = allocation.environment(SubmitScript::fromHere({}).environment);
    // Slurm gives these to scripts and tasks, and the memory only if it was asked for.
    environment.unset("SLURM_JOB_START_TIME");
    environment.unset("SLURM_JOB_END_TIME");
    if (!line.components.first().size.memory) {
        environment.unset("SLURM_MEM_PER_CPU");
        environment.unset("SLURM_MEM_PER_NODE");
    }
    const pid_t child = fork();
    if (child != 0)
        return child;
    if (chdir(qUtf8Printable(line.components.first().workDir)) == 0)
        executeCommand(line.command, environment.entries());
    complainAs("salloc", {QString("_fork_command: Unable to find command \"%1\"").arg(line.command.first())});
    _exit(1);
}

// Gives the command's wait status.
int followSallocCommand(Allocation &allocation, const LaunchLine &line)
{
    QEventLoop loop;
    pid_t child = 0;
    int status = 1 << 8;
    // The terminal sends interrupts to the command too, so they need no passing on.
    const SignalInbox inbox({SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTTOU}, [&](const signalfd_siginfo &info) {
        if (info.ssi_signo == SIGTERM || info.ssi_signo == SIGHUP)
            kill(child, int(info.ssi_signo));
        if (waitpid(child, &status, WNOHANG) == child)
            loop.quit();
    });
    child = startSallocCommand(allocation, line);
    bool isRevoked = false;
    QObject::connect(&allocation, &Allocation::changed, &loop, [&] {
        if (!allocation.isOver() || std::exchange(isRevoked, true))
            return;
        const Job job = allocation.components().value(0);
        const bool hasTimedOut = job.outcome.value_or(job.state) == JobState::Timeout;
        sayAs("salloc", QString(hasTimedOut ? "Job %1 has exceeded its time limit and its allocation has been revoked."
                                            : "Job allocation %1 has been revoked.")
                            .arg(toString(allocation.number())));
        if (line.options.has("kill-command"))
            kill(child,
                 parseSignal(line.options.text("kill-command")).value_or(isatty(STDIN_FILENO) != 0 ? SIGHUP : SIGTERM));
    });
    if (child > 0)
        loop.exec();
    return status;
}

} // namespace

int runSalloc(const Target &target, const QStringList &arguments)
{
    const LaunchSyntax syntax{
        "salloc", sallocOptions, Tr::tr("Usage: salloc [OPTION...] [COMMAND [ARGUMENT...]]"),
        optionsFromEnvironment(allocationSyntax(sallocOptions), "SALLOC_", SubmitScript::fromHere({}).environment)};
    auto read = readLaunchLine(syntax, arguments);
    if (const int *exitCode = std::get_if<int>(&read))
        return *exitCode;
    auto &line = std::get<LaunchLine>(read);
    if (line.options.has("no-shell"))
        return complainAs("salloc", notImplemented("--no-shell"));
    if (const auto complaint = checkX11(line))
        return complainAs("salloc", *complaint);
    for (JobSpec &spec : line.components) {
        spec.name = spec.name.isEmpty() ? "interactive" : spec.name;
        spec.command = line.command.value(0);
    }
    if (line.command.isEmpty())
        line.command << qEnvironmentVariable("SHELL", "/bin/sh");

    Allocation allocation(target, "salloc");
    if (const auto exitCode = allocation.obtain(line))
        return *exitCode;
    const bool isQuiet = line.options.has("quiet");
    if (!isQuiet)
        sayAs("salloc", QString("Nodes %1 are ready for job").arg(allocation.components().first().nodeList));
    const int status = followSallocCommand(allocation, line);
    if (!allocation.isOver() && !isQuiet)
        sayAs("salloc", "Relinquishing job allocation " + toString(allocation.number()));
    allocation.release(ExitStatus::fromWaitStatus(status));
    return shellExitCode(status);
}

} // namespace jobdeck
