#include "Admission.h"

#include "Eligibility.h"
#include "Lifecycle.h"
#include "Limits.h"
#include "Nodes.h"
#include "Partitions.h"
#include "Priority.h"
#include "Reservations.h"

namespace jobdeck {
namespace {

constexpr const char *badTimeLimit = "Requested time limit is invalid (missing or exceeds some limit)";
constexpr const char *noSuchConfiguration = "Requested node configuration is not available";

Result<> settlePartitions(const State &state, Job &job)
{
    JobSpec &spec = job.spec;
    if (const auto reservation = state.reservations.find(spec.reservation);
        spec.partition.isEmpty() && reservation != state.reservations.end())
        spec.partition = reservation->second.partition;
    for (const auto &[name, partition] : state.partitions) {
        if (spec.partition.isEmpty() && partition.record.isDefault)
            spec.partition = name;
    }
    if (spec.partition.isEmpty())
        return refusal("No partition specified or system default partition");
    bool isAnyOpen = false;
    for (const QString &name : spec.partition.split(u',')) {
        const PartitionEntry *entry = state.findPartition(name);
        if (!entry)
            return refusal("Invalid partition name specified", {"invalid partition specified: " + name});
        const Partition &partition = entry->record;
        isAnyOpen = isAnyOpen || partition.state == PartitionState::Up || partition.state == PartitionState::Down;
        if (job.user.uid != 0 && partition.rootOnly)
            return refusal("Access/permission denied");
        if (job.user.uid != 0 && !partition.allowGroups.isEmpty() && !partition.allowGroups.contains(job.user.group))
            return refusal("User's group not permitted to use this partition");
    }
    return isAnyOpen ? Result<>() : refusal("Required partition not available (inactive or drain)");
}

// Unless the site enforces them, Slurm quietly swaps an unknown account or QOS for the default.
Result<> settleAccount(const State &state, Job &job)
{
    JobSpec &spec = job.spec;
    const Accounting &accounting = state.accounting;
    const AssociationEntry *association = accounting.find(job.user.name, spec.account.toLower());
    if (!association && state.policy.enforcesAssociations)
        return refusal("Invalid account or account/partition combination specified");
    association = association ? association : accounting.find(job.user.name, {});
    if (association)
        spec.account = association->record.account;
    const auto key = Association::keyOf(spec.account, job.user.name);
    spec.qos = spec.qos.isEmpty() ? accounting.defaultQos(key) : spec.qos.toLower();
    const bool exists = accounting.findQos(spec.qos);
    if (state.policy.enforcesQos && (!exists || !accounting.allowedQos(key).contains(spec.qos)))
        return refusal("Invalid qos specification");
    if (!exists)
        spec.qos = accounting.defaultQos(key);
    return {};
}

Result<> checkNamedNodes(const State &state, const JobSpec &spec)
{
    const auto required = state.findMachines(spec.requiredNodes);
    const auto excluded = state.findMachines(spec.excludedNodes);
    if (!required || !excluded || std::ranges::find_first_of(*required, *excluded) != required->end())
        return refusal("Invalid node name specified");
    for (const QString &text : {spec.constraint, spec.preferred}) {
        const auto constraint = Constraint::parse(text);
        const auto exists = [&](const QString &feature) {
            return std::ranges::any_of(state.machines,
                                       [&](const Machine &m) { return m.node.features.contains(feature); });
        };
        if (!constraint || !std::ranges::all_of(constraint->features, exists))
            return refusal("Invalid feature specification");
    }
    const JobSize &size = spec.size;
    for (const Gres &gres : size.gresPerNode + size.gresPerJob + size.gresPerTask + size.gresPerSocket) {
        if (!state.policy.gresTypes.contains(gres.name))
            return Error{Error::Kind::BadScript, "Invalid generic resource (gres) specification"};
    }
    return {};
}

Result<> settleTimes(const State &state, Job &job)
{
    JobSpec &spec = job.spec;
    const Partition &partition = state.partitionOf(job);
    const auto reservation = state.reservations.find(spec.reservation);
    if (!spec.reservation.isEmpty() && reservation == state.reservations.end())
        return refusal("Requested reservation is invalid");
    if (!spec.reservation.isEmpty() && !mayUseReservation(reservation->second, job))
        return refusal("Access denied to requested reservation");
    if (spec.timeLimit && spec.timeLimit->minutes.count() == 0)
        spec.timeLimit = TimeLimit::unlimited();
    if (!spec.timeLimit) {
        spec.timeLimit = std::min(partition.defaultTime.value_or(partition.maxTime), wallLimit(state, job, partition));
        std::optional<Time> bound = spec.deadline;
        Time from = state.now;
        if (!spec.reservation.isEmpty()) {
            bound = std::min(bound.value_or(reservation->second.end), reservation->second.end);
            from = std::max(from, reservation->second.start);
        }
        if (bound && !spec.minTime && limitEnd(job, from) > *bound)
            spec.minTime = TimeLimit{Minutes(1)}; // so that it gets whatever time is left
    }
    if (spec.minTime > spec.timeLimit)
        return refusal("Invalid time-min specification (exceeds job's time or other limits)");
    const Minutes shortest = shortestLimit(job).minutes;
    if (spec.deadline && std::max(state.now, spec.begin.value_or(state.now)) + shortest > *spec.deadline)
        return refusal(badTimeLimit);
    return {};
}

// A job that wants more memory a CPU than the site allows is given more CPUs.
Result<> settleMemory(const State &state, JobSize &size, const Partition &partition)
{
    using Per = MemoryRequest::Per;
    if (!size.memory)
        size.memory = partition.defaultMemory ? partition.defaultMemory : state.policy.defaultMemory;
    const auto most = partition.maxMemory ? partition.maxMemory : state.policy.maxMemory;
    if (!size.memory || !most || size.memory->amount <= most->amount)
        return {};
    if (most->per == Per::Node)
        return refusal("Memory required by task is not available");
    const auto cpus = int(std::min<qint64>((size.memory->amount.count - 1) / most->amount.count + 1, 1 << 16));
    if (size.memory->per == Per::Cpu) {
        size.cpusPerTask = size.cpusPerTask.value_or(1) * cpus;
        size.memory->amount.count = (size.memory->amount.count - 1) / cpus + 1;
    } else if (size.memory->per == Per::Node) {
        size.minCpusPerNode = std::max(size.minCpusPerNode.value_or(1), cpus);
    }
    return {};
}

Result<> settleResources(const State &state, Job &job)
{
    const PartitionEntry &partition = *state.findPartition(state.partitionOf(job).name);
    if (auto settled = settleMemory(state, job.spec.size, partition.record); !settled)
        return settled;
    JobSize size = job.spec.size;
    if (const auto named = int(choicesFor(state, job.spec, partition).required.size()); named > 1 && !size.minNodes)
        size.minNodes = named;
    const Mebibytes nodeMemory =
        partition.nodes.empty() ? Mebibytes{} : state.machines[partition.nodes.front()].node.memory;
    job.requested = Demand(size, state.policy, partition.record).requested(nodeMemory);
    const auto licences = parseGres(job.spec.licences);
    const auto exists = [&](const Gres &wanted) {
        const auto licence = state.licences.find(wanted.name);
        return wanted.type.isEmpty() && licence != state.licences.end() && wanted.count <= licence->second.total;
    };
    for (const Gres &licence : licences.value_or(GresList()))
        addGres(job.requested.licences, licence);
    if (!licences || !std::ranges::all_of(job.requested.licences, exists))
        return refusal("Invalid license specification");
    job.requested.billing = billingOf(job.requested, partition.record, state.policy);
    return {};
}

Result<> checkPartitionLimits(const State &state, const Job &job)
{
    const Partition &partition = state.partitionOf(job);
    const auto rule = brokenPartitionRule(state, job, partition);
    if (!rule || !state.policy.enforcesPartitionLimits || job.spec.partition.contains(u','))
        return {};
    if (*rule == "PartitionTimeLimit")
        return refusal(badTimeLimit);
    if (*rule == "PartitionNodeLimit")
        return refusal("Node count specification invalid");
    if (*rule == "AccountNotAllowed")
        return refusal("Invalid account or account/partition combination specified");
    return *rule == "QOSNotAllowed" ? refusal("Invalid qos specification") : Result<>();
}

// The first thing that no node of the partition has enough of.
QStringList unmetNodeNeed(const State &state, const JobSpec &spec, const PartitionEntry &partition)
{
    const JobSize &size = spec.size;
    const qint64 cpus =
        std::max<qint64>(qint64(size.cpusPerTask.value_or(1)) * (size.overcommit ? 1 : size.tasksPerNode.value_or(1)),
                         size.minCpusPerNode.value_or(1));
    const MemoryRequest memory = size.memory.value_or(MemoryRequest{});
    const auto isUnmet = [&](auto has) {
        return std::ranges::none_of(partition.nodes, [&](int node) { return has(state.machines[node].node); });
    };
    if (isUnmet([&](const Node &node) { return node.cpus - node.reservedCpus >= cpus; }))
        return {"CPU count per node can not be satisfied"};
    if (isUnmet([&](const Node &node) { return node.memory - node.reservedMemory >= memory.amount; }))
        return {"Memory specification can not be satisfied"};
    if (isUnmet([&](const Node &node) { return node.tmpDisk >= size.tmpDisk; }))
        return {"Temporary disk specification can not be satisfied"};
    if (isUnmet([&](const Node &node) {
            return size.threadsPerCore <= node.threadsPerCore && size.coresPerSocket <= node.coresPerSocket &&
                   size.socketsPerNode <= node.sockets;
        }))
        return {"Socket, core and/or thread specification can not be satisfied"};
    return {};
}

Result<Job> draftJob(const State &state, const NewJob &request, const JobSpec &spec)
{
    Job job{.user = request.user,
            .spec = spec,
            .isBatch = request.isBatch,
            .submit = state.now,
            .simulatedRunTime = request.simulatedRunTime};
    if (!spec.array.isEmpty()) {
        const auto tasks = ArrayTasks::parse(spec.array);
        if (!tasks || tasks->indices.last() >= state.policy.maxArraySize || request.components.size() > 1)
            return refusal("Invalid job array specification");
        job.array = ArrayPlace{.waiting = *tasks};
    }
    job.spec.requeue = job.isBatch && spec.requeue.value_or(state.policy.requeues);
    if (const auto settled = settleSpec(state, job); !settled)
        return settled.error();
    if (const auto settled = settleDependency(state, job); !settled)
        return settled.error();
    if (const auto limit = brokenSubmitLimit(state, job, state.partitionOf(job)))
        return refusal("Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)",
                       {*limit});
    if (state.unfinishedJobs + job.jobCount() > state.policy.maxJobCount)
        return refusal("Resource temporarily unavailable",
                       {QString("The queue would pass MaxJobCount=%1").arg(state.policy.maxJobCount)});
    return job;
}

void recordRefusal(State &state, Job job)
{
    job.state = JobState::Failed;
    job.reason = "BadConstraints";
    job.exit.code = 1;
    job.start = job.end = state.now;
    setAlarms(state, job);
    state.add(std::move(job));
}

} // namespace

Result<> settleSpec(const State &state, Job &job)
{
    Result<> result = settlePartitions(state, job);
    result = result ? settleAccount(state, job) : result;
    result = result ? checkNamedNodes(state, job.spec) : result;
    result = result ? settleTimes(state, job) : result;
    result = result ? settleResources(state, job) : result;
    return result ? checkPartitionLimits(state, job) : result;
}

std::optional<Picks> placeOnEmpty(const State &state, const JobSpec &spec, const PartitionEntry &partition)
{
    const Demand demand(spec.size, state.policy, partition.record);
    return place(
        demand, choicesFor(state, spec, partition), state.machines,
        [&](int node, Room &free) {
            free = Room::wholeOf(state.machines[node].node);
            free.cpus = std::min(free.cpus, partition.record.maxCpusPerNode.value_or(free.cpus));
            return true;
        },
        1);
}

Result<> checkItCouldRun(const State &state, const Job &job)
{
    QStringList details;
    for (const QString &name : job.spec.partition.split(u',')) {
        const PartitionEntry &partition = *state.findPartition(name);
        if (placeOnEmpty(state, job.spec, partition) ||
            brokenPartitionRule(state, job, partition.record) == "PartitionNodeLimit")
            return {};
        details = unmetNodeNeed(state, job.spec, partition);
    }
    return refusal(noSuchConfiguration, details);
}

Result<Job> admitOnTrial(State &state, const NewJob &request)
{
    auto job = draftJob(state, request, request.components.value(0));
    if (!job)
        return job;
    job->number = state.takeJobNumber();
    setPriority(state, *job);
    if (const auto couldRun = checkItCouldRun(state, *job); !couldRun)
        return couldRun.error();
    return job;
}

Result<JobNumber> admit(State &state, const NewJob &request)
{
    std::vector<Job> components;
    for (const JobSpec &spec : request.components) {
        auto job = draftJob(state, request, spec);
        if (!job)
            return job.error();
        components.push_back(std::move(*job));
    }
    if (components.empty())
        return refusal("Invalid job id specified");
    const JobNumber leader = state.nextJob;
    const bool isHeld = std::ranges::any_of(request.components, &JobSpec::hold);
    Result<> couldRun;
    for (Job &job : components) {
        job.number = state.takeJobNumber();
        if (job.array)
            job.array->array = leader;
        if (components.size() > 1)
            job.het = HetPlace{leader, int(quint32(job.number) - quint32(leader))};
        // As in Slurm, this refusal comes late enough to leave a failed job, and holding the job skips it.
        couldRun = couldRun && !isHeld ? checkItCouldRun(state, job) : couldRun;
    }
    if (!couldRun) {
        for (Job &job : components)
            recordRefusal(state, std::move(job));
        return couldRun.error();
    }
    for (Job &job : components) {
        if (isHeld)
            job.reason = "JobHeldUser";
        else
            setPriority(state, job);
        state.toReview.insert(job.number);
        state.add(std::move(job));
    }
    reviewJobs(state);
    return leader;
}

} // namespace jobdeck
