#include "TaskPlan.h"

#include <unistd.h>

namespace jobdeck {
namespace {

struct CpuBinding {
    QString unit; // none, threads, cores, sockets, map_cpu or mask_cpu; empty for the default
    QList<QList<quint32>> listed;
    bool isVerbose = false;
};

std::optional<QList<quint32>> cpusOfMask(QString mask)
{
    QList<quint32> cpus;
    mask = mask.startsWith("0x", Qt::CaseInsensitive) ? mask.mid(2) : mask;
    for (qsizetype digit = 0; digit < mask.size(); ++digit) {
        bool isHex = false;
        const int bits = mask.mid(mask.size() - 1 - digit, 1).toInt(&isHex, 16);
        if (!isHex)
            return std::nullopt;
        for (int bit = 0; bit < 4; ++bit) {
            if (bits >> bit & 1)
                cpus << quint32(digit * 4 + bit);
        }
    }
    return cpus;
}

QString maskOfCpus(const QList<quint32> &cpus)
{
    QByteArray digits(cpus.isEmpty() ? 1 : std::ranges::max(cpus) / 4 + 1, 0);
    for (const quint32 cpu : cpus)
        digits[digits.size() - 1 - cpu / 4] = char(digits[digits.size() - 1 - cpu / 4] | 1 << cpu % 4);
    QString mask = "0x";
    for (const char digit : std::as_const(digits))
        mask += QString::number(digit, 16);
    return mask;
}

std::optional<CpuBinding> parseCpuBinding(const QString &text)
{
    CpuBinding binding;
    for (QString word : text.toLower().split(u',', Qt::SkipEmptyParts)) {
        if (word.startsWith("map_cpu:") || word.startsWith("mask_cpu:")) {
            binding.unit = word.section(u':', 0, 0);
            word = word.section(u':', 1);
        }
        bool isNumber = false;
        const quint32 cpu = word.toUShort(&isNumber);
        if (word == "v" || word == "verbose" || word == "q" || word == "quiet")
            binding.isVerbose = word.startsWith(u'v');
        else if (QStringList{"no", "none", "threads", "cores", "sockets", "thread", "core", "socket"}.contains(word))
            binding.unit = word.startsWith("no") ? "none" : word.endsWith(u's') ? word : word + u's';
        else if (binding.unit == "map_cpu" && isNumber)
            binding.listed << QList{cpu};
        else if (const auto cpus = binding.unit == "mask_cpu" ? cpusOfMask(word) : std::nullopt)
            binding.listed << *cpus;
        else
            return std::nullopt;
    }
    return binding;
}

QList<quint32> cpusOfTask(const CpuBinding &binding, const NodeShare &share, int localRank, int cpusPerTask,
                          bool usesWholeCores)
{
    QList<quint32> all = share.cpuIds.values();
    if (binding.unit == "none" || all.isEmpty())
        return {};
    if (!binding.listed.isEmpty()) {
        QList<quint32> cpus = binding.listed[localRank % binding.listed.size()];
        cpus.removeIf([&](quint32 cpu) { return !all.contains(cpu); });
        return cpus.isEmpty() ? all : cpus;
    }
    // Tasks get cores of their own if there are enough, and else share them thread by thread.
    const int perCore = share.cpusPerCore;
    const qsizetype coresPerTask = usesWholeCores ? cpusPerTask : (cpusPerTask + perCore - 1) / perCore;
    const qsizetype stride = share.tasks * coresPerTask * perCore <= all.size() ? coresPerTask * perCore : cpusPerTask;
    const bool fillsNode = share.tasks * stride == all.size();
    if (binding.unit == "sockets" || (binding.unit.isEmpty() && !fillsNode))
        return all;
    QList<quint32> own =
        all.mid(localRank * stride % all.size(), binding.unit == "threads" && !usesWholeCores ? cpusPerTask : stride);
    if (binding.unit == "cores")
        all.removeIf([&](quint32 cpu) {
            return std::ranges::none_of(own, [&](quint32 mine) { return mine / perCore == cpu / perCore; });
        });
    return binding.unit == "cores" ? all : own;
}

// The node of each rank: in blocks, in turn, or in turns of a given size.
std::vector<Task> dealRanks(const Step &step, const QString &distribution)
{
    int turn = distribution.startsWith("cyclic") ? 1 : step.tasks;
    turn = distribution.startsWith("plane=") ? distribution.mid(6).section(u':', 0, 0).toInt() : turn;
    std::vector<Task> tasks;
    std::vector<int> placed(step.shares.size());
    for (int node = 0; std::ssize(tasks) < step.tasks; node = (node + 1) % int(step.shares.size())) {
        for (int i = 0; i < std::max(turn, 1) && placed[node] < step.shares[node].tasks; ++i)
            tasks.push_back({int(tasks.size()), node, placed[node]++, step.shares[node].node});
    }
    return tasks;
}

// With --gpus-per-task, each task sees only its own.
NodeShare shareSeenBy(const Task &task, NodeShare share, const JobSize &size)
{
    const qint64 each = countGres(size.gresPerTask, u"gpu");
    qint64 position = 0;
    for (GresShare &held : share.gres) {
        for (const quint32 index : each > 0 && held.gres.name == u"gpu" ? held.indices.values() : QList<quint32>()) {
            if (position++ / each != task.localRank)
                held.indices.remove(index);
        }
    }
    return share;
}

Environment stepEnvironment(const Allocation &allocation, const Job &job, const Step &step, const LaunchLine &line)
{
    const SubmitScript here = SubmitScript::fromHere({});
    const JobSpec &spec = line.components.first();
    Environment environment =
        allocation.environment(exportedEnvironment(here.environment, line.options.text("export")));
    if (allocation.isOurs() && !spec.size.memory) {
        environment.unset("SLURM_MEM_PER_CPU");
        environment.unset("SLURM_MEM_PER_NODE");
    }
    QList<int> counts;
    for (const NodeShare &share : step.shares)
        counts << share.tasks;
    const auto set = [&](const QByteArrayList &names, const auto &value) {
        for (const QByteArray &name : names)
            environment.set("SLURM_" + name, value);
    };
    set({"JOB_ID", "JOBID"}, toString(job.number));
    set({"STEP_ID", "STEPID"}, step.id);
    set({"STEP_NODELIST"}, step.nodeList);
    set({"STEP_NUM_NODES", "NNODES"}, step.shares.size());
    set({"STEP_NUM_TASKS", "NTASKS", "NPROCS"}, step.tasks);
    set({"STEP_TASKS_PER_NODE", "TASKS_PER_NODE"}, formatPerNode(counts));
    set({"JOB_GROUP"}, job.user.group);
    set({"JOB_START_TIME"}, job.start->time_since_epoch().count());
    set({"JOB_END_TIME"}, job.end->time_since_epoch().count());
    set({"LAUNCH_NODE_IPADDR"}, QString("127.0.0.1"));
    set({"UMASK"}, QString::asprintf("%04o", here.umask));
    if (spec.size.cpusPerTask)
        set({"CPUS_PER_TASK"}, *spec.size.cpusPerTask);
    if (!spec.distribution.isEmpty())
        set({"DISTRIBUTION"}, spec.distribution);
    if (line.options.has("label"))
        set({"LABELIO"}, 1);
    environment.set("PWD", spec.workDir);
    return environment;
}

} // namespace

std::optional<Complaint> checkCpuBinding(const QString &text)
{
    return parseCpuBinding(text) ? std::nullopt : std::optional(notImplemented("--cpu-bind=" + text));
}

std::vector<Task> planTasks(const Allocation &allocation, const Job &job, const Step &step, const LaunchLine &line)
{
    const JobSpec &spec = line.components.first();
    const Environment common = stepEnvironment(allocation, job, step, line);
    const CpuBinding binding = parseCpuBinding(line.options.text("cpu-bind")).value_or(CpuBinding());
    const bool usesWholeCores = spec.size.threadsPerCore.value_or(job.spec.size.threadsPerCore.value_or(0)) == 1;
    std::vector<Task> tasks = dealRanks(step, spec.distribution);
    std::vector<QStringList> ranksByNode(step.shares.size());
    for (const Task &task : tasks)
        ranksByNode[task.nodeIndex] << QString::number(task.rank);
    for (Task &task : tasks) {
        const NodeShare &share = step.shares[task.nodeIndex];
        task.cpus = cpusOfTask(binding, share, task.localRank, spec.size.cpusPerTask.value_or(1), usesWholeCores);
        task.environment = common;
        addNodeVariables(task.environment, job, shareSeenBy(task, share, spec.size),
                         allocation.target().kind != Target::Kind::Local);
        task.environment.set("JOBDECK_TASK_NODE", task.node);
        task.environment.set("SLURM_PROCID", task.rank);
        task.environment.set("SLURM_LOCALID", task.localRank);
        task.environment.set("SLURM_NODEID", task.nodeIndex);
        task.environment.set("SLURM_GTIDS", ranksByNode[task.nodeIndex].join(u','));
        if (task.environment.value("SLURM_GPUS_ON_NODE").toInt() > 0)
            task.environment.set("SLURM_STEP_GPUS", QString(task.environment.value("CUDA_VISIBLE_DEVICES")));
        if (binding.isVerbose) {
            const QString report = QString("cpu-bind=%1 - %2, task %3 %4: mask %5\n")
                                       .arg(task.cpus.isEmpty() ? "NONE" : "MASK", task.node)
                                       .arg(task.rank, 2)
                                       .arg(task.localRank, 2)
                                       .arg(maskOfCpus(task.cpus.isEmpty() ? share.cpuIds.values() : task.cpus) +
                                            (task.cpus.isEmpty() ? "" : " set"));
            writeAll(STDERR_FILENO, report.toUtf8());
        }
    }
    return tasks;
}

} // namespace jobdeck
