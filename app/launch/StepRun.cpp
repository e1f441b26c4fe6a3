#include "StepRun.h"

#include "controller/Site.h"
#include "scheduler/Lifecycle.h"
#include "supervisor/ProcessTree.h"

#include <QFile>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <cstring>

namespace jobdeck {
namespace {

using supervision::Command;

QString taskRanks(const IndexSet &ranks)
{
    return (ranks.size() == 1 ? "task " : "tasks ") + ranks.toString();
}

// A supervisor signals its job's whole tree, so the tasks have already had what it sent srun.
bool isFromSupervisor(const signalfd_siginfo &info)
{
    return QFile::symLinkTarget(QString("/proc/%1/exe").arg(info.ssi_pid)).contains("/jobdeck-supervisor");
}

} // namespace

StepRun::StepRun(const Allocation &allocation, Job job, Step step, const LaunchLine &line)
    : m_allocation(allocation), m_job(std::move(job)), m_step(std::move(step)), m_line(line)
{
    // Tasks that fail together are reported together.
    m_reportTimer.setSingleShot(true);
    m_reportTimer.setInterval(100);
    m_reportTimer.callOnTimeout(this, &StepRun::reportFailures);
    m_memoryTimer.callOnTimeout(this, &StepRun::checkMemory);
}

Seconds StepRun::killWait() const
{
    return Seconds(valueOf(m_allocation.info().configuration, u"KillWait").toInt());
}

std::pair<EndStep, int> StepRun::run()
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const SignalInbox inbox(
        {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGWINCH, SIGPIPE, supervision::commandSignal()},
        [this](const signalfd_siginfo &info) { receive(info); });
    PmiServer pmi(m_step.tasks, name().toUtf8(), [](int) { signalTasks(SIGKILL); });
    TaskStarter starter(m_allocation, m_job, m_step, m_line, m_streams, pmi);
    for (const Task &task : planTasks(m_allocation, m_job, m_step, m_line)) {
        const auto process = starter.start(task);
        if (!process) {
            m_worstStatus = complainAs("srun", {process.error().message}) << 8;
            m_running.clear();
            break;
        }
        m_running[*process] = {task.rank, task.node};
    }
    if (const auto limit = m_line.components.first().timeLimit;
        limit && !m_allocation.isOurs() && limit->minutes.count() > 0 && limit->minutes.count() < 35'000)
        QTimer::singleShot(limit->minutes, Qt::PreciseTimer, this, [this] { terminate(Command::TimeLimit); });
    if (!m_job.isBatch) // otherwise the job's supervisor sees to it
        m_memoryTimer.start(1000);
    m_streams.startInput(STDIN_FILENO);
    if (!m_running.empty())
        m_loop.exec();
    supervision::killDescendants();
    m_streams.finish();
    reportFailures();

    EndStep end{m_job.number, m_step.id, JobState::Completed, ExitStatus::fromWaitStatus(m_worstStatus), m_usage};
    if (m_worstStatus != 0)
        end.state = WIFSIGNALED(m_worstStatus) ? JobState::Cancelled : JobState::Failed;
    end.state = m_forcedState.value_or(end.state);
    if (end.state == JobState::OutOfMemory)
        end.exit = outOfMemoryExit;
    return {end, end.state == JobState::OutOfMemory ? 1 : shellExitCode(m_worstStatus)};
}

void StepRun::receive(const signalfd_siginfo &info)
{
    const int signal = int(info.ssi_signo);
    if (signal == SIGCHLD)
        reap();
    else if (signal == supervision::commandSignal())
        obey(std::bit_cast<Command>(info.ssi_ptr));
    else if (signal == SIGINT)
        interrupt();
    else if (signal == SIGWINCH)
        m_streams.followWindowSize();
    else if (signal == SIGPIPE)
        signalTasks(TaskStreams::hasLostOutput() ? SIGKILL : 0);
    else if (signal == SIGTERM && isFromSupervisor(info))
        terminate(Command::Cancelled, false);
    else if (signal == SIGUSR1 || signal == SIGUSR2)
        signalTasks(isFromSupervisor(info) ? 0 : signal);
    else if (!isFromSupervisor(info)) {
        sayAs("srun", "forcing job termination");
        m_forcedState = JobState::Cancelled;
        signalTasks(SIGKILL);
    }
}

void StepRun::obey(Command command)
{
    switch (command.kind) {
    case Command::Kind::Terminate: terminate(command.value); break;
    case Command::Kind::SignalLeader:
    case Command::Kind::SignalAll: signalTasks(command.value); break;
    case Command::Kind::Suspend: signalTasks(SIGSTOP); break;
    case Command::Kind::Resume: signalTasks(SIGCONT); break;
    default: break;
    }
}

void StepRun::interrupt()
{
    const bool isSecond = m_sinceInterrupt.isValid() && m_sinceInterrupt.elapsed() < 1000;
    m_sinceInterrupt.start();
    if (isSecond || m_line.options.has("quit-on-interrupt") || m_line.options.has("disable-status")) {
        sayAs("srun", "sending Ctrl-C to StepId=" + name());
        signalTasks(SIGINT);
        if (!m_line.options.has("disable-status") || isSecond)
            terminate(Command::Cancelled);
        return;
    }
    IndexSet ranks;
    for (const auto &[process, task] : m_running)
        ranks.insert(task.first);
    sayAs("srun", "interrupt (one more within 1 sec to abort)");
    sayAs("srun", QString("StepId=%1 %2: running").arg(name(), taskRanks(ranks)));
}

void StepRun::reap()
{
    const auto milliseconds = [](timeval time) {
        return std::chrono::milliseconds(time.tv_sec * 1000 + time.tv_usec / 1000);
    };
    int status = 0;
    rusage usage{};
    for (pid_t process = 0; (process = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
        m_usage.userTime += milliseconds(usage.ru_utime);
        m_usage.systemTime += milliseconds(usage.ru_stime);
        m_usage.peakKibibytes = std::max<qint64>(m_usage.peakKibibytes, usage.ru_maxrss);
        const auto task = m_running.extract(process);
        if (!task)
            continue;
        if (const int patience = m_line.options.text("wait").toInt();
            patience > 0 && std::ssize(m_running) == m_step.tasks - 1)
            QTimer::singleShot(Seconds(patience), this, [this] { terminate(Command::Cancelled); });
        if (status == 0)
            continue;
        m_worstStatus = shellExitCode(status) > shellExitCode(m_worstStatus) ? status : m_worstStatus;
        m_unreported[{task.mapped().second, status}].insert(task.mapped().first);
        m_reportTimer.start();
        if (m_line.options.has("kill-on-bad-exit") && m_line.options.text("kill-on-bad-exit") != "0" &&
            !m_forcedState && !m_running.empty()) {
            reportFailures();
            sayAs("srun", "Terminating StepId=" + name());
            terminate(Command::Cancelled);
        }
    }
    if (m_running.empty())
        m_loop.quit();
}

void StepRun::reportFailures()
{
    for (const auto &[where, ranks] : std::exchange(m_unreported, {})) {
        const auto &[node, status] = where;
        QString how = WIFSIGNALED(status) ? QString(sigdescr_np(WTERMSIG(status)))
                                          : "Exited with exit code " + QString::number(WEXITSTATUS(status));
        how = m_forcedState == JobState::OutOfMemory ? "Out Of Memory" : how;
        complainAs("srun", {QString("%1: %2: %3").arg(node, taskRanks(ranks), how)});
    }
}

void StepRun::signalTasks(int signal)
{
    if (signal != 0)
        supervision::signalEach(supervision::descendantsOf(getpid()), signal);
}

void StepRun::terminate(int why, bool signalsTasks)
{
    if (m_forcedState)
        return;
    m_forcedState = why == Command::TimeLimit && !m_allocation.isOurs() ? JobState::Timeout : JobState::Cancelled;
    if (signalsTasks) {
        const std::string notice = supervision::cancellationNotice("STEP " + name().toStdString(),
                                                                   m_step.shares.first().node.toStdString(), why);
        writeAll(STDERR_FILENO, notice);
        signalTasks(SIGCONT);
        signalTasks(SIGTERM);
    }
    sayAs("srun",
          QString("Job step aborted: Waiting up to %1 seconds for job step to finish.").arg(killWait().count() + 2));
    QTimer::singleShot(killWait(), this, [] { signalTasks(SIGKILL); });
}

void StepRun::checkMemory()
{
    const qint64 limit = memoryLimitOf(m_step.allocated.memory, m_allocation.info().configuration).count << 10;
    const std::vector<pid_t> tree = supervision::descendantsOf(getpid());
    if (supervision::usageOf(tree).kibibytes <= limit || supervision::ownKibibytesOf(tree) <= limit)
        return;
    m_forcedState = JobState::OutOfMemory;
    m_memoryTimer.stop();
    sayAs("slurmstepd",
          QString("error: Detected 1 oom_kill event in StepId=%1. Some of the step tasks have been OOM Killed.")
              .arg(name()));
    signalTasks(SIGKILL);
}

} // namespace jobdeck
