#include "NodeColumns.h"

#include "core/Tr.h"

namespace jobdeck {
namespace {

constexpr Column<Node> nodeColumns[] = {
    {{"name", QT_TRANSLATE_NOOP("Column", "Name"), 13, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return node.name; }},
    {{"state", QT_TRANSLATE_NOOP("Column", "State"), 15, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return Status{node.status.name(), meaningOf(conditionOf(node)).tone}; }},
    {{"cpus", QT_TRANSLATE_NOOP("Column", "CPUs in use"), 17, ColumnInfo::Metered},
     [](const Node &node, Time) -> Value { return cpusOf(node); }},
    {{"memory", QT_TRANSLATE_NOOP("Column", "Memory in use"), 21, ColumnInfo::Metered},
     [](const Node &node, Time) -> Value { return memoryOf(node); }},
    {{"gpus", QT_TRANSLATE_NOOP("Column", "GPUs in use"), 14, ColumnInfo::Metered},
     [](const Node &node, Time) -> Value { return node.gpus() > 0 ? Value(gpusOf(node)) : Value(); }},
    {{"partitions", QT_TRANSLATE_NOOP("Column", "Partitions"), 14, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return node.partitions.join(u','); }},
    {{"features", QT_TRANSLATE_NOOP("Column", "Features"), 14, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return node.features.join(u','); }},
    {{"reason", QT_TRANSLATE_NOOP("Column", "Reason"), 14, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return node.reason; }},
    {{"reasonuser", QT_TRANSLATE_NOOP("Column", "Reason set by"), 13},
     [](const Node &node, Time) -> Value { return node.reasonUser; }},
    {{"reasontime", QT_TRANSLATE_NOOP("Column", "Reason set at"), 19},
     [](const Node &node, Time) -> Value { return valueIfSet(node.reasonTime); }},
    {{"flags", QT_TRANSLATE_NOOP("Column", "Complete state"), 26, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return node.status.complete(); }},
    {{"gres", QT_TRANSLATE_NOOP("Column", "Generic resources"), 18, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return formatGres(node.gres); }},
    {{"sockets", QT_TRANSLATE_NOOP("Column", "Sockets"), 9, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return qint64(node.sockets); }},
    {{"cores", QT_TRANSLATE_NOOP("Column", "Cores a socket"), 14, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return qint64(node.coresPerSocket); }},
    {{"threads", QT_TRANSLATE_NOOP("Column", "Threads a core"), 14, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return qint64(node.threadsPerCore); }},
    {{"load", QT_TRANSLATE_NOOP("Column", "Load"), 8, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return valueIfSet(node.load); }},
    {{"freememory", QT_TRANSLATE_NOOP("Column", "Free memory"), 12, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return valueIfSet(node.freeMemory); }},
    {{"disk", QT_TRANSLATE_NOOP("Column", "Temporary disk"), 14, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return node.tmpDisk.count > 0 ? Value(node.tmpDisk) : Value(); }},
    {{"weight", QT_TRANSLATE_NOOP("Column", "Weight"), 8, ColumnInfo::Numeric},
     [](const Node &node, Time) -> Value { return qint64(node.weight); }},
    {{"booted", QT_TRANSLATE_NOOP("Column", "Booted"), 19},
     [](const Node &node, Time) -> Value { return valueIfSet(node.bootTime); }},
    {{"lastbusy", QT_TRANSLATE_NOOP("Column", "Last busy"), 19},
     [](const Node &node, Time) -> Value { return valueIfSet(node.lastBusy); }},
    {{"comment", QT_TRANSLATE_NOOP("Column", "Comment"), 20, ColumnInfo::Searched},
     [](const Node &node, Time) -> Value { return node.comment; }},
};

} // namespace

Share cpusOf(const Node &node)
{
    return {node.allocatedCpus, node.cpus - node.reservedCpus};
}

Share memoryOf(const Node &node)
{
    return {node.allocatedMemory.count, (node.memory - node.reservedMemory).count, Share::Of::Memory};
}

Share gpusOf(const Node &node)
{
    return {node.allocatedGpus(), node.gpus()};
}

NodeCondition conditionOf(const Node &node)
{
    using enum NodeFlag;
    const auto [state, flags] = node.status;
    const bool isUp = state == NodeState::Idle || node.status.isBusy();
    if (!isUp || flags & (Fail | InvalidRegistration) ||
        (flags & NotResponding && !(flags & (PoweredDown | PoweringUp))))
        return NodeCondition::Down;
    if (flags & (Drain | Maintenance | RebootRequested | RebootIssued))
        return NodeCondition::Closed;
    if (flags & PoweringUp)
        return NodeCondition::PoweringUp;
    if (node.status.isBusy())
        return state == NodeState::Allocated ? NodeCondition::Full : NodeCondition::PartlyUsed;
    return flags & (PoweredDown | PoweringDown) ? NodeCondition::PoweredDown : NodeCondition::Idle;
}

Status meaningOf(NodeCondition condition)
{
    switch (condition) {
    case NodeCondition::Idle: return {Tr::tr("Idle"), Tone::Good};
    case NodeCondition::PartlyUsed: return {Tr::tr("Partly used"), Tone::Active};
    case NodeCondition::Full: return {Tr::tr("Full"), Tone::Active};
    case NodeCondition::PoweringUp: return {Tr::tr("Powering up"), Tone::Waiting};
    case NodeCondition::PoweredDown: return {Tr::tr("Powered down"), Tone::Neutral};
    case NodeCondition::Closed: return {Tr::tr("Drained"), Tone::Warning};
    case NodeCondition::Down: break;
    }
    return {Tr::tr("Down"), Tone::Bad};
}

template <>
std::span<const Column<Node>> columnsOf<Node>()
{
    return nodeColumns;
}

} // namespace jobdeck
