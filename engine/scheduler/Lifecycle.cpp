#include "Lifecycle.h"

#include "Eligibility.h"
#include "Nodes.h"
#include "Partitions.h"
#include "Priority.h"

#include <csignal>

namespace jobdeck {
namespace {

bool isStillBooting(const State &state, const Job &job)
{
    return std::ranges::any_of(job.shares, [&](const NodeShare &share) {
        const int node = state.machineByName.value(share.node, -1);
        return node >= 0 && state.machines[node].node.status.flags.testFlag(NodeFlag::PoweringUp);
    });
}

Step batchStepOf(const Job &job)
{
    const NodeShare &share = job.shares.first();
    Step step{.id = "batch", .name = "batch", .start = *job.start, .nodeList = share.node, .shares = {share}};
    step.allocated = {.cpus = share.cpus, .memory = share.memory, .nodes = 1};
    for (const GresShare &held : share.gres)
        addGres(step.allocated.gres, held.gres);
    return step;
}

// The other components of a heterogeneous job, if this is its leader: they live and die with its one script.
std::vector<JobNumber> followersOf(const State &state, const Job &job)
{
    if (!job.het || job.het->offset > 0)
        return {};
    const std::set<JobNumber> &members = state.families.at(job.het->leader).members;
    return {std::next(members.begin()), members.end()};
}

bool hasProcesses(const Job &job)
{
    return !job.simulatedRunTime && holdsNodes(job.state) && job.state != JobState::Configuring &&
           (!job.het || job.het->offset == 0);
}

std::pair<JobState, QString> outcomeOf(const Job &job, const Ending &ending)
{
    const JobState state = job.outcome.value_or(JobState::Completed);
    if (state == JobState::Timeout || (!job.outcome && ending.cause == Ending::Cause::TimeLimit))
        return {JobState::Timeout, "TimeLimit"};
    if (state == JobState::Deadline)
        return {state, "DeadLine"};
    if (job.outcome)
        return {state, isWaiting(job.state) ? job.reason : QString()};
    if (ending.cause == Ending::Cause::OutOfMemory)
        return {JobState::OutOfMemory, "OutOfMemory"};
    if (ending.cause == Ending::Cause::Lost)
        return {JobState::NodeFail, "NodeDown"};
    if (ending.cause == Ending::Cause::LaunchFailed)
        return {JobState::Failed, "RaisedSignal:53(Real-time_signal_19)"};
    if (ending.exit.signal != 0)
        return {JobState::Failed, QString("RaisedSignal:%1(%2)")
                                      .arg(ending.exit.signal)
                                      .arg(QString(sigdescr_np(ending.exit.signal)).replace(u' ', u'_'))};
    return ending.exit.code == 0 ? std::pair(JobState::Completed, QString())
                                 : std::pair(JobState::Failed, QString("NonZeroExitCode"));
}

void endSteps(Job &job, const Ending &ending)
{
    for (Step &step : job.steps) {
        if (step.end)
            continue;
        step.end = job.end;
        step.state = JobState::Cancelled;
        step.exit = {.signal = SIGTERM};
        if (step.id != "batch")
            continue;
        step.exit = ending.exit;
        step.usage = ending.usage;
        // The steps ran below the script, so their time is in its total.
        for (const Step &other : job.steps.mid(1)) {
            step.usage.userTime -= std::min(other.usage.userTime, step.usage.userTime);
            step.usage.systemTime -= std::min(other.usage.systemTime, step.usage.systemTime);
        }
        if (ending.cause == Ending::Cause::OutOfMemory)
            step.state = JobState::OutOfMemory;
        else if (ending.exit.signal == 0)
            step.state = ending.exit.code == 0 ? JobState::Completed : JobState::Failed;
    }
}

} // namespace

JobEntry &splitOffTask(State &state, JobEntry &waiting, quint32 task)
{
    const auto becomeTask = [task](Job &job) {
        job.array->task = task;
        job.array->waiting.indices = {};
    };
    if (waiting.job.array->waiting.indices.size() == 1) {
        state.journal.renamed.push_back(waiting.job.key());
        state.change(waiting, becomeTask);
        return waiting;
    }
    Job own = waiting.job;
    const JobNumber number = own.number = state.takeJobNumber();
    becomeTask(own);
    state.change(waiting, [task](Job &job) { job.array->waiting.indices.remove(task); });
    state.add(std::move(own));
    return *state.find(number);
}

Tres resourcesOf(const State &state, const Job &job, const Partition &partition, const Picks &picks)
{
    Tres tres{.nodes = std::ssize(picks), .licences = job.requested.licences};
    for (const Pick &pick : picks) {
        tres.cpus += pick.room.cpus;
        tres.memory += pick.room.memory;
        const GresList &own = state.machines[pick.node].node.gres;
        for (qsizetype entry = 0; entry < pick.room.gres.size(); ++entry)
            addGres(tres.gres, {own[entry].name, own[entry].type, pick.room.gres[entry]});
    }
    tres.billing = billingOf(tres, partition, state.policy);
    return tres;
}

void startJob(State &state, JobEntry &entry, const Partition &partition, const Picks &picks, TimeLimit limit,
              bool backfilled)
{
    std::vector<int> nodes;
    QList<NodeShare> shares;
    for (const Pick &pick : picks) {
        nodes.push_back(pick.node);
        shares << state.machines[pick.node].bind(pick, entry.job.spec);
        if (state.machines[pick.node].node.status.flags & NodeFlag::PoweredDown)
            startPowerUp(state, pick.node);
    }
    state.change(entry, [&](Job &job) {
        job.state = JobState::Configuring;
        job.reason.clear();
        job.plannedNodes.clear();
        job.spec.partition = partition.name;
        job.spec.timeLimit = limit;
        job.start = state.now;
        job.end = limitEnd(job, state.now);
        job.allocated = resourcesOf(state, job, partition, picks);
        job.nodeList = state.hostListOf(nodes);
        job.batchHost = shares.first().node;
        job.shares = shares;
        job.backfilled = backfilled;
    });
    state.planned.erase(entry.job.number);
    wakeDependents(state, entry.job);
}

void launchIfBooted(State &state, JobEntry &entry)
{
    const JobNumber leader = entry.job.het ? entry.job.het->leader : entry.job.number;
    std::vector<JobNumber> together = followersOf(state, state.find(leader)->job);
    together.insert(together.begin(), leader);
    for (const JobNumber number : together) {
        const Job &job = state.find(number)->job;
        if (job.state != JobState::Configuring || isStillBooting(state, job))
            return;
    }
    for (const JobNumber number : together) {
        state.change(*state.find(number), [&](Job &job) {
            job.state = JobState::Running;
            job.start = state.now;
            job.end = limitEnd(job, state.now);
            if (job.isBatch && number == leader)
                job.steps = {batchStepOf(job)};
        });
        state.find(number)->lastAlarm = state.now - Seconds(1);
        setAlarms(state, state.find(number)->job);
    }
    state.cause(state.find(leader)->job, {Effect::Kind::Launch});
    sendMail(state, state.find(leader)->job, "BEGIN");
}

void stopJob(State &state, JobEntry &entry, JobState outcome)
{
    if (isFinished(entry.job.state) || entry.job.state == JobState::Completing)
        return;
    if (const auto het = entry.job.het; het && het->offset > 0 && !isFinished(state.find(het->leader)->job.state)) {
        stopJob(state, *state.find(het->leader), outcome);
        return;
    }
    if (!hasProcesses(entry.job)) {
        entry.job.outcome = outcome;
        const bool wasRunning = entry.job.state == JobState::Running;
        endJob(state, entry, {.exit = {.signal = wasRunning ? SIGTERM : 0}, .time = state.now});
        return;
    }
    state.change(entry, [&](Job &job) {
        job.state = JobState::Completing;
        job.outcome = outcome;
        job.end = state.now;
    });
    state.cause(entry.job, {Effect::Kind::Terminate});
}

void endJob(State &state, JobEntry &entry, const Ending &ending)
{
    const auto [outcome, reason] = outcomeOf(entry.job, ending);
    const bool mayRequeue = entry.job.spec.requeue.value_or(false);
    const bool holds = entry.job.outcome == JobState::RequeueHold;
    const bool requeues = outcome == JobState::Requeued || holds || (outcome == JobState::NodeFail && mayRequeue) ||
                          (outcome == JobState::Preempted && entry.job.requeuesWhenPreempted);
    std::vector<JobNumber> together = followersOf(state, entry.job);
    together.insert(together.begin(), entry.job.number);
    const std::optional<quint32> cancelledBy = entry.job.cancelledBy;
    for (const JobNumber number : together) {
        JobEntry &member = *state.find(number);
        state.change(member, [&, outcome = outcome, reason = reason](Job &job) {
            if (job.state != JobState::Completing)
                job.end = std::max(ending.time, isWaiting(job.state) ? ending.time : job.start.value_or(ending.time));
            if (isWaiting(job.state))
                job.start.reset();
            if (job.suspendedAt)
                job.suspendedFor += *job.end - *std::exchange(job.suspendedAt, std::nullopt);
            job.state = holds ? JobState::Requeued : outcome;
            job.reason = reason;
            job.exit = job.outcome || ending.cause == Ending::Cause::TimeLimit ? ExitStatus() : ending.exit;
            job.outcome.reset();
            job.cancelledBy = cancelledBy;
            job.plannedNodes.clear();
            endSteps(job, ending);
        });
        state.planned.erase(number);
        if (requeues) {
            requeueJob(state, member, holds);
            continue;
        }
        setAlarms(state, member.job);
        wakeDependents(state, member.job);
    }
    if (!requeues)
        sendMail(state, entry.job, "END");
    state.journal.accounts = true;
    state.needsPass = true;
}

void requeueJob(State &state, JobEntry &entry, bool holds)
{
    sendMail(state, entry.job, "REQUEUE");
    state.journal.retired.push_back(std::make_shared<const Job>(entry.job));
    state.change(entry, [&](Job &job) {
        // The submit time tells the runs apart, so two never share one.
        job = {.number = job.number,
               .array = job.array,
               .het = job.het,
               .user = job.user,
               .spec = job.spec,
               .submit = std::max(state.now, job.submit + Seconds(1)),
               .requested = job.requested,
               .restarts = job.restarts + 1,
               .simulatedRunTime = job.simulatedRunTime};
        job.spec.begin = state.now;
        if (holds)
            job.reason = "JobHeldUser";
        else
            setPriority(state, job);
    });
    state.toReview.insert(entry.job.number);
}

void suspendJob(State &state, JobEntry &entry, bool resumesWhenFree)
{
    state.change(entry, [&](Job &job) {
        job.state = JobState::Suspended;
        job.suspendedAt = state.now;
        job.resumesWhenFree = resumesWhenFree;
        for (NodeShare &share : job.shares)
            share.cpuIds = {};
    });
    state.cause(entry.job, {Effect::Kind::Suspend});
    state.needsPass = true;
}

bool resumeJob(State &state, JobEntry &entry)
{
    QList<NodeShare> shares = entry.job.shares;
    for (NodeShare &share : shares) {
        const int node = state.machineByName.value(share.node, -1);
        if (node < 0 || state.machines[node].free.cpus < share.cpus)
            return false;
        share.cpuIds = state.machines[node].bind({.room = {.cpus = share.cpus}}, {}).cpuIds;
    }
    state.change(entry, [&](Job &job) {
        job.state = JobState::Running;
        job.suspendedFor += state.now - *std::exchange(job.suspendedAt, std::nullopt);
        job.resumesWhenFree = false;
        job.end = limitEnd(job, *job.start + job.suspendedFor);
        job.shares = shares;
    });
    state.cause(entry.job, {Effect::Kind::Resume});
    state.cause(entry.job, {Effect::Kind::MoveEnd});
    setAlarms(state, entry.job);
    return true;
}

} // namespace jobdeck
