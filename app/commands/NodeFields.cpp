#include "NodeFields.h"

#include "JobText.h"
#include "core/HostList.h"
#include "core/Version.h"

#include <pwd.h>

namespace jobdeck {
namespace {

using Alike = const NodeGroup &;

const Node &firstOf(Alike g)
{
    static const Node none;
    return g.nodes.empty() ? none : *g.nodes.front();
}

// 16, or 16+ where nodes differ, or 16-64 in a long listing.
Cell spreadOf(Alike g, qint64 (*amount)(const Node &), bool showsRange)
{
    if (g.nodes.empty())
        return 0;
    const auto [least, most] = std::ranges::minmax(g.nodes, {}, [&](const Node *node) { return amount(*node); });
    const QString upper = amount(*least) == amount(*most) ? ""
                          : showsRange                    ? u'-' + QString::number(amount(*most))
                                                          : "+";
    return {QString::number(amount(*least)) + upper, amount(*least)};
}

template <auto member>
Cell spreadOf(Alike g)
{
    const auto amount = [](const Node &node) -> qint64 {
        if constexpr (requires { (node.*member).count; })
            return (node.*member).count;
        else
            return node.*member;
    };
    return spreadOf(g, amount, g.isLong);
}

Cell freeMemoryCell(Alike g)
{
    const auto amount = [](const Node &node) { return node.freeMemory.value_or(Mebibytes{}).count; };
    return firstOf(g).freeMemory ? spreadOf(g, amount, true) : "N/A";
}

Cell loadCell(Alike g)
{
    if (g.nodes.empty())
        return "N/A";
    const auto [least, most] = std::ranges::minmax(g.nodes, {}, &Node::load);
    const QString low = fixedPoint(least->load.value_or(0), 2);
    const QString high = fixedPoint(most->load.value_or(0), 2);
    return {low == high ? low : low + u'-' + high, qint64(least->load.value_or(0) * 100)};
}

QString nodeListText(Alike g)
{
    QStringList names;
    for (const Node *node : g.nodes)
        names << node->name;
    std::ranges::sort(names, [](const QString &a, const QString &b) { return naturalLess(a, b); });
    return compressHostList(names);
}

bool isOutOfService(const NodeStatus &status)
{
    return status.flags & (NodeFlag::Drain | NodeFlag::Fail) || (!status.isBusy() && status.state != NodeState::Idle);
}

// Allocated, idle, other and total; only the first `parts` of them.
QString tallyText(Alike g, bool countsCpus, int parts)
{
    qint64 counts[4] = {};
    for (const Node *node : g.nodes) {
        const int total = countsCpus ? node->cpus : 1;
        const int allocated = countsCpus ? node->allocatedCpus : int(node->status.isBusy());
        counts[0] += allocated;
        counts[isOutOfService(node->status) ? 2 : 1] += total - allocated;
        counts[3] += total;
    }
    QStringList texts;
    for (const qint64 count : std::span(counts).first(parts))
        texts << QString::number(count);
    return texts.join(u'/');
}

// Slurm sorts states as the numbers that it keeps them in, with a bit for each flag.
Cell stateCell(Alike g, const QString &text)
{
    using enum NodeFlag;
    const NodeStatus &status = firstOf(g).status;
    qint64 rank = qint64(status.state);
    qint64 bit = 8;
    for (const NodeFlag flag : {Reserved, Cloud, Drain, Completing, NotResponding, PoweredDown, Fail, PoweringUp,
                                Maintenance, RebootRequested, PoweringDown, RebootIssued, Planned})
        rank += (bit *= 2) * int(status.flags.testFlag(flag));
    return {g.nodes.empty() ? "n/a" : text, rank};
}

Cell partitionTimeCell(TimeLimit limit)
{
    return {limit.isUnlimited() ? "infinite" : formatTimeLimit(limit), limit.minutes.count()};
}

QString jobSizeText(const Partition &partition)
{
    const int least = std::max(partition.minNodes, 1);
    return QString::number(least) +
           (partition.maxNodes == least ? "" : u'-' + countOr(partition.maxNodes, "infinite").text);
}

QString reasonUserWithId(const Node &node)
{
    const passwd *account = getpwnam(node.reasonUser.toUtf8().constData());
    return account ? node.reasonUser + QString("(%1)").arg(account->pw_uid) : textOr(node.reasonUser, "Unknown");
}

QString shapeText(Alike g)
{
    return spreadOf<&Node::sockets>(g).text + u':' + spreadOf<&Node::coresPerSocket>(g).text + u':' +
           spreadOf<&Node::threadsPerCore>(g).text;
}

constexpr NodeField nodeFieldTable[] = {
    {{"AllocMem", 0, "ALLOCMEM"}, [](Alike g) -> Cell { return firstOf(g).allocatedMemory.count; }},
    {{"AllocNodes", 'S', "ALLOCNODES"}, [](Alike) -> Cell { return "all"; }},
    {{"Available", 'a', "AVAIL"},
     [](Alike g) -> Cell { return nameIn<PartitionState>(partitionStateNames, g.partition->state).brief.toString(); }},
    {{"Cluster", 'V', "CLUSTER"}, [](Alike) -> Cell { return "N/A"; }},
    {{"Comment", 0, "COMMENT"}, [](Alike g) -> Cell { return textOr(firstOf(g).comment); }},
    {{"DefaultTime", 'L', "DEFAULTTIME"},
     [](Alike g) -> Cell { return g.partition->defaultTime ? partitionTimeCell(*g.partition->defaultTime) : "n/a"; }},
    {{"Features", 'f', "AVAIL_FEATURES"}, [](Alike g) -> Cell { return textOr(firstOf(g).features.join(u',')); }},
    {{"features_act", 'b', "ACTIVE_FEATURES"}, [](Alike g) -> Cell { return textOr(firstOf(g).features.join(u',')); }},
    {{"Gres", 'G', "GRES"}, [](Alike g) -> Cell { return textOr(formatGres(firstOf(g).gres)); }},
    {{"GresUsed", 0, "GRES_USED"}, [](Alike g) -> Cell { return textOr(gresUsedText(firstOf(g))); }},
    {{"Groups", 'g', "GROUPS"}, [](Alike g) -> Cell { return textOr(g.partition->allowGroups.join(u','), "all"); }},
    {{"MaxCPUsPerNode", 'B', "MAX_CPUS_PER_NODE"},
     [](Alike g) -> Cell { return countOr(g.partition->maxCpusPerNode, "UNLIMITED"); }},
    {{"NodeAddr", 'o', "NODE_ADDR"}, [](Alike g) -> Cell { return firstOf(g).name; }},
    {{"NodeHost", 'n', "HOSTNAMES"}, [](Alike g) -> Cell { return firstOf(g).name; }},
    {{"OverSubscribe", 'h', "OVERSUBSCRIBE"}, [](Alike g) -> Cell { return g.partition->oversubscribe; }},
    {{"Partition", 'P', "PARTITION"},
     [](Alike g) -> Cell { return {g.partition->name + (g.partition->isDefault ? "*" : ""), g.partition->position}; }},
    {{"PartitionName", 'R', "PARTITION"}, [](Alike g) -> Cell { return g.partition->name; }},
    {{"PreemptMode", 'M', "PREEMPT_MODE"}, [](Alike g) -> Cell { return preemptModeText(*g.partition, *g.cluster); }},
    {{"PriorityJobFactor", 'I', "PRIO_JOB_FACTOR"}, [](Alike g) -> Cell { return g.partition->priorityJobFactor; }},
    {{"PriorityTier", 'p', "PRIO_TIER"}, [](Alike g) -> Cell { return g.partition->priorityTier; }},
    {{"Reason", 'E', "REASON"}, [](Alike g) -> Cell { return textOr(firstOf(g).reason, "none"); }},
    {{"Reservation", 'i', "RESERVATION"}, [](Alike g) -> Cell { return g.reservation; }},
    {{"Root", 'r', "ROOT"}, [](Alike g) -> Cell { return g.partition->rootOnly ? "yes" : "no"; }},
    {{"Size", 's', "JOB_SIZE"}, [](Alike g) -> Cell { return jobSizeText(*g.partition); }},
    {{"StateCompact", 't', "STATE"}, [](Alike g) -> Cell { return stateCell(g, firstOf(g).status.code()); }},
    {{"StateComplete", 0, "STATECOMPLETE"},
     [](Alike g) -> Cell { return stateCell(g, firstOf(g).status.complete().toLower()); }},
    {{"StateLong", 'T', "STATE"}, [](Alike g) -> Cell { return stateCell(g, firstOf(g).status.name()); }},
    {{"Time", 'l', "TIMELIMIT"}, [](Alike g) -> Cell { return partitionTimeCell(g.partition->maxTime); }},
    {{"TimeStamp", 'H', "TIMESTAMP"}, [](Alike g) -> Cell { return timeCell(firstOf(g).reasonTime, "Unknown"); }},
    {{"User", 'u', "USER"}, [](Alike g) -> Cell { return textOr(firstOf(g).reasonUser, "Unknown"); }},
    {{"UserLong", 'U', "USER"}, [](Alike g) -> Cell { return reasonUserWithId(firstOf(g)); }},
    {{"Version", 'v', "VERSION"}, [](Alike) -> Cell { return followedSlurmRelease; }},
    {{"Cores", 'Y', "CORES"}, spreadOf<&Node::coresPerSocket>, Grouping::WhenExact},
    {{"CPUs", 'c', "CPUS"}, spreadOf<&Node::cpus>, Grouping::WhenExact},
    {{"CPUsLoad", 'O', "CPU_LOAD"}, loadCell, Grouping::WhenExact},
    {{"Disk", 'd', "TMP_DISK"}, spreadOf<&Node::tmpDisk>, Grouping::WhenExact},
    {{"FreeMem", 'e', "FREE_MEM"}, freeMemoryCell, Grouping::WhenExact},
    {{"Memory", 'm', "MEMORY"}, spreadOf<&Node::memory>, Grouping::WhenExact},
    {{"SocketCoreThread", 'z', "S:C:T"}, [](Alike g) -> Cell { return shapeText(g); }, Grouping::WhenExact},
    {{"Sockets", 'X', "SOCKETS"}, spreadOf<&Node::sockets>, Grouping::WhenExact},
    {{"Threads", 'Z', "THREADS"}, spreadOf<&Node::threadsPerCore>, Grouping::WhenExact},
    {{"Weight", 'w', "WEIGHT"}, spreadOf<&Node::weight>, Grouping::WhenExact},
    {{"CPUsState", 'C', "CPUS(A/I/O/T)"}, [](Alike g) -> Cell { return tallyText(g, true, 4); }, Grouping::Never},
    {{"NodeAI", 'A', "NODES(A/I)"}, [](Alike g) -> Cell { return tallyText(g, false, 2); }, Grouping::Never},
    {{"NodeAIOT", 'F', "NODES(A/I/O/T)"}, [](Alike g) -> Cell { return tallyText(g, false, 4); }, Grouping::Never},
    {{"NodeList", 'N', "NODELIST"}, [](Alike g) -> Cell { return nodeListText(g); }, Grouping::Never},
    {{"Nodes", 'D', "NODES"}, [](Alike g) -> Cell { return g.nodes.size(); }, Grouping::Never},
};

} // namespace

std::span<const NodeField> nodeFields()
{
    return nodeFieldTable;
}

} // namespace jobdeck
