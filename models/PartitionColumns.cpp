#include "PartitionColumns.h"

#include "NodeColumns.h"
#include "core/Tr.h"

#include <map>

namespace jobdeck {
namespace {

Status partitionStatus(PartitionState state)
{
    const QString name = nameIn<PartitionState>(partitionStateNames, state).full.toString().toLower();
    if (state == PartitionState::Up)
        return {name, Tone::Good};
    return {name, state == PartitionState::Drain ? Tone::Warning : Tone::Bad};
}

QString yesIf(bool condition)
{
    return condition ? Tr::tr("yes") : QString();
}

QString memoryRuleText(const std::optional<MemoryRequest> &rule)
{
    if (!rule)
        return {};
    return (rule->per == MemoryRequest::Per::Cpu ? Tr::tr("%1 a CPU") : Tr::tr("%1 a node"))
        .arg(formatMemory(rule->amount));
}

constexpr Column<PartitionUse> partitionColumns[] = {
    {{"name", QT_TRANSLATE_NOOP("Column", "Name"), 13, ColumnInfo::Searched},
     [](const PartitionUse &partition, Time) -> Value { return partition.name; }},
    {{"state", QT_TRANSLATE_NOOP("Column", "State"), 10, ColumnInfo::Searched},
     [](const PartitionUse &partition, Time) -> Value { return partitionStatus(partition.state); }},
    {{"default", QT_TRANSLATE_NOOP("Column", "Default"), 8},
     [](const PartitionUse &partition, Time) -> Value { return yesIf(partition.isDefault); }},
    {{"limit", QT_TRANSLATE_NOOP("Column", "Time limit"), 12, ColumnInfo::Numeric},
     [](const PartitionUse &partition, Time) -> Value { return partition.maxTime; }},
    {{"nodecount", QT_TRANSLATE_NOOP("Column", "Nodes"), 8, ColumnInfo::Numeric},
     [](const PartitionUse &partition, Time) -> Value { return partition.total.nodes; }},
    {{"idle", QT_TRANSLATE_NOOP("Column", "Idle"), 7, ColumnInfo::Numeric},
     [](const PartitionUse &partition, Time) -> Value {
         return partition.cpus.total > 0 ? Value(partition.idleNodes) : Value();
     }},
    {{"cpus", QT_TRANSLATE_NOOP("Column", "CPUs in use"), 23, ColumnInfo::Metered},
     [](const PartitionUse &partition, Time) -> Value {
         return partition.cpus.total > 0 ? Value(partition.cpus) : Value();
     }},
    {{"gpus", QT_TRANSLATE_NOOP("Column", "GPUs in use"), 15, ColumnInfo::Metered},
     [](const PartitionUse &partition, Time) -> Value {
         return partition.gpus.total > 0 ? Value(partition.gpus) : Value();
     }},
    {{"nodes", QT_TRANSLATE_NOOP("Column", "Node list"), 16, ColumnInfo::Searched},
     [](const PartitionUse &partition, Time) -> Value { return partition.nodeList; }},
    {{"defaulttime", QT_TRANSLATE_NOOP("Column", "Default time"), 13, ColumnInfo::Numeric},
     [](const PartitionUse &partition, Time) -> Value { return valueIfSet(partition.defaultTime); }},
    {{"defaultmemory", QT_TRANSLATE_NOOP("Column", "Default memory"), 16},
     [](const PartitionUse &partition, Time) -> Value { return memoryRuleText(partition.defaultMemory); }},
    {{"maxmemory", QT_TRANSLATE_NOOP("Column", "Most memory"), 16},
     [](const PartitionUse &partition, Time) -> Value { return memoryRuleText(partition.maxMemory); }},
    {{"maxnodes", QT_TRANSLATE_NOOP("Column", "Most nodes a job"), 16, ColumnInfo::Numeric},
     [](const PartitionUse &partition, Time) -> Value {
         return partition.maxNodes ? Value(qint64(*partition.maxNodes)) : Value();
     }},
    {{"tier", QT_TRANSLATE_NOOP("Column", "Priority tier"), 13, ColumnInfo::Numeric},
     [](const PartitionUse &partition, Time) -> Value { return qint64(partition.priorityTier); }},
    {{"qos", QT_TRANSLATE_NOOP("Column", "QOS"), 10, ColumnInfo::Searched},
     [](const PartitionUse &partition, Time) -> Value { return partition.qos; }},
    {{"accounts", QT_TRANSLATE_NOOP("Column", "Allowed accounts"), 18, ColumnInfo::Searched},
     [](const PartitionUse &partition, Time) -> Value { return partition.allowAccounts.join(u','); }},
    {{"denied", QT_TRANSLATE_NOOP("Column", "Denied accounts"), 18},
     [](const PartitionUse &partition, Time) -> Value { return partition.denyAccounts.join(u','); }},
    {{"allowedqos", QT_TRANSLATE_NOOP("Column", "Allowed QOS"), 14},
     [](const PartitionUse &partition, Time) -> Value { return partition.allowQos.join(u','); }},
    {{"groups", QT_TRANSLATE_NOOP("Column", "Allowed groups"), 16},
     [](const PartitionUse &partition, Time) -> Value { return partition.allowGroups.join(u','); }},
    {{"oversubscribe", QT_TRANSLATE_NOOP("Column", "Oversubscribe"), 14},
     [](const PartitionUse &partition, Time) -> Value { return partition.oversubscribe; }},
    {{"preempt", QT_TRANSLATE_NOOP("Column", "Preemption"), 12},
     [](const PartitionUse &partition, Time) -> Value { return partition.preemptMode; }},
    {{"hidden", QT_TRANSLATE_NOOP("Column", "Hidden"), 8},
     [](const PartitionUse &partition, Time) -> Value { return yesIf(partition.isHidden); }},
};

} // namespace

Rows<PartitionUse> partitionUse(const Table<Partition> &partitions, const Table<Node> &nodes)
{
    std::map<QString, PartitionUse> byName;
    for (const Row<Partition> &partition : partitions)
        byName.emplace(partition->name, PartitionUse{*partition});
    for (const Row<Node> &node : nodes) {
        for (const QString &name : node->partitions) {
            const auto found = byName.find(name);
            if (found == byName.end())
                continue;
            PartitionUse &use = found->second;
            use.cpus += cpusOf(*node);
            use.gpus += gpusOf(*node);
            use.idleNodes += node->status.isAvailable() && !node->status.isBusy() ? 1 : 0;
        }
    }
    Rows<PartitionUse> rows;
    for (auto &[name, use] : byName)
        rows.push_back(std::make_shared<const PartitionUse>(std::move(use)));
    return rows;
}

template <>
std::span<const Column<PartitionUse>> columnsOf<PartitionUse>()
{
    return partitionColumns;
}

} // namespace jobdeck
