// jobdeck-supervisor: runs one batch script, keeps it to its time and memory, and records how it ended.
// It needs nothing from the host, so jobs go on whatever happens there. No Qt: one starts for every job.

#include "Contract.h"
#include "Order.h"
#include "ProcessTree.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <optional>

namespace jobdeck::supervision {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::seconds;

class Supervisor {
public:
    explicit Supervisor(const Order &order)
        : m_order(order), m_deadline(Clock::now() + seconds(order.number("secondsLeft")))
    {
    }

    void run()
    {
        m_report.pid = getpid();
        // Without this record, a later host would take the job for unstarted and run it again.
        if (!publish(Report::Phase::Running))
            return;
        m_script = prepareFiles(m_order) ? fork() : -1;
        if (m_script == 0)
            executeScript(m_order);
        if (m_script < 0)
            m_ending = Report::Phase::LaunchFailed;
        else
            watch();
        finish();
    }

private:
    bool publish(Report::Phase phase)
    {
        m_report.phase = phase;
        return pwrite(reportDescriptor, &m_report, sizeof m_report, 0) == sizeof m_report;
    }

    void watch()
    {
        sigset_t awaited;
        sigemptyset(&awaited);
        for (const int signal : {SIGCHLD, SIGTERM, commandSignal()})
            sigaddset(&awaited, signal);
        for (auto nextCheck = Clock::now() + seconds(1); !reap();) {
            const auto left = std::max<std::int64_t>((nextCheck - Clock::now()).count(), 0);
            const timespec timeout{left / std::nano::den, left % std::nano::den};
            siginfo_t info{};
            const int signal = sigtimedwait(&awaited, &info, &timeout);
            if (signal == commandSignal() && info.si_code == SI_QUEUE)
                obey(std::bit_cast<Command>(info.si_value));
            else if (signal == SIGTERM)
                terminate(Command::Cancelled);
            if (Clock::now() >= nextCheck) {
                check();
                nextCheck = Clock::now() + seconds(1);
            }
        }
    }

    // True once the job is over. While it is being stopped, everything in it gets the time to end cleanly.
    bool reap()
    {
        int status = 0;
        pid_t ended = 0;
        while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
            if (ended == m_script) {
                m_report.waitStatus = status;
                m_script = 0;
            }
        }
        return m_script == 0 && (!m_killAt || ended < 0);
    }

    void check()
    {
        const std::vector<pid_t> tree = descendantsOf(getpid());
        const TreeUsage usage = usageOf(tree);
        const std::int64_t limit = m_order.number("maxKibibytes");
        // The exact figure is slow to get, so it is only asked for when it could matter.
        const std::int64_t used =
            usage.kibibytes > m_order.number("exactAboveKibibytes") ? ownKibibytesOf(tree) : usage.kibibytes;
        recordReapedUsage();
        m_report.userMilliseconds += usage.userMilliseconds;
        m_report.systemMilliseconds += usage.systemMilliseconds;
        m_report.kibibytes = used;
        m_report.peakKibibytes = std::max(m_report.peakKibibytes, used);
        publish(Report::Phase::Running);
        if (used > limit)
            killForMemory();
        else if (m_killAt && Clock::now() >= *m_killAt)
            signalEach(tree, SIGKILL);
        else if (!m_killAt && !m_isSuspended && Clock::now() >= m_deadline)
            terminate(Command::TimeLimit);
    }

    void obey(Command command)
    {
        switch (command.kind) {
        case Command::Kind::Terminate: terminate(command.value); break;
        case Command::Kind::SignalLeader:
            if (m_script > 0)
                kill(m_script, command.value);
            break;
        case Command::Kind::SignalAll:
            if (m_script > 0)
                kill(-m_script, command.value);
            break;
        case Command::Kind::Suspend:
        case Command::Kind::Resume:
            m_isSuspended = command.kind == Command::Kind::Suspend;
            signalEach(descendantsOf(getpid()), m_isSuspended ? SIGSTOP : SIGCONT);
            break;
        case Command::Kind::SetSecondsLeft: m_deadline = Clock::now() + seconds(command.value); break;
        case Command::Kind::OutOfMemory: killForMemory(); break;
        }
    }

    void terminate(int why)
    {
        if (m_killAt)
            return;
        m_killAt = Clock::now() + seconds(m_order.number("killWait"));
        if (why == Command::TimeLimit)
            m_ending = Report::Phase::TimedOut;
        complain(cancellationNotice("JOB " + m_order.text("job"), m_order.text("node"), why));
        const std::vector<pid_t> tree = descendantsOf(getpid());
        signalEach(tree, SIGCONT);
        signalEach(tree, SIGTERM);
    }

    void killForMemory()
    {
        if (m_ending != Report::Phase::OutOfMemory) {
            complain("slurmstepd: error: Detected 1 oom_kill event in StepId=" + m_order.text("job") +
                     ".batch. Some of the step tasks have been OOM Killed.\n");
        }
        m_ending = Report::Phase::OutOfMemory;
        signalEach(descendantsOf(getpid()), SIGKILL);
    }

    void recordReapedUsage()
    {
        const auto milliseconds = [](timeval time) { return time.tv_sec * 1000 + time.tv_usec / 1000; };
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        m_report.userMilliseconds = milliseconds(usage.ru_utime);
        m_report.systemMilliseconds = milliseconds(usage.ru_stime);
        m_report.peakKibibytes = std::max<std::int64_t>(m_report.peakKibibytes, usage.ru_maxrss);
    }

    void finish()
    {
        killDescendants();
        unlink(m_order.text("scriptFile").c_str());
        recordReapedUsage();
        m_report.kibibytes = 0;
        m_report.endTime = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
        publish(m_ending);
    }

    const Order &m_order;
    Report m_report;
    Report::Phase m_ending = Report::Phase::Exited;
    pid_t m_script = 0;
    Clock::time_point m_deadline;
    std::optional<Clock::time_point> m_killAt;
    bool m_isSuspended = false;
};

} // namespace
} // namespace jobdeck::supervision

// The host starts this with every signal blocked, so that no command is lost before watch() begins.
int main()
{
    using namespace jobdeck::supervision;
    if (fcntl(reportDescriptor, F_SETFD, FD_CLOEXEC) != 0) {
        complain("jobdeck-supervisor is started by Jobdeck, once for each job.\n");
        return 2;
    }
    closefrom(reportDescriptor + 1);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const Order order(orderDescriptor);
    Supervisor(order).run();
    return 0;
}
