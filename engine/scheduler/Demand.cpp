#include "Demand.h"

namespace jobdeck {
namespace {

qint64 ceilingDivide(qint64 amount, qint64 unit)
{
    return (amount + unit - 1) / unit;
}

// The largest value up to `high` that passes, or low - 1. All values below one that passes must pass.
qint64 largestPassing(qint64 low, qint64 high, auto passes)
{
    if (high < low || !passes(low))
        return low - 1;
    if (high == low || passes(high))
        return high;
    while (high - low > 1) {
        const qint64 middle = (low + high) / 2;
        (passes(middle) ? low : high) = middle;
    }
    return low;
}

qint64 gpusIn(const Room &room, const Node &node)
{
    qint64 gpus = 0;
    for (qsizetype entry = 0; entry < room.gres.size(); ++entry)
        gpus += node.gres[entry].name == u"gpu" ? room.gres[entry] : 0;
    return gpus;
}

bool takeGres(Room &room, const Node &node, const Room &free, const Gres &wanted, qint64 count)
{
    for (qsizetype entry = 0; entry < node.gres.size() && count > 0; ++entry) {
        const Gres &own = node.gres[entry];
        if (own.name == wanted.name && (wanted.type.isEmpty() || wanted.type == own.type)) {
            const qint64 taken = std::min(count, free.gres[entry] - room.gres[entry]);
            room.gres[entry] += taken;
            count -= taken;
        }
    }
    return count <= 0;
}

} // namespace

Demand::Demand(const JobSize &size, const Policy &policy, const Partition &partition)
    : m_size(size),
      m_wholeCores(policy.wholeCores),
      m_tracksMemory(policy.tracksMemory),
      m_prefersEmptyNodes(size.spread || policy.leastLoadedFirst || partition.leastLoadedFirst)
{
    m_size.exclusive = size.exclusive || policy.wholeNodes || partition.oversubscribe == u"EXCLUSIVE";
    m_minNodes = std::max({size.minNodes.value_or(1), size.minNodes ? 1 : partition.minNodes, 1});
    if (size.tasksPerGpu && !size.tasks) {
        const qint64 gpus = countGres(size.gresPerJob, u"gpu") + countGres(size.gresPerNode, u"gpu") * m_minNodes;
        m_size.tasks = int(std::max<qint64>(gpus * *size.tasksPerGpu, 1));
    }
    if (m_size.tasks && size.tasksPerNode)
        m_minNodes = std::max(m_minNodes, int(ceilingDivide(*m_size.tasks, *size.tasksPerNode)));
    const bool mayGrow = !size.minNodes && (m_size.tasks || sharedGres() > 0);
    m_maxNodes = size.maxNodes.value_or(mayGrow ? std::numeric_limits<int>::max() : m_minNodes);
    m_maxNodes = std::min({m_maxNodes, m_size.tasks.value_or(m_maxNodes), partition.maxNodes.value_or(m_maxNodes)});
    if (sharedGres() > 0)
        m_maxNodes = int(std::min<qint64>(m_maxNodes, sharedGres()));
    m_maxNodes = std::max(m_maxNodes, m_minNodes);
}

int Demand::tasksOn(int nodes) const
{
    const qint64 tasks = m_size.tasks.value_or(qint64(nodes) * minTasksPerNode());
    return int(std::clamp<qint64>(tasks, nodes, std::numeric_limits<int>::max()));
}

bool Demand::addGresNeeds(Room &room, const Node &node, const Room &free, int tasks, qint64 shared) const
{
    room.gres.insert(room.gres.end(), node.gres.size(), 0);
    // The options are floors on the same devices: two GPUs per node and one per task, with two tasks, is two.
    const auto atLeast = [&](const Gres &wanted, qint64 count) {
        for (qsizetype entry = 0; entry < node.gres.size(); ++entry) {
            if (node.gres[entry].name == wanted.name && (wanted.type.isEmpty() || wanted.type == node.gres[entry].type))
                count -= room.gres[entry];
        }
        return takeGres(room, node, free, wanted, count);
    };
    const auto each = [&](const GresList &list, qint64 times) {
        return std::ranges::all_of(list, [&](const Gres &gres) { return atLeast(gres, gres.count * times); });
    };
    if (!each(m_size.gresPerNode, 1) || !each(m_size.gresPerTask, tasks) ||
        !each(m_size.gresPerSocket, m_size.socketsPerNode.value_or(1)))
        return false;
    if (m_size.tasksPerGpu && m_size.gresPerJob.isEmpty() &&
        !atLeast({"gpu"}, ceilingDivide(tasks, *m_size.tasksPerGpu)))
        return false;
    return m_size.gresPerJob.isEmpty() ||
           (atLeast(m_size.gresPerJob.first(), shared) && each(m_size.gresPerJob.mid(1), 1));
}

std::optional<Room> Demand::need(const Node &node, const Room &free, int tasks, qint64 shared) const
{
    const int allCpus = node.cpus - node.reservedCpus;
    Room room;
    if ((m_size.exclusive && free.cpus < allCpus) || m_size.tmpDisk > node.tmpDisk ||
        m_size.threadsPerCore > node.threadsPerCore || m_size.coresPerSocket > node.coresPerSocket ||
        m_size.socketsPerNode > node.sockets || !addGresNeeds(room, node, free, tasks, shared))
        return std::nullopt;
    if (m_size.tasksPerSocket && tasks > qint64(*m_size.tasksPerSocket) * node.sockets)
        return std::nullopt;

    const qint64 gpus = gpusIn(room, node);
    const qint64 asked = std::max({qint64(m_size.overcommit ? 1 : tasks) * m_size.cpusPerTask.value_or(1),
                                   qint64(m_size.minCpusPerNode.value_or(1)), gpus * m_size.cpusPerGpu.value_or(0)});
    const int cpusPerCore = std::max(node.cpus / (node.sockets * node.coresPerSocket), 1);
    const int unit = m_wholeCores || m_size.threadsPerCore || m_size.tasksPerCore ? cpusPerCore : 1;
    const int usedPerUnit = std::min(m_size.threadsPerCore.value_or(unit), unit);
    qint64 units = ceilingDivide(asked, usedPerUnit);
    if (m_size.tasksPerCore && !m_size.overcommit)
        units = std::max(units, ceilingDivide(tasks, *m_size.tasksPerCore));
    if (units * unit > free.cpus)
        return std::nullopt;
    room.cpus = m_size.exclusive ? allCpus : int(units * unit);

    const MemoryRequest memory = m_size.memory.value_or(MemoryRequest{});
    const Mebibytes allMemory = node.memory - node.reservedMemory;
    if (memory.amount.count == 0)
        room.memory = allMemory;
    else if (memory.per == MemoryRequest::Per::Cpu)
        room.memory = memory.amount * (room.cpus / unit * usedPerUnit);
    else
        room.memory = memory.amount * (memory.per == MemoryRequest::Per::Gpu ? gpus : 1);
    if (!m_tracksMemory && room.memory <= allMemory)
        room.memory = {};
    if (m_size.exclusive)
        room.gres = free.gres;
    return room.memory <= free.memory ? std::optional(room) : std::nullopt;
}

int Demand::tasksPerCoreOn(const Node &node) const
{
    const int threads = m_wholeCores ? m_size.threadsPerCore.value_or(node.threadsPerCore) : 1;
    return m_size.tasksPerCore.value_or(threads / m_size.cpusPerTask.value_or(1));
}

int Demand::mostTasks(const Node &node, const Room &free) const
{
    if (free.cpus == 0)
        return 0;
    const int least = minTasksPerNode();
    int most = std::min(m_size.tasksPerNode.value_or(std::numeric_limits<int>::max()), m_size.tasks.value_or(least));
    most = m_size.overcommit ? most : std::min(most, free.cpus);
    const qint64 tasks =
        largestPassing(least, most, [&](qint64 count) { return need(node, free, int(count), 1).has_value(); });
    return tasks < least ? 0 : int(tasks);
}

qint64 Demand::mostShared(const Node &node, const Room &free, int tasks) const
{
    return largestPassing(1, sharedGres(), [&](qint64 count) { return need(node, free, tasks, count).has_value(); });
}

Tres Demand::requested(Mebibytes nodeMemory) const
{
    const int nodes = std::max(m_size.minNodes.value_or(m_minNodes), 1);
    const int tasks = tasksOn(nodes);
    Tres tres{.nodes = nodes};
    const auto atLeast = [&](const GresList &list, qint64 times) {
        for (const Gres &gres : list) {
            const qint64 more = gres.count * times - countGres(tres.gres, gres.name, gres.type);
            addGres(tres.gres, {gres.name, gres.type, std::max<qint64>(more, 0)});
        }
    };
    atLeast(m_size.gresPerJob, 1);
    atLeast(m_size.gresPerNode, nodes);
    atLeast(m_size.gresPerTask, tasks);
    atLeast(m_size.gresPerSocket, qint64(nodes) * m_size.socketsPerNode.value_or(1));
    tres.cpus =
        std::max({qint64(m_size.overcommit ? nodes : tasks) * m_size.cpusPerTask.value_or(1),
                  qint64(nodes) * m_size.minCpusPerNode.value_or(1), tres.gpus() * m_size.cpusPerGpu.value_or(0)});
    const MemoryRequest memory = m_size.memory.value_or(MemoryRequest{});
    if (memory.amount.count == 0)
        tres.memory = nodeMemory * nodes;
    else if (memory.per == MemoryRequest::Per::Cpu)
        tres.memory = memory.amount * tres.cpus;
    else
        tres.memory = memory.amount * (memory.per == MemoryRequest::Per::Gpu ? tres.gpus() : nodes);
    return tres;
}

} // namespace jobdeck
