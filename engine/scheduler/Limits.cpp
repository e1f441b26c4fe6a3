#include "Limits.h"

namespace jobdeck {
namespace {

using LimitKind = Limit::Kind;

struct BindingLimit {
    Limit limit;
    const QosEntry *qos = nullptr; // one of these two
    const AssociationEntry *association = nullptr;
};

bool isGroupLimit(LimitKind kind)
{
    return kind <= LimitKind::GrpTresMins;
}

// The first to set a limit wins: the partition's QOS, the job's, then the association and those above it. Group limits
// of accounts all hold, each on its own members.
std::vector<BindingLimit> bindingLimits(const State &state, const Job &job, const Partition &partition)
{
    std::vector<BindingLimit> binding;
    if (!state.policy.enforcesLimits)
        return binding;
    const auto offer = [&](const BindingLimit &next) {
        const bool isOverridden = std::ranges::any_of(binding, [&](const BindingLimit &earlier) {
            return earlier.limit.kind == next.limit.kind && earlier.limit.tres == next.limit.tres &&
                   (earlier.qos || !isGroupLimit(next.limit.kind));
        });
        if (!isOverridden)
            binding.push_back(next);
    };
    std::array qosInOrder{state.accounting.findQos(partition.qos), state.accounting.findQos(job.spec.qos)};
    if (qosInOrder[1] && qosInOrder[1]->record.flags.contains("OverPartQOS"))
        std::swap(qosInOrder[0], qosInOrder[1]);
    for (const QosEntry *qos : qosInOrder) {
        for (const Limit &limit : qos ? qos->record.limits : QList<Limit>())
            offer({limit, qos});
    }
    for (const AssociationEntry *entry :
         state.accounting.lineage(Association::keyOf(job.spec.account, job.user.name))) {
        for (const Limit &limit : entry->record.limits)
            offer({limit, nullptr, entry});
    }
    return binding;
}

// Slurm spells these irregularly.
QString limitReason(const BindingLimit &binding)
{
    const QString &tres = binding.limit.tres;
    const QString owner = binding.qos ? "QOS" : "Assoc";
    QString resource = tres.left(1).toUpper() + tres.mid(1).section(u'/', 0, 0);
    resource = resource == "Gres" ? "GRES" : resource;
    const QString longName = resource == "Mem" ? "Memory" : resource;
    const QString spelt = binding.qos ? longName : resource;
    const bool isCpu = resource == "Cpu";
    const bool isPlain = isCpu || resource == "Node" || resource == "Mem";
    switch (binding.limit.kind) {
    case LimitKind::GrpJobs: return owner + "GrpJobsLimit";
    case LimitKind::GrpSubmitJobs: return owner + "GrpSubmitJobsLimit";
    case LimitKind::GrpTres: return owner + "Grp" + resource + (isPlain ? "Limit" : "");
    case LimitKind::GrpTresMins: return owner + "Grp" + (isCpu ? "CPUMinutesLimit" : spelt + "Minutes");
    case LimitKind::MaxJobsPerUser: return binding.qos ? "QOSMaxJobsPerUserLimit" : "AssocMaxJobsLimit";
    case LimitKind::MaxSubmitJobsPerUser: return binding.qos ? "QOSMaxSubmitJobPerUserLimit" : "AssocMaxSubmitJobLimit";
    case LimitKind::MaxJobsPerAccount: return "MaxJobsPerAccount";
    case LimitKind::MaxSubmitJobsPerAccount: return "MaxSubmitJobsPerAccount";
    case LimitKind::MaxTresPerJob:
        return owner + "Max" + spelt + (isCpu || resource == "Node" ? "PerJobLimit" : "PerJob");
    case LimitKind::MaxTresPerNode: return owner + "Max" + spelt + "PerNode";
    case LimitKind::MaxTresPerUser:
        return "QOSMax" + longName + (isCpu || resource == "Node" ? "PerUserLimit" : "PerUser");
    case LimitKind::MaxTresPerAccount: return "Max" + longName + "PerAccount";
    case LimitKind::MaxTresMinsPerJob: return owner + "Max" + spelt + (isCpu ? "MinutesPerJobLimit" : "MinutesPerJob");
    case LimitKind::MinTresPerJob: return "QOSMin" + longName + (isCpu ? "NotSatisfied" : "");
    case LimitKind::MaxWall: return owner + "MaxWallDurationPerJobLimit";
    }
    return {};
}

Tally tallyFor(const BindingLimit &binding, const Job &job)
{
    if (!binding.qos)
        return binding.association->tally;
    const LimitKind kind = binding.limit.kind;
    if (isGroupLimit(kind))
        return binding.qos->tally;
    const bool isPerAccount = kind == LimitKind::MaxJobsPerAccount || kind == LimitKind::MaxSubmitJobsPerAccount ||
                              kind == LimitKind::MaxTresPerAccount;
    const auto &tallies = isPerAccount ? binding.qos->byAccount : binding.qos->byUser;
    const auto found = tallies.find(isPerAccount ? job.spec.account : job.user.name);
    return found == tallies.end() ? Tally() : found->second;
}

// An account's MaxJobs is handed down to each of its users, so it counts the user's own jobs.
BindingLimit countedOnUser(const State &state, BindingLimit binding, const Job &job)
{
    if (binding.association && !isGroupLimit(binding.limit.kind))
        binding.association = state.accounting.find(job.user.name, job.spec.account);
    return binding;
}

bool breaksAlone(const Limit &limit, const Job &job, const Tres &tres)
{
    const qint64 amount = tres.amountOf(limit.tres);
    const Minutes minutes = shortestLimit(job).minutes;
    switch (limit.kind) {
    case LimitKind::GrpTres:
    case LimitKind::MaxTresPerJob:
    case LimitKind::MaxTresPerUser:
    case LimitKind::MaxTresPerAccount: return amount > limit.amount;
    case LimitKind::MaxTresPerNode: return amount > limit.amount * tres.nodes;
    case LimitKind::MaxTresMinsPerJob: return double(amount) * double(minutes.count()) > double(limit.amount);
    case LimitKind::MinTresPerJob: return amount < limit.amount;
    case LimitKind::MaxWall: return minutes.count() > limit.amount;
    default: return false;
    }
}

bool breaksWithOthers(const BindingLimit &binding, const Job &job, const Tres &tres)
{
    const Limit &limit = binding.limit;
    switch (limit.kind) {
    case LimitKind::GrpJobs:
    case LimitKind::MaxJobsPerUser:
    case LimitKind::MaxJobsPerAccount: return tallyFor(binding, job).running >= limit.amount;
    case LimitKind::GrpTres:
    case LimitKind::MaxTresPerUser:
    case LimitKind::MaxTresPerAccount: {
        const qint64 amount = tres.amountOf(limit.tres);
        return amount > 0 && tallyFor(binding, job).inUse.amountOf(limit.tres) + amount > limit.amount;
    }
    case LimitKind::GrpTresMins: {
        const auto &usage = binding.qos ? binding.qos->record.usage : binding.association->record.usage;
        return tres.amountOf(limit.tres) > 0 && usageOf(usage, limit.tres) / 60 >= double(limit.amount);
    }
    default: return false;
    }
}

bool isListedWithParents(const State &state, const QStringList &accounts, const Job &job)
{
    const auto line = state.accounting.lineage(Association::keyOf(job.spec.account));
    return accounts.contains(job.spec.account) || std::ranges::any_of(line, [&](const AssociationEntry *entry) {
               return accounts.contains(entry->record.account);
           });
}

} // namespace

std::optional<QString> brokenRunLimit(const State &state, const Job &job, const Partition &partition, const Tres &tres)
{
    for (const BindingLimit &binding : bindingLimits(state, job, partition)) {
        if (breaksAlone(binding.limit, job, tres) || breaksWithOthers(countedOnUser(state, binding, job), job, tres))
            return limitReason(binding);
    }
    return std::nullopt;
}

std::optional<QString> brokenSubmitLimit(const State &state, const Job &job, const Partition &partition)
{
    const auto denies = [&](const QString &name) {
        const QosEntry *qos = state.accounting.findQos(name);
        return qos && qos->record.flags.contains("DenyOnLimit");
    };
    const bool deniesOnLimit = denies(job.spec.qos) || denies(partition.qos);
    for (const BindingLimit &binding : bindingLimits(state, job, partition)) {
        const LimitKind kind = binding.limit.kind;
        const bool countsSubmitted = kind == LimitKind::GrpSubmitJobs || kind == LimitKind::MaxSubmitJobsPerUser ||
                                     kind == LimitKind::MaxSubmitJobsPerAccount;
        if (countsSubmitted
                ? tallyFor(countedOnUser(state, binding, job), job).submitted + job.jobCount() > binding.limit.amount
                : deniesOnLimit && breaksAlone(binding.limit, job, job.requested))
            return limitReason(binding);
    }
    return std::nullopt;
}

TimeLimit wallLimit(const State &state, const Job &job, const Partition &partition)
{
    for (const BindingLimit &binding : bindingLimits(state, job, partition)) {
        if (binding.limit.kind == LimitKind::MaxWall)
            return {Minutes(binding.limit.amount)};
    }
    return TimeLimit::unlimited();
}

std::optional<QString> brokenPartitionRule(const State &state, const Job &job, const Partition &partition)
{
    const JobSpec &spec = job.spec;
    const QosEntry *qos = state.accounting.findQos(spec.qos);
    const auto isWaived = [&](const char *flag) { return qos && qos->record.flags.contains(flag); };
    if (partition.state == PartitionState::Down)
        return "PartitionDown";
    if (partition.state == PartitionState::Inactive)
        return "PartitionInactive";
    if (shortestLimit(job) > partition.maxTime && !isWaived("PartitionTimeLimit"))
        return "PartitionTimeLimit";
    if (job.requested.nodes > partition.maxNodes.value_or(job.requested.nodes) && !isWaived("PartitionMaxNodes"))
        return "PartitionNodeLimit";
    if (spec.size.minNodes && spec.size.maxNodes.value_or(*spec.size.minNodes) < partition.minNodes &&
        !isWaived("PartitionMinNodes"))
        return "PartitionNodeLimit";
    if (partition.allowAccounts.isEmpty() ? isListedWithParents(state, partition.denyAccounts, job)
                                          : !isListedWithParents(state, partition.allowAccounts, job))
        return "AccountNotAllowed";
    if (partition.allowQos.isEmpty() ? partition.denyQos.contains(spec.qos) : !partition.allowQos.contains(spec.qos))
        return "QOSNotAllowed";
    return std::nullopt;
}

} // namespace jobdeck
