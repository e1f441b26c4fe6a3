#include "JobEnvironment.h"

#include "Site.h"
#include "core/Folders.h"

namespace jobdeck {
namespace {

qint64 secondsSinceEpoch(const std::optional<Time> &time)
{
    return time.value_or(Time()).time_since_epoch().count();
}

// The CPUs that the job may use, which with one thread a core is fewer than it holds.
int usableCpus(const Job &job, const NodeShare &share)
{
    return share.cpus / share.cpusPerCore *
               std::min(job.spec.size.threadsPerCore.value_or(share.cpusPerCore), share.cpusPerCore) +
           share.cpus % share.cpusPerCore;
}

QString gpuIndices(const NodeShare &share)
{
    QStringList indices;
    for (const GresShare &held : share.gres) {
        for (const quint32 index : held.gres.name == u"gpu" ? held.indices.values() : QList<quint32>())
            indices << QString::number(index);
    }
    return indices.join(u',');
}

// Slurm's variables for one component. Those that do not apply are removed, or a job submitted from inside another
// would keep its parent's.
class ComponentVariables {
public:
    ComponentVariables(Environment &environment, QByteArray suffix)
        : m_environment(environment), m_suffix(std::move(suffix))
    {
    }

    void add(const Job &job)
    {
        const JobSpec &spec = job.spec;
        const JobSize &size = spec.size;
        QList<int> cpus;
        QList<int> tasks;
        int taskTotal = 0;
        for (const NodeShare &share : job.shares) {
            const bool countsTasks = size.tasks || size.tasksPerNode || size.tasksPerGpu;
            cpus << usableCpus(job, share);
            tasks << (countsTasks ? share.tasks : std::max(cpus.last() / size.cpusPerTask.value_or(1), 1));
            taskTotal += countsTasks ? share.tasks : 0;
        }
        put({"JOB_ID", "JOBID"}, toString(job.number));
        put({"JOB_NODELIST", "NODELIST"}, job.nodeList);
        put({"JOB_NUM_NODES", "NNODES"}, job.shares.size());
        put({"NTASKS", "NPROCS"}, taskTotal);
        put({"JOB_NAME"}, spec.name);
        put({"JOB_PARTITION"}, spec.partition);
        put({"JOB_ACCOUNT"}, spec.account);
        put({"JOB_QOS"}, spec.qos);
        put({"JOB_RESERVATION"}, spec.reservation);
        put({"JOB_CONSTRAINTS"}, spec.constraint);
        put({"JOB_LICENSES"}, spec.licences);
        put({"JOB_CPUS_PER_NODE"}, formatPerNode(cpus));
        put({"TASKS_PER_NODE"}, formatPerNode(tasks));
        put({"JOB_START_TIME"}, secondsSinceEpoch(job.start));
        put({"JOB_END_TIME"}, secondsSinceEpoch(job.end));
        put({"RESTART_COUNT"}, job.restarts);
        put({"DISTRIBUTION"}, spec.distribution);
        addSize(size);
    }

private:
    void addSize(const JobSize &size)
    {
        const auto memoryPer = [&](MemoryRequest::Per per) {
            return size.memory && size.memory->per == per ? size.memory->amount.count : 0;
        };
        const auto gpus = [](const GresList &list) {
            const auto gpu = std::ranges::find(list, "gpu", &Gres::name);
            return gpu == list.end() ? QString() : formatGres({*gpu}).mid(4);
        };
        QStringList perTask;
        if (size.cpusPerTask)
            perTask << "cpu=" + QString::number(*size.cpusPerTask);
        for (const Gres &gres : size.gresPerTask)
            perTask << "gres/" + gres.name + (gres.type.isEmpty() ? "" : u':' + gres.type) + u'=' +
                           QString::number(gres.count);
        put({"CPUS_PER_TASK"}, size.cpusPerTask.value_or(0));
        put({"TRES_PER_TASK"}, perTask.join(u','));
        put({"NTASKS_PER_NODE"}, size.tasksPerNode.value_or(0));
        put({"NTASKS_PER_SOCKET"}, size.tasksPerSocket.value_or(0));
        put({"NTASKS_PER_CORE"}, size.tasksPerCore.value_or(0));
        put({"NTASKS_PER_GPU"}, size.tasksPerGpu.value_or(0));
        put({"THREADS_PER_CORE"}, size.threadsPerCore.value_or(0));
        put({"CPUS_PER_GPU"}, size.cpusPerGpu.value_or(0));
        put({"OVERCOMMIT"}, size.overcommit ? 1 : 0);
        put({"MEM_PER_NODE"}, memoryPer(MemoryRequest::Per::Node));
        put({"MEM_PER_CPU"}, memoryPer(MemoryRequest::Per::Cpu));
        put({"MEM_PER_GPU"}, memoryPer(MemoryRequest::Per::Gpu));
        put({"GPUS"}, gpus(size.gresPerJob));
        put({"GPUS_PER_TASK"}, gpus(size.gresPerTask));
        put({"GPUS_PER_SOCKET"}, gpus(size.gresPerSocket));
    }

    void put(const QByteArrayList &names, const QString &value)
    {
        for (const QByteArray &name : names) {
            if (value.isEmpty())
                m_environment.unset("SLURM_" + name + m_suffix);
            else
                m_environment.set("SLURM_" + name + m_suffix, value);
        }
    }

    void put(const QByteArrayList &names, qint64 value) { put(names, value > 0 ? QString::number(value) : QString()); }

