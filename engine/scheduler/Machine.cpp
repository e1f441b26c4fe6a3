#include "Machine.h"

namespace jobdeck {
namespace {

// Beyond this a resource is a quantity, such as bytes of disk, and not a set of devices.
constexpr qint64 maxIndexedDevices = 1024;

qsizetype gresEntry(const Node &node, const Gres &gres)
{
    const auto isSame = [&](const Gres &own) { return own.name == gres.name && own.type == gres.type; };
    return std::ranges::find_if(node.gres, isSame) - node.gres.begin();
}

IndexSet freeDevices(const Node &node, qsizetype entry, qint64 count)
{
    const Gres &gres = node.gres[entry];
    IndexSet devices;
    if (gres.count > maxIndexedDevices)
        return devices;
    auto index = quint32(countGres(node.gres.first(entry), gres.name));
    for (; count > 0; ++index) {
        if (!node.allocatedGres[entry].indices.contains(index)) {
            devices.insert(index);
            --count;
        }
    }
    return devices;
}

} // namespace

Machine::Machine(Node described) : node(std::move(described)), free(Room::wholeOf(node)), busyCpus(node.cpus)
{
    busyCpus.fill(true, node.cpus - node.reservedCpus, node.cpus);
    node.allocatedGres.clear();
    for (const Gres &gres : std::as_const(node.gres))
        node.allocatedGres << GresShare{{gres.name, gres.type, 0}};
}

NodeShare Machine::bind(const Pick &pick, const JobSpec &spec) const
{
    NodeShare share{.node = node.name, .tasks = pick.tasks, .cpus = pick.room.cpus, .memory = pick.room.memory};
    const int perSocket = std::max(node.cpus / node.sockets, 1);
    const int perCore = std::max(perSocket / node.coresPerSocket, 1);
    share.cpusPerCore = perCore;
    std::vector<std::vector<int>> freeBySocket(node.sockets);
    for (int cpu = node.cpus - 1; cpu >= 0; --cpu) {
        if (!busyCpus[cpu])
            freeBySocket[std::min(cpu / perSocket, node.sockets - 1)].push_back(cpu);
    }
    // Like Slurm, start on the fullest socket that has room, and stay there if the job asked for CPUs in groups.
    // Otherwise cores are dealt out over the sockets in turn.
    bool spreads = !spec.distribution.contains(":block");
    const auto rank = [&](const std::vector<int> &cpus) {
        return std::pair(std::ssize(cpus) < share.cpus, cpus.size());
    };
    const auto tightest = std::ranges::min_element(freeBySocket, {}, rank);
    if (std::ssize(*tightest) >= share.cpus) {
        std::iter_swap(freeBySocket.begin(), tightest);
        spreads = spreads && spec.size.cpusPerTask <= 1 && spec.size.tasksPerNode <= 1;
    }
    for (int left = std::min(share.cpus, free.cpus); left > 0;) {
        for (std::vector<int> &cpus : freeBySocket) {
            for (int turn = spreads ? perCore : left; turn > 0 && left > 0 && !cpus.empty(); --turn, --left) {
                share.cpuIds.insert(cpus.back());
                cpus.pop_back();
            }
        }
    }
    for (qsizetype entry = 0; entry < pick.room.gres.size(); ++entry) {
        if (const qint64 count = pick.room.gres[entry]; count > 0)
            share.gres << GresShare{{node.gres[entry].name, node.gres[entry].type, count},
                                    freeDevices(node, entry, count)};
    }
    return share;
}

Room Machine::roomOf(const NodeShare &share) const
{
    Room room{int(share.cpuIds.size()), share.memory};
    room.gres.insert(room.gres.end(), node.gres.size(), 0);
    for (const GresShare &held : share.gres) {
        if (const qsizetype entry = gresEntry(node, held.gres); entry < node.gres.size())
            room.gres[entry] = held.gres.count;
    }
    return room;
}

void Machine::admit(const Job &job, int partition, const NodeShare &share)
{
    tenants.push_back({job.number, job.end.value_or(Time()), roomOf(share), partition});
    account(share, 1);
}

void Machine::evict(JobNumber job, const NodeShare &share)
{
    std::erase_if(tenants, [&](const Tenant &tenant) { return tenant.job == job; });
    account(share, -1);
}

void Machine::account(const NodeShare &share, int sign)
{
    const Room room = roomOf(share);
    free.add(room, -sign);
    node.allocatedCpus += sign * room.cpus;
    node.allocatedMemory += room.memory * sign;
    for (const quint32 cpu : share.cpuIds.values()) {
        if (cpu < quint32(node.cpus - node.reservedCpus))
            busyCpus.setBit(cpu, sign > 0);
    }
    for (const GresShare &held : share.gres) {
        const qsizetype entry = gresEntry(node, held.gres);
        if (entry == node.gres.size())
            continue;
        GresShare &total = node.allocatedGres[entry];
        total.gres.count += sign * held.gres.count;
        for (const quint32 index : held.indices.values())
            sign > 0 ? total.indices.insert(index) : total.indices.remove(index);
    }
}

} // namespace jobdeck
