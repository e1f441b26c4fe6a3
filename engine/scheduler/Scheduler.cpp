#include "Scheduler.h"

#include "AccountAdmin.h"
#include "Eligibility.h"
#include "JobControl.h"
#include "Nodes.h"
#include "Partitions.h"
#include "Pass.h"
#include "Priority.h"
#include "Reservations.h"
#include "Steps.h"

namespace jobdeck {

Scheduler::Scheduler(const ClusterConfig &config, SavedState saved)
{
    m_state.policy = config.policy;
    m_state.now = saved.time;
    m_state.nextJob = std::max(saved.nextJob, config.policy.firstJob);
    restoreNodes(config, saved.nodes);
    for (const Licence &licence : config.licences)
        m_state.licences[licence.name] = licence;
    for (const Partition &partition : saved.partitions.value_or(config.partitions))
        putPartition(m_state, partition);
    for (const Reservation &reservation : saved.reservations)
        m_state.reservations[reservation.name] = reservation;
    for (const Association &association : saved.associations)
        m_state.accounting.associations[association.key()] = {association};
    for (const Qos &qos : saved.qos)
        m_state.accounting.qos[qos.name] = {qos};
    for (Job &job : saved.jobs)
        restoreJob(std::move(job));
    m_state.journal = {};
    for (const Job &job : saved.jobs) {
        if (JobEntry *entry = m_state.find(job.number); entry->job.state == JobState::Configuring)
            launchIfBooted(m_state, *entry);
    }
    refreshReservations(m_state);
    refreshPriorities(m_state);
}

void Scheduler::restoreNodes(const ClusterConfig &config, const std::vector<Node> &saved)
{
    for (Node node : config.nodes) {
        node.position = int(m_state.machines.size());
        if (!(node.status.flags & NodeFlag::PoweredDown))
            node.bootTime = m_state.now;
        m_state.totalCpus += node.cpus;
        m_state.machineByName[node.name] = node.position;
        m_state.machines.emplace_back(node).isSpare = config.policy.spareNodes.contains(node.name);
    }
    for (const Node &was : saved) {
        const int index = m_state.machineByName.value(was.name, -1);
        if (index < 0)
            continue;
        Node &node = m_state.machines[index].node;
        constexpr NodeFlags setByHand = NodeFlag::Drain | NodeFlag::Fail;
        node.status = {was.status.state, (node.status.flags & ~setByHand) | (was.status.flags & setByHand)};
        std::tie(node.reason, node.reasonUser, node.reasonTime, node.comment, node.features, node.weight) =
            std::tie(was.reason, was.reasonUser, was.reasonTime, was.comment, was.features, was.weight);
    }
    for (int index = 0; index < std::ssize(m_state.machines); ++index)
        refreshNode(m_state, index);
}

void Scheduler::restoreJob(Job job)
{
    const JobNumber number = job.number;
    for (const NodeShare &share : holdsNodes(job.state) ? job.shares : QList<NodeShare>()) {
        if (const int index = m_state.machineByName.value(share.node, -1); index >= 0)
            m_state.machines[index].node.status.flags &= ~NodeFlags(NodeFlag::PoweredDown);
    }
    if (job.state == JobState::Pending)
        m_state.toReview.insert(number);
    if (job.state == JobState::Pending && job.reason != "BeginTime") // an expected start is worked out anew
        job.start = job.end = std::nullopt;
    m_state.add(std::move(job));
    setAlarms(m_state, m_state.find(number)->job);
}

void Scheduler::advanceTo(Time now)
{
    const auto moveClock = [&](Time to) {
        if (to <= m_state.now)
            return;
        const auto reservationChange = nextReservationChange(m_state);
        m_state.accounting.accrue(to - m_state.now, m_state.policy.halfLife);
        m_state.now = to;
        if (reservationChange && *reservationChange <= to)
            refreshReservations(m_state);
    };
    auto &jobAlarms = m_state.jobAlarms;
    auto &nodeAlarms = m_state.nodeAlarms;
    for (;;) {
        const Time jobDue = jobAlarms.empty() ? Time::max() : jobAlarms.begin()->first;
        const Time nodeDue = nodeAlarms.empty() ? Time::max() : nodeAlarms.begin()->first;
        if (std::min(jobDue, nodeDue) > now)
            break;
        moveClock(std::min(jobDue, nodeDue));
        reviewJobs(m_state);
        if (nodeDue <= jobDue)
            ringNodeAlarm(m_state, nodeAlarms.extract(nodeAlarms.begin()).value().second);
        else if (JobEntry *entry = m_state.find(jobAlarms.extract(jobAlarms.begin()).value().second))
            ringJobAlarm(m_state, *entry);
    }
    moveClock(now);
    reviewJobs(m_state);
    if (m_state.prioritiesDue <= m_state.now)
        refreshPriorities(m_state);
}

void Scheduler::schedule()
{
    if (m_state.needsPass)
        runPass(m_state);
}

std::optional<Time> Scheduler::nextWake() const
{
    Time next = nextReservationChange(m_state).value_or(Time::max());
    if (!m_state.jobAlarms.empty())
        next = std::min(next, m_state.jobAlarms.begin()->first);
    if (!m_state.nodeAlarms.empty())
        next = std::min(next, m_state.nodeAlarms.begin()->first);
    if (m_state.unfinishedJobs > 0)
        next = std::min(next, m_state.prioritiesDue);
    return next == Time::max() ? std::nullopt : std::optional(next);
}

Result<Job> Scheduler::tryOut(const NewJob &job)
{
    auto trial = admitOnTrial(m_state, job);
    if (!trial)
        return trial;
    if (auto started = forecastStart(m_state, *trial))
        return *started;
    return refusal("Required node not available (down, drained or reserved)");
}

JobFailures Scheduler::control(const ControlJobs &request, const User &by)
{
    return controlJobs(m_state, request, by);
}

JobFailures Scheduler::signal(const SignalJobs &request, const User &by)
{
    return signalJobs(m_state, request, by);
}

JobFailures Scheduler::update(const UpdateJobs &request)
{
    return updateJobs(m_state, request);
}

Result<Administered> Scheduler::administer(const Administer &request, const User &by)
{
    switch (request.subject) {
    case Administer::Subject::Node: return administerNodes(m_state, request, by);
    case Administer::Subject::Partition: return administerPartition(m_state, request);
    case Administer::Subject::Reservation: return administerReservation(m_state, request);
    default: return administerAccounts(m_state, request);
    }
}

Result<StepGrant> Scheduler::startStep(const StartStep &request)
{
    return grantStep(m_state, request);
}

void Scheduler::endStep(const EndStep &request)
{
    closeStep(m_state, request);
}

void Scheduler::jobEnded(JobNumber job, const Ending &ending)
{
    JobEntry *entry = m_state.find(job);
    if (entry && (holdsNodes(entry->job.state) || (isWaiting(entry->job.state) && ending.exit.code != 0)))
        endJob(m_state, *entry, ending);
    else if (entry && !entry->job.isBatch)
        stopJob(m_state, *entry, JobState::Cancelled);
    reviewJobs(m_state);
}

} // namespace jobdeck
