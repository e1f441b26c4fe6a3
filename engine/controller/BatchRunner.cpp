#include "BatchRunner.h"

#include "JobEnvironment.h"
#include "core/Folders.h"
#include "core/OutputPattern.h"

#include <QFile>
#include <QThread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

namespace jobdeck {
namespace {

using supervision::Report;

FileDescriptor openReport(const QString &path, int flags)
{
    return FileDescriptor(::open(QFile::encodeName(path).constData(), flags | O_CLOEXEC, 0600));
}

Report readReport(const QString &path)
{
    Report report;
    return pread(openReport(path, O_RDONLY).get(), &report, sizeof report, 0) == sizeof report ? report : Report();
}

bool isReportLocked(const QString &path)
{
    const FileDescriptor file = openReport(path, O_RDWR);
    return file.isOpen() && flock(file.get(), LOCK_EX | LOCK_NB) != 0;
}

Usage usageIn(const Report &report)
{
    using std::chrono::milliseconds;
    return {milliseconds(report.userMilliseconds), milliseconds(report.systemMilliseconds), report.peakKibibytes};
}

Ending endingIn(const Report &report)
{
    Ending ending{.exit = ExitStatus::fromWaitStatus(report.waitStatus),
                  .usage = usageIn(report),
                  .time = Time(Seconds(report.endTime))};
    switch (report.phase) {
    case Report::Phase::Exited: break;
    case Report::Phase::TimedOut: ending.cause = Ending::Cause::TimeLimit; break;
    case Report::Phase::OutOfMemory:
        ending.cause = Ending::Cause::OutOfMemory;
        ending.exit = outOfMemoryExit;
        break;
    case Report::Phase::NotStarted:
    case Report::Phase::LaunchFailed: return {Ending::Cause::LaunchFailed, launchFailureExit, {}, wallClock()};
    case Report::Phase::Running: return {Ending::Cause::Lost, {}, ending.usage, wallClock()};
    }
    return ending;
}

// In a session of its own, with every signal blocked and at its default. Zero if it cannot be started.
pid_t spawnSupervisor(const QByteArray &order, int report)
{
    const FileDescriptor orderFile(memfd_create("order", MFD_CLOEXEC));
    if (pwrite(orderFile.get(), order.constData(), order.size(), 0) != order.size())
        return 0;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, orderFile.get(), supervision::orderDescriptor);
    posix_spawn_file_actions_adddup2(&files, report, supervision::reportDescriptor);
    for (const int output : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addchdir_np(&files, "/");
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigmask(&attributes, &all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    QByteArray program = QFile::encodeName(helperPath("jobdeck-supervisor"));
    const std::array<char *, 2> arguments{program.data(), nullptr};
    pid_t process = 0;
    const int failed = posix_spawn(&process, program.constData(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failed != 0 ? 0 : process;
}

} // namespace

BatchRunner::BatchRunner(const Site &site, QString spoolFolder, EndHandler ended)
    : m_site(site), m_spoolFolder(std::move(spoolFolder)), m_ended(std::move(ended))
{
    m_memoryTimer.setInterval(1000);
    m_memoryTimer.callOnTimeout([this] { keepWithinMemory(); });
}

QString BatchRunner::reportPathOf(const Job &job) const
{
    return m_spoolFolder + u'/' + toString(job.number) + u'-' + QString::number(job.restarts);
}

QByteArray BatchRunner::orderFor(const QList<Job> &components, const QByteArray &script, const Launch &launch) const
{
    const Job &job = components.first();
    Environment environment(launch.environment);
    environment.pinCluster(m_site.target);
    addAllocationVariables(environment, components, m_site.config.name);
    addBatchVariables(environment, job, m_site.isVirtual());

    Mebibytes allocated;
    for (const Job &component : components)
        allocated += component.allocated.memory;
    const Mebibytes limit = memoryLimitOf(allocated, m_site.config.settings);
    const QList<int> realCpus = realCpusIn(m_site.config.settings);

    QByteArray order;
    const auto addBytes = [&](const char *key, const QByteArray &value) {
        order += key + ('=' + value.left(qstrnlen(value.constData(), value.size()))) + '\0';
    };
    const auto add = [&](const char *key, const QString &value) { addBytes(key, value.toUtf8()); };
    const auto addNumber = [&](const char *key, qint64 value) { addBytes(key, QByteArray::number(value)); };
    add("job", toString(job.number));
    add("node", job.batchHost);
    add("workDir", job.spec.workDir);
    add("input", streamPath(job, Stream::Input));
    add("output", streamPath(job, Stream::Output));
    add("error", streamPath(job, Stream::Error));
    add("scriptFile", reportPathOf(job) + "-slurm_script");
    addBytes("script", script);
    addNumber("append", job.spec.appendOutput.value_or(false));
    addNumber("umask", launch.umask);
    addNumber("nice", m_site.isVirtual() ? practiceNice : 0);
    addNumber("secondsLeft", (*job.end - wallClock()).count());
    addNumber("killWait", m_site.config.policy.killWait.count());
    addNumber("maxKibibytes", limit.count << 10);
    addNumber("exactAboveKibibytes", std::min<qint64>(limit.count, 1024) << 10);
    for (const Job &component : m_site.isVirtual() ? QList<Job>() : components) {
        for (const quint32 cpu : component.shares.first().cpuIds.values())
            addNumber("cpu", realCpus.value(cpu));
    }
    for (const QString &argument : launch.arguments)
        add("argument", argument);
    for (const QByteArray &variable : environment.entries())
        addBytes("variable", variable);
    return order;
}

void BatchRunner::launch(const QList<Job> &components, const QByteArray &script, const Launch &launch)
{
    const Job &job = components.first();
    const FileDescriptor report = openReport(reportPathOf(job), O_RDWR | O_CREAT | O_TRUNC);
    const bool isLocked = report.isOpen() && flock(report.get(), LOCK_EX | LOCK_NB) == 0;
    const pid_t supervisor = isLocked ? spawnSupervisor(orderFor(components, script, launch), report.get()) : 0;
    if (supervisor == 0 || !watch(job, supervisor))
        conclude(job.number, reportPathOf(job));
}

bool BatchRunner::watch(const Job &job, pid_t supervisor)
{
    const QString path = reportPathOf(job);
    auto watch =
        std::make_unique<ProcessWatch>(supervisor, [this, number = job.number, path] { conclude(number, path); });
    if (!watch->isValid())
        return false;
    m_runs[job.number] = {path, std::move(watch)};
    if (m_site.isVirtual() && m_runs.size() == 2)
        m_memoryTimer.start();
    return true;
}

bool BatchRunner::adopt(const Job &job, bool hasRebooted)
{
    const QString path = reportPathOf(job);
    // A supervisor that has only just started is about to write its id.
    for (int wait = 0; wait < 2000 && isReportLocked(path) && readReport(path).pid == 0; ++wait)
        QThread::msleep(1);
    // If the lock is still held after we have taken hold of the process, the id was not yet reused.
    if (isReportLocked(path) && watch(job, readReport(path).pid) && isReportLocked(path))
        return true;
    if (readReport(path).phase != Report::Phase::NotStarted)
        conclude(job.number, path);
    else if (hasRebooted) // the report may just not have reached the disk
        m_ended(job.number, {.cause = Ending::Cause::Lost, .time = wallClock()});
    else
        return false;
    return true;
}

void BatchRunner::conclude(JobNumber job, const QString &reportPath)
{
    const Ending ending = endingIn(readReport(reportPath));
    m_endedReports << reportPath;
    if (ending.cause == Ending::Cause::Lost)
        m_endedReports << reportPath + "-slurm_script";
    m_runs.erase(job);
    if (m_runs.size() < 2)
        m_memoryTimer.stop();
    m_ended(job, ending);
}

void BatchRunner::discardEndedReports()
{
    for (const QString &path : std::exchange(m_endedReports, {}))
        ::unlink(QFile::encodeName(path).constData());
}

void BatchRunner::send(JobNumber job, supervision::Command command) const
{
    if (const auto run = m_runs.find(job); run != m_runs.end())
        run->second.supervisor->send(command);
}

std::optional<Usage> BatchRunner::usageSoFar(JobNumber job) const
{
    const auto run = m_runs.find(job);
    return run == m_runs.end() ? std::nullopt : std::optional(usageIn(readReport(run->second.reportPath)));
}

// Each supervisor keeps its own job under the cap; only the host can see the sum.
void BatchRunner::keepWithinMemory() const
{
    qint64 total = 0;
    std::pair<qint64, JobNumber> largest;
    for (const auto &[job, run] : m_runs) {
        const qint64 used = readReport(run.reportPath).kibibytes;
        total += used;
        largest = std::max(largest, {used, job});
    }
    if (total > practiceMemoryCap().count << 10)
        send(largest.second, {supervision::Command::Kind::OutOfMemory});
}

} // namespace jobdeck
