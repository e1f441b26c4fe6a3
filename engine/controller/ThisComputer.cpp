#include "ThisComputer.h"

#include <QDir>
#include <QRegularExpression>
#include <QSysInfo>

#include <sched.h>
#include <unistd.h>

#include <map>
#include <set>

namespace jobdeck {
namespace {

QString readSystemFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

void detectProcessors(ThisComputer &computer, const QString &root)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::map<std::pair<int, int>, QList<int>> cores;
    std::set<int> sockets;
    std::set<qsizetype> threadCounts;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        const QString topology = root + "/sys/devices/system/cpu/cpu" + QString::number(cpu) + "/topology/";
        const int socket = readSystemFile(topology + "physical_package_id").toInt();
        const QString core = readSystemFile(topology + "core_id");
        cores[{socket, core.isEmpty() ? cpu : core.toInt()}] << cpu;
        sockets.insert(socket);
    }
    for (const auto &[place, threads] : cores) {
        computer.cpus += threads;
        threadCounts.insert(threads.size());
    }
    // A mix of large and small cores has no one shape, so there each thread counts as a core.
    const bool isEven = threadCounts.size() == 1 && cores.size() % sockets.size() == 0;
    computer.sockets = isEven ? int(sockets.size()) : 1;
    computer.threadsPerCore = isEven ? int(*threadCounts.begin()) : 1;
    computer.coresPerSocket = int(computer.cpus.size()) / computer.sockets / computer.threadsPerCore;
}

GresList detectGpus(const QString &root)
{
    static const QRegularExpression model(R"(Model:\s*(?:NVIDIA )?(.+))");
    static const QRegularExpression notInNames("[^a-z0-9]+");
    GresList gpus;
    for (const QFileInfo &gpu :
         QDir(root + "/proc/driver/nvidia/gpus").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const QString name = model.match(readSystemFile(gpu.filePath() + "/information")).captured(1);
        addGres(gpus, {"gpu", name.toLower().replace(notInNames, "_"), 1});
    }
    // AMD's compute driver lists processors too; a GPU is a node with SIMD units.
    static const QRegularExpression hasSimd("simd_count [1-9]");
    for (const QFileInfo &node :
         QDir(root + "/sys/class/kfd/kfd/topology/nodes").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (readSystemFile(node.filePath() + "/properties").contains(hasSimd))
            addGres(gpus, {"gpu", "amd", 1});
    }
    return gpus;
}

} // namespace

ThisComputer ThisComputer::detect(const QString &root)
{
    ThisComputer computer{.name = shortHostName(), .memory = physicalMemory(), .gpus = detectGpus(root)};
    detectProcessors(computer, root);
    return computer;
}

QString ThisComputer::slurmConf() const
{
    // The desktop keeps a tenth of the memory.
    const qint64 reserved = memory.count / 10;
    QStringList numbers;
    for (const int cpu : cpus)
        numbers << QString::number(cpu);
    return QString("ClusterName=local\nGresTypes=gpu\nDefMemPerCPU=%1\nMaxArraySize=100001\nMaxJobCount=1000000\n"
                   "SchedulerParameters=bf_window=525600\nPriorityWeightAge=1000\nTaskPlugin=task/cgroup\n"
                   "NodeName=%2 Sockets=%3 CoresPerSocket=%4 ThreadsPerCore=%5 RealMemory=%6 MemSpecLimit=%7 Gres=%8\n"
                   "PartitionName=local Nodes=ALL Default=YES\nJobdeckCpus=%9\n")
        .arg((memory.count - reserved) / cpus.size())
        .arg(name)
        .arg(sockets)
        .arg(coresPerSocket)
        .arg(threadsPerCore)
        .arg(memory.count)
        .arg(reserved)
        .arg(formatGres(gpus), numbers.join(u','));
}

Mebibytes physicalMemory()
{
    return {qint64(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) >> 20};
}

QString shortHostName()
{
    return QSysInfo::machineHostName().section(u'.', 0, 0);
}

QString machineIdentity()
{
    const QString identity = readSystemFile("/etc/machine-id");
    return identity.isEmpty() ? shortHostName() : identity;
}

QString bootIdentity()
{
    return QString::fromLatin1(QSysInfo::bootUniqueId());
}

} // namespace jobdeck
