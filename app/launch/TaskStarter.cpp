#include "TaskStarter.h"

#include "Signals.h"
#include "controller/Site.h"
#include "core/OutputPattern.h"

#include <QDir>

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>

namespace jobdeck {
namespace {

// --output=2 means that only task 2 is heard, and --input=2 that only it listens.
std::optional<int> soleTaskIn(const QString &pattern)
{
    bool isNumber = false;
    const int rank = pattern.toInt(&isNumber);
    return isNumber ? std::optional(rank) : std::nullopt;
}

bool meansOwnStream(const QString &pattern, const Task &task)
{
    return pattern.isEmpty() || pattern == "all" || pattern == "-" || soleTaskIn(pattern) == task.rank;
}

FileDescriptor nullDevice()
{
    return FileDescriptor(::open("/dev/null", O_RDWR | O_CLOEXEC));
}

void bindToRealCpus(const QList<quint32> &cpus, const QList<int> &realCpus)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    for (const quint32 cpu : cpus)
        CPU_SET(realCpus.value(cpu), &allowed);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

} // namespace

TaskStarter::TaskStarter(const Allocation &allocation, const Job &job, const Step &step, const LaunchLine &line,
                         TaskStreams &streams, PmiServer &pmi)
    : m_allocation(allocation), m_job(job), m_step(step), m_line(line), m_streams(streams), m_pmi(pmi)
{
    // Each task takes four descriptors.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::min<rlim_t>(std::max<rlim_t>(files.rlim_cur, 64 + 5 * step.tasks), files.rlim_max);
    setrlimit(RLIMIT_NOFILE, &files);
}

Result<int> TaskStarter::openFile(const QString &pattern, const Task &task, int flags)
{
    const QString name = expandPattern(pattern, m_job, {m_step.id, task.node, task.nodeIndex, task.rank});
    const QString path = QDir(m_line.components.first().workDir).absoluteFilePath(name);
    FileDescriptor &file = m_files[path];
    if (!file.isOpen() && flags & O_CREAT)
        QDir().mkpath(QFileInfo(path).path());
    if (!file.isOpen())
        file = FileDescriptor(::open(QFile::encodeName(path).constData(), flags | O_CLOEXEC, 0666));
    return file.isOpen() ? Result(file.get())
                         : failure(QString("Could not open file %1: %2").arg(path, qt_error_string(errno)));
}

Result<FileDescriptor> TaskStarter::outputFor(const Task &task, const QString &pattern, int ownStream)
{
    Result<int> destination = ownStream;
    if (!meansOwnStream(pattern, task)) {
        if (soleTaskIn(pattern) || pattern == "/dev/null")
            return nullDevice();
        const bool appends = m_line.components.first().appendOutput.value_or(false);
        destination = openFile(pattern, task, O_WRONLY | O_CREAT | O_APPEND | (appends ? 0 : O_TRUNC));
    }
    if (!destination)
        return destination.error();
    const QByteArray label =
        QByteArray::number(task.rank).rightJustified(QByteArray::number(m_step.tasks - 1).size()) + ": ";
    return m_streams.pipeTo(*destination, m_line.options.has("label") ? label : QByteArray(),
                            m_line.options.has("unbuffered"));
}

Result<FileDescriptor> TaskStarter::inputFor(const Task &task)
{
    const QString &pattern = m_line.components.first().input;
    if (meansOwnStream(pattern, task))
        return m_streams.pipeFromInput();
    if (soleTaskIn(pattern) || pattern == "/dev/null")
        return nullDevice();
    const auto file = openFile(pattern, task, O_RDONLY);
    if (!file)
        return file.error();
    // Opened anew, so that each task reads the file from its start.
    return FileDescriptor(::open(qPrintable(QString("/proc/self/fd/%1").arg(*file)), O_RDONLY | O_CLOEXEC));
}

Result<pid_t> TaskStarter::start(Task task)
{
    const JobSpec &spec = m_line.components.first();
    std::array<FileDescriptor, 3> streams;
    if (m_line.options.has("pty")) {
        streams[0] = task.rank == 0 ? m_streams.openTerminal() : nullDevice();
        for (const int output : {1, 2})
            streams[output] = FileDescriptor(fcntl(streams[0].get(), F_DUPFD_CLOEXEC, 0));
    } else {
        const bool errorFollowsOutput = spec.error.isEmpty() && !spec.output.isEmpty();
        std::array opened{inputFor(task), outputFor(task, spec.output, STDOUT_FILENO),
                          outputFor(task, errorFollowsOutput ? spec.output : spec.error, STDERR_FILENO)};
        for (std::size_t i = 0; i < opened.size(); ++i) {
            if (!opened[i])
                return opened[i].error();
            streams[i] = std::move(*opened[i]);
        }
    }
    const bool offersPmi = m_line.options.text("mpi") != "none";
    const FileDescriptor pmi = offersPmi ? m_pmi.addRank() : FileDescriptor();
    const pid_t parent = getpid();
    const bool isReady = std::ranges::all_of(streams, &FileDescriptor::isOpen) && pmi.isOpen() == offersPmi;
    const pid_t child = isReady ? fork() : -1;
    if (child == 0)
        becomeTask(task, streams, pmi.get(), parent);
    return child > 0 ? Result(child)
                     : failure(QString("Could not start task %1: %2").arg(task.rank).arg(qt_error_string(errno)));
}

void TaskStarter::becomeTask(Task &task, const std::array<FileDescriptor, 3> &streams, int pmi, pid_t parent) const
{
    setsid();
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(1);
    for (int stream = 0; stream < std::ssize(streams); ++stream)
        dup2(streams[stream].get(), stream);
    if (m_line.options.has("pty"))
        ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    if (pmi >= 0) {
        fcntl(pmi, F_SETFD, 0);
        task.environment.set("PMI_FD", pmi);
        task.environment.set("PMI_RANK", task.rank);
        task.environment.set("PMI_SIZE", m_step.tasks);
    }
    task.environment.set("SLURM_TASK_PID", getpid());

    QStringList command = m_line.command;
    if (const QList<int> realCpus = realCpusIn(m_allocation.info().configuration); !realCpus.isEmpty()) {
        bindToRealCpus(task.cpus.isEmpty() ? m_step.shares[task.nodeIndex].cpuIds.values() : task.cpus, realCpus);
    } else {
        setpriority(PRIO_PROCESS, 0, practiceNice);
        if (command.first() == "/bin/hostname" || command.first() == "/usr/bin/hostname")
            command.first() = "hostname";
    }
    const QString &folder = m_line.components.first().workDir;
    if (chdir(QFile::encodeName(folder).constData()) != 0) {
        sayAs("slurmstepd",
              QString("error: couldn't chdir to `%1': %2: going to /tmp instead").arg(folder, qt_error_string(errno)));
        if (chdir("/tmp") != 0)
            _exit(1);
    }
    // Like Slurm, srun also finds a program in the working folder.
    int cause = executeCommand(command, task.environment.entries());
    if (cause == ENOENT && !command.first().contains(u'/') && QFileInfo(command.first()).isFile())
        cause = executeCommand(QStringList{"./" + command.first()} + command.mid(1), task.environment.entries());
    sayAs("slurmstepd", QString("error: execve(): %1: %2").arg(command.first(), qt_error_string(cause)));
    _exit(cause);
}

} // namespace jobdeck