    Environment &m_environment;
    QByteArray m_suffix;
};

} // namespace

Environment::Environment(const QByteArrayList &entries)
{
    for (const QByteArray &entry : entries) {
        if (const qsizetype equals = entry.indexOf('='); equals > 0)
            m_values[entry.left(equals)] = entry.mid(equals + 1);
    }
}

QByteArray Environment::value(const QByteArray &name) const
{
    const auto found = m_values.find(name);
    return found == m_values.end() ? QByteArray() : found->second;
}

QByteArrayList Environment::entries() const
{
    QByteArrayList entries;
    for (const auto &[name, value] : m_values)
        entries << name + '=' + value;
    return entries;
}

void Environment::putFirstOnPath(const QString &folder)
{
    const QByteArray ours = folder.toUtf8();
    QByteArrayList path = (value("PATH").isEmpty() ? "/usr/local/bin:/usr/bin:/bin" : value("PATH")).split(':');
    path.removeAll(ours);
    path.prepend(ours);
    m_values["PATH"] = path.join(':');
}

void Environment::pinCluster(const QString &target)
{
    putFirstOnPath(helperPath("commands"));
    set("JOBDECK_CLUSTER", target);
    const QString preset = presetFolder(target);
    const QString setUp = resourcePath("modules/init.sh");
    if (preset.isEmpty())
        return;
    set("JOBDECK_PRESET", preset);
    if (value("BASH_ENV") != setUp.toUtf8())
        m_values["JOBDECK_OWN_BASH_ENV"] = value("BASH_ENV");
    set("BASH_ENV", setUp);
}

QString formatPerNode(const QList<int> &counts)
{
    QStringList runs;
    for (auto run = counts.begin(); run != counts.end();) {
        const auto end = std::find_if(run, counts.end(), [&](int count) { return count != *run; });
        runs << QString::number(*run) + (end - run > 1 ? QString("(x%1)").arg(end - run) : QString());
        run = end;
    }
    return runs.join(u',');
}

void addAllocationVariables(Environment &environment, const QList<Job> &components, const QString &cluster)
{
    const Job &job = components.first();
    ComponentVariables(environment, {}).add(job);
    environment.unset("SLURM_HET_SIZE");
    for (const Job &component : job.het ? components : QList<Job>()) {
        ComponentVariables(environment, "_HET_GROUP_" + QByteArray::number(component.het->offset)).add(component);
        environment.set("SLURM_HET_SIZE", components.size());
    }
    environment.set("SLURM_CLUSTER_NAME", cluster);
    environment.set("SLURM_SUBMIT_HOST", job.spec.submitHost);
    for (const char *name : {"JOB_ID", "TASK_ID", "TASK_COUNT", "TASK_MIN", "TASK_MAX", "TASK_STEP"})
        environment.unset(QByteArray("SLURM_ARRAY_") + name);
    if (const auto tasks = job.array ? ArrayTasks::parse(job.spec.array) : std::nullopt) {
        environment.set("SLURM_ARRAY_JOB_ID", toString(job.array->array));
        environment.set("SLURM_ARRAY_TASK_ID", job.array->task.value_or(0));
        environment.set("SLURM_ARRAY_TASK_COUNT", tasks->indices.size());
        environment.set("SLURM_ARRAY_TASK_MIN", tasks->indices.first());
        environment.set("SLURM_ARRAY_TASK_MAX", tasks->indices.last());
        environment.set("SLURM_ARRAY_TASK_STEP", tasks->indices.step());
    }
}

void addNodeVariables(Environment &environment, const Job &job, const NodeShare &share, bool isVirtual)
{
    if (isVirtual)
        environment.putFirstOnPath(resourcePath("node-commands"));
    environment.set("SLURMD_NODENAME", share.node);
    environment.set("SLURM_TOPOLOGY_ADDR", share.node);
    environment.set("SLURM_TOPOLOGY_ADDR_PATTERN", "node");
    environment.set("SLURM_CPUS_ON_NODE", usableCpus(job, share));
    environment.set("SLURM_JOB_USER", job.user.name);
    environment.set("SLURM_JOB_UID", job.user.uid);
    environment.set("SLURM_JOB_GID", job.user.gid);
    environment.set("SLURM_PRIO_PROCESS", "0");
    environment.set("SLURM_OOM_KILL_STEP", "0");
    if (environment.value("TMPDIR").isEmpty())
        environment.set("TMPDIR", "/tmp");
    const QString gpus = gpuIndices(share);
    environment.unset("SLURM_GPUS_ON_NODE");
    if (!gpus.isEmpty())
        environment.set("SLURM_GPUS_ON_NODE", gpus.count(u',') + 1);
    // On `local`, empty lists hide the computer's GPUs from a job that has asked for none.
    if (gpus.isEmpty() && isVirtual)
        return;
    for (const char *name : {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK", "GPU_DEVICE_ORDINAL"})
        environment.set(name, gpus);
}

void addBatchVariables(Environment &environment, const Job &job, bool isVirtual)
{
    const NodeShare &share = job.shares.first();
    addNodeVariables(environment, job, share, isVirtual);
    environment.set("ENVIRONMENT", "BATCH");
    environment.set("HOSTNAME", share.node);
    for (const char *name : {"SLURM_PROCID", "SLURM_LOCALID", "SLURM_NODEID", "SLURM_GTIDS"})
        environment.set(name, "0");
    for (const char *name : {"SLURM_TASK_PID", "SLURM_JOB_GPUS", "SLURM_STEP_ID", "SLURM_STEPID", "JOBDECK_TASK_NODE"})
        environment.unset(name);
    if (const QString gpus = gpuIndices(share); !gpus.isEmpty())
        environment.set("SLURM_JOB_GPUS", gpus);
}

} // namespace jobdeck
