#include "Partitions.h"

#include "SettingValues.h"

#include <cmath>

namespace jobdeck {
namespace {

void listPartitionsOnNodes(State &state)
{
    std::vector<const PartitionEntry *> ordered;
    ordered.reserve(state.partitions.size());
    for (const auto &[name, entry] : state.partitions)
        ordered.push_back(&entry);
    std::ranges::sort(ordered, {}, [](const PartitionEntry *entry) { return entry->record.position; });
    std::vector<QStringList> names(state.machines.size());
    for (const PartitionEntry *entry : ordered) {
        for (const int node : entry->nodes)
            names[node] << entry->record.name;
    }
    for (Machine &machine : state.machines) {
        if (std::exchange(machine.node.partitions, names[machine.node.position]) != machine.node.partitions)
            state.journal.nodes.insert(machine.node.position);
    }
    state.choiceCache.clear();
    state.journal.partitions = true;
    state.needsPass = true;
}

Result<Administered> deletePartition(State &state, const QString &name)
{
    for (const auto &[number, entry] : state.jobs) {
        if (!isFinished(entry.job.state) && entry.job.spec.partition.split(u',').contains(name))
            return refusal("Partition is in use");
    }
    state.partitions.erase(name);
    listPartitionsOnNodes(state);
    return Administered{{name}};
}

} // namespace

Result<> applyPartitionSetting(Partition &partition, const Setting &setting)
{
    using Per = MemoryRequest::Per;
    const auto memory = [](Per per, std::optional<MemoryRequest> &into) {
        return [per, &into](const QString &text) { return readMemory(text, per, into); };
    };
    const auto word = [](const QStringList &words, QString &into) {
        return [words, &into](const QString &text) {
            const auto isKnown = [&](const QString &part) { return words.contains(part.section(u':', 0, 0)); };
            return std::ranges::all_of(text.toUpper().split(u','), isKnown) && readValue(text.toUpper(), into);
        };
    };
    const auto state = [&](const QString &text) {
        const auto named = valueIn<PartitionState>(partitionStateNames, text);
        partition.state = named.value_or(partition.state);
        return named.has_value();
    };
    const auto priority = [&](const QString &text) {
        return readValue(text, partition.priorityTier) && readValue(text, partition.priorityJobFactor);
    };
    const QStringList sharing{"NO", "YES", "FORCE", "EXCLUSIVE"};
    SettingReader read(setting);
    read(u"Nodes", partition.nodeList)(u"Default", partition.isDefault)(u"Hidden", partition.isHidden);
    read(u"State", state)(u"MaxTime", partition.maxTime)(u"DefaultTime", partition.defaultTime);
    read(u"MinNodes", partition.minNodes)(u"MaxNodes", partition.maxNodes);
    read(u"MaxCPUsPerNode", partition.maxCpusPerNode)(u"LLN", partition.leastLoadedFirst);
    read(u"DefMemPerCPU", memory(Per::Cpu, partition.defaultMemory));
    read(u"DefMemPerNode", memory(Per::Node, partition.defaultMemory));
    read(u"DefMemPerGPU", memory(Per::Gpu, partition.defaultMemory));
    read(u"MaxMemPerCPU", memory(Per::Cpu, partition.maxMemory));
    read(u"MaxMemPerNode", memory(Per::Node, partition.maxMemory));
    read(u"PriorityTier", partition.priorityTier)(u"PriorityJobFactor", partition.priorityJobFactor);
    read(u"Priority", priority)(u"QOS", partition.qos)(u"RootOnly", partition.rootOnly);
    read(u"AllowAccounts", partition.allowAccounts)(u"DenyAccounts", partition.denyAccounts);
    read(u"AllowQos", partition.allowQos)(u"DenyQos", partition.denyQos)(u"AllowGroups", partition.allowGroups);
    read(u"OverSubscribe", word(sharing, partition.oversubscribe))(u"Shared", word(sharing, partition.oversubscribe));
    read(u"PreemptMode", word({"OFF", "CANCEL", "REQUEUE", "SUSPEND", "GANG"}, partition.preemptMode));
    read(u"GraceTime", partition.graceTime)(u"TRESBillingWeights", partition.billingWeights);
    return read.result();
}

void putPartition(State &state, Partition partition)
{
    PartitionEntry &entry = state.partitions[partition.name];
    entry.nodes = state.findMachines(partition.nodeList).value_or(std::vector<int>());
    partition.nodeList = state.hostListOf(entry.nodes);
    partition.total = state.totalOf(entry.nodes);
    partition.total.billing = billingOf(partition.total, partition, state.policy);
    for (auto &[name, other] : state.partitions)
        other.record.isDefault = other.record.isDefault && !partition.isDefault;
    entry.record = std::move(partition);
    listPartitionsOnNodes(state);
    for (const QueuePlace &place : std::set(entry.queue))
        state.requeueInOrder(*state.find(place.job.number));
    state.recountAccounts();
}

Result<Administered> administerPartition(State &state, const Administer &request)
{
    const PartitionEntry *existing = state.findPartition(request.name);
    if (existing && request.verb == Administer::Verb::Create)
        return refusal("Duplicate partition name");
    if (request.name.isEmpty() || (!existing && request.verb != Administer::Verb::Create))
        return refusal("Invalid partition name specified");
    if (request.verb == Administer::Verb::Delete)
        return deletePartition(state, request.name);
    Partition partition = existing ? existing->record : Partition{.name = request.name};
    for (const auto &[name, other] : state.partitions)
        partition.position = existing ? partition.position : std::max(partition.position, other.record.position + 1);
    for (const Setting &setting : request.settings) {
        if (const auto applied = applyPartitionSetting(partition, setting); !applied)
            return applied.error();
    }
    if (!state.findMachines(partition.nodeList))
        return refusal("Invalid node name specified");
    if (!partition.qos.isEmpty() && !state.accounting.findQos(partition.qos))
        return refusal("Invalid qos specification");
    putPartition(state, partition);
    return Administered{{request.name}};
}

void forEachTresWeight(const QString &weights, const std::function<void(const QString &, double)> &visit)
{
    for (const QString &item : weights.toLower().split(u',', Qt::SkipEmptyParts)) {
        const QString value = item.section(u'=', 1);
        // A unit says how much the weight is for: Mem=0.25G is a quarter for each GiB.
        const qsizetype unit = value.isEmpty() ? -1 : QStringView(u"kmgtp").indexOf(value.back());
        const double weight = unit < 0 ? value.toDouble() : value.chopped(1).toDouble() / std::pow(1024.0, unit - 1);
        visit(item.section(u'=', 0, 0), weight);
    }
}

qint64 billingOf(const Tres &tres, const Partition &partition, const Policy &policy)
{
    if (partition.billingWeights.isEmpty())
        return tres.cpus;
    double sum = 0;
    double largest = 0;
    forEachTresWeight(partition.billingWeights, [&](const QString &name, double weight) {
        const double cost = weight * double(tres.amountOf(name));
        if (policy.billsLargestTres && !name.startsWith("license/"))
            largest = std::max(largest, cost);
        else
            sum += cost;
    });
    return qint64(sum + largest);
}

} // namespace jobdeck
