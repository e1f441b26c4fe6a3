#include "Pass.h"

#include "Admission.h"
#include "Eligibility.h"
#include "Lifecycle.h"
#include "Limits.h"
#include "Nodes.h"
#include "Preemption.h"

namespace jobdeck {
namespace {

class SchedulingPass {
public:
    explicit SchedulingPass(State &state) : m_state(state), m_plan(state)
    {
        // Planning costs a walk over the nodes, so a larger cluster plans fewer jobs and stays quick.
        constexpr int plannedNodeWalks = 20'000;
        const int nodes = std::max(int(state.machines.size()), 1);
        m_plansPerPartition = std::clamp(plannedNodeWalks / nodes, 1, state.policy.backfillDepth);
        m_triesPerPartition =
            state.policy.backfill ? std::min(25 * m_plansPerPartition, state.policy.backfillDepth) : 1;
        for (const auto &[name, partition] : state.partitions)
            m_lanes.push_back({&partition});
    }

    void run()
    {
        for (const JobNumber number : std::set(m_state.toResume))
            resumeJob(m_state, *m_state.find(number));
        while (Lane *lane = nextLane()) {
            JobEntry &entry = *m_state.find(lane->last->job.number);
            if (entry.job.het && entry.job.het->offset > 0)
                continue;
            while (entry.job.state == JobState::Pending && consider(entry, *lane)) {
            }
        }
        publishPlans();
    }

private:
    struct Lane {
        const PartitionEntry *partition = nullptr;
        std::optional<QueuePlace> last;
        int waiting = 0;  // jobs that found no room
        int stranded = 0; // jobs whose nodes are down or reserved, which hold up nobody
        std::vector<const Job *> misfits;
    };

    // Moves on the partition whose next job goes first.
    Lane *nextLane()
    {
        Lane *best = nullptr;
        const QueuePlace *bestPlace = nullptr;
        for (Lane &lane : m_lanes) {
            // However long the simulated queue, real jobs get their try at the nodes spared for them.
            const std::set<QueuePlace> &queue =
                lane.waiting < m_triesPerPartition ? lane.partition->queue : lane.partition->realQueue;
            const auto next = lane.last ? queue.upper_bound(*lane.last) : queue.begin();
            if (lane.waiting < 2 * m_triesPerPartition && next != queue.end() && (!best || *next < *bestPlace)) {
                best = &lane;
                bestPlace = &*next;
            }
        }
        if (best)
            best->last = *bestPlace;
        return best;
    }

    std::optional<QString> obstacleTo(const Job &job, const Partition &partition) const
    {
        if (auto rule = brokenPartitionRule(m_state, job, partition))
            return rule;
        if (job.array && job.array->waiting.throttle &&
            m_state.families.at(job.array->array).running >= *job.array->waiting.throttle)
            return "JobArrayTaskLimit";
        if (const auto own = m_state.reservations.find(job.spec.reservation); own != m_state.reservations.end()) {
            if (!own->second.isActive(m_state.now) || m_state.now + shortestLimit(job).minutes > own->second.end)
                return "Reservation";
        }
        if (auto limit = brokenRunLimit(m_state, job, partition, job.requested))
            return limit;
        if (m_isCapReached && !job.simulatedRunTime)
            return capReason();
        for (const Gres &wanted : job.requested.licences) {
            const auto licence = m_state.licences.find(wanted.name);
            if (licence == m_state.licences.end() || licence->second.used + wanted.count > licence->second.total)
                return "Licenses";
        }
        return std::nullopt;
    }

    QString capReason() const { return "JobdeckTaskCap=" + QString::number(*m_state.policy.realTaskCap); }

    // What only shows once the job has been given whole cores on particular nodes.
    std::optional<QString> obstacleTo(const Job &job, const Partition &partition, const Picks &picks)
    {
        qint64 tasks = m_state.realTasks;
        for (const Pick &pick : picks)
            tasks += pick.tasks;
        const auto cap = m_state.policy.realTaskCap;
        if (cap && !job.simulatedRunTime && m_state.realTasks > 0 && tasks > *cap) {
            m_isCapReached = true; // or small jobs would keep a large one out for ever
            return capReason();
        }
        return brokenRunLimit(m_state, job, partition, resourcesOf(m_state, job, partition, picks));
    }

    // Room only shrinks during a pass, so a job like one that did not fit will not fit either.
    static bool isKnownMisfit(const Job &job, const Lane &lane)
    {
        const auto needs = [](const JobSpec &s) {
            return std::tie(s.size, s.constraint, s.preferred, s.requiredNodes, s.excludedNodes, s.reservation,
                            s.minTime);
        };
        return std::ranges::any_of(lane.misfits, [&](const Job *misfit) {
            const bool hasSameNodes = misfit->simulatedRunTime.has_value() == job.simulatedRunTime.has_value();
            return hasSameNodes && misfit->spec.timeLimit <= job.spec.timeLimit &&
                   needs(misfit->spec) == needs(job.spec);
        });
    }

    // True if a task of an array has started, so that the next may follow.
    bool consider(JobEntry &entry, Lane &lane)
    {
        const Job &job = entry.job;
        const PartitionEntry &partition = *lane.partition;
        if (job.het)
            return considerTogether(entry, lane);
        if (const auto obstacle = obstacleTo(job, partition.record))
            return wait(entry, *obstacle);
        auto slot = isKnownMisfit(job, lane) ? std::nullopt : m_plan.fitNow(job, partition);
        if (!slot) {
            if (const auto freed = preemptFor(m_state, m_plan, job, partition)) {
                slot = m_plan.fitNow(job, partition);
                for (Lane &other : m_lanes)
                    other.misfits.clear();
                if (!slot) {
                    promise(entry, *freed);
                    ++lane.waiting;
                    return wait(entry, "Resources");
                }
            }
        }
        if (!slot)
            return waitForRoom(entry, lane);
        if (const auto obstacle = obstacleTo(job, partition.record, slot->picks))
            return wait(entry, *obstacle);
        const bool isWaitingTasks = job.array && !job.array->task;
        JobEntry &started = isWaitingTasks ? splitOffTask(m_state, entry, job.array->waiting.indices.first()) : entry;
        start(started, partition.record, *slot, lane);
        launchIfBooted(m_state, started);
        return isWaitingTasks;
    }

    // Starts every component of a heterogeneous job, or none.
    bool considerTogether(JobEntry &leader, Lane &lane)
    {
        const std::vector<JobNumber> members = m_state.resolve({.number = leader.job.number});
        std::vector<std::pair<JobEntry *, Slot>> slotsFound;
        std::optional<QString> obstacle;
        for (const JobNumber number : members) {
            JobEntry &member = *m_state.find(number);
            const PartitionEntry *partition = m_state.findPartition(m_state.partitionOf(member.job).name);
            obstacle = member.queuedAt.empty() ? member.job.reason : obstacleTo(member.job, partition->record);
            const auto slot = obstacle ? std::nullopt : m_plan.fitNow(member.job, *partition);
            obstacle = slot ? obstacleTo(member.job, partition->record, slot->picks) : obstacle;
            if (!slot || obstacle)
                break;
            hold(member.job, *slot, 1);
            slotsFound.emplace_back(&member, *slot);
        }
        for (const auto &[member, slot] : slotsFound)
            hold(member->job, slot, -1);
        if (slotsFound.size() == members.size()) {
            for (const auto &[member, slot] : slotsFound)
                start(*member, m_state.partitionOf(member->job), slot, lane);
            launchIfBooted(m_state, leader);
            return false;
        }
        for (const JobNumber number : members) {
            if (JobEntry &member = *m_state.find(number); !member.queuedAt.empty())
                wait(member, obstacle.value_or(lane.waiting == 0 ? "Resources" : "Priority"));
        }
        if (!obstacle && lane.waiting++ < m_plansPerPartition)
            planTogether(members);
        return false;
    }

    // Takes room, licences and limits for a moment, without starting the job.
    void hold(const Job &job, const Slot &slot, int sign)
    {
        for (const Pick &pick : slot.picks)
            m_state.machines[pick.node].free.add(pick.room, -sign);
        for (const Gres &licence : job.requested.licences)
            m_state.licences.at(licence.name).used += sign * licence.count;
        const Partition &partition = m_state.partitionOf(job);
        m_state.accounting.count(job, partition.qos, {0, 1, resourcesOf(m_state, job, partition, slot.picks)}, sign);
    }

    void planTogether(const std::vector<JobNumber> &members)
    {
        Time start = m_state.now;
        for (const bool promises : {false, true}) {
            for (const JobNumber number : members) {
                JobEntry &member = *m_state.find(number);
                const auto slot =
                    m_plan.earliestFit(member.job, *m_state.findPartition(m_state.partitionOf(member.job).name), start);
                if (slot && promises)
                    promise(member, *slot);
                else if (slot)
                    start = slot->start;
            }
        }
    }

    void start(JobEntry &entry, const Partition &partition, const Slot &slot, const Lane &lane)
    {
        startJob(m_state, entry, partition, slot.picks, slot.limit, lane.waiting > 0);
        m_plan.noteEnd(*entry.job.end);
        m_expected.erase(entry.job.number);
    }

    // Of a job's several partitions, the one where it is nearest to starting gives the reason.
    bool wait(JobEntry &entry, const QString &reason)
    {
        const bool isFirstWord = m_explained.insert(entry.job.number).second;
        if (isFirstWord || reason == "Resources" || (reason == "Priority" && entry.job.reason != "Resources"))
            m_state.setReason(entry, reason);
        return false;
    }

    std::optional<QString> whyNodesAreOut(const Job &job, const PartitionEntry &partition) const
    {
        if (m_plan.couldFitIfIdle(job, partition, true))
            return std::nullopt;
        if (!placeOnEmpty(m_state, job.spec, partition))
            return "BadConstraints";
        if (m_plan.couldFitIfIdle(job, partition, false)) {
            return m_plan.isMaintenanceAhead(job, partition) ? "ReqNodeNotAvail, Reserved for maintenance"
                                                             : "ReqNodeNotAvail, May be reserved for other job";
        }
        std::vector<int> out = choicesFor(m_state, job.spec, partition).required;
        std::erase_if(out, [&](int node) { return m_state.machines[node].node.status.isAvailable(); });
        if (out.empty())
            return "Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions";
        return "ReqNodeNotAvail, UnavailableNodes:" + m_state.hostListOf(out);
    }

    bool waitForRoom(JobEntry &entry, Lane &lane)
    {
        const Job &job = entry.job;
        const PartitionEntry &partition = *lane.partition;
        if (!isKnownMisfit(job, lane))
            lane.misfits.push_back(&job);
        const bool isPlanned = lane.waiting < m_plansPerPartition;
        const auto out = isPlanned ? whyNodesAreOut(job, partition) : std::nullopt;
        if (!m_state.policy.backfill && !out) {
            for (const int node : partition.nodes)
                m_plan.promise(node, m_state.now, Time::max());
        } else if (isPlanned && !m_expected.contains(job.number)) {
            if (const auto slot = m_plan.earliestFit(job, partition, m_state.now))
                promise(entry, *slot);
        }
        if (out) {
            lane.waiting += ++lane.stranded > m_plansPerPartition ? 1 : 0;
            return wait(entry, *out);
        }
        return wait(entry, lane.waiting++ == 0 ? "Resources" : "Priority");
    }

    void promise(const JobEntry &entry, const Slot &slot)
    {
        std::vector<int> nodes;
        const Time until = limitEnd(slot.limit, slot.start);
        for (const Pick &pick : slot.picks) {
            nodes.push_back(pick.node);
            if (slot.start <= m_state.now + m_state.policy.backfillWindow) {
                m_plan.promise(pick.node, slot.start, until);
                m_promisedNodes.insert(pick.node);
            }
        }
        m_expected[entry.job.number] = {slot.start, m_state.hostListOf(nodes)};
    }

    void publishPlans()
    {
        for (const auto &[number, expected] : m_expected)
            m_state.planned.insert(number);
        for (const JobNumber number : std::exchange(m_state.planned, {})) {
            JobEntry *entry = m_state.find(number);
            if (!entry || entry->queuedAt.empty())
                continue;
            Job &job = entry->job;
            const auto found = m_expected.find(number);
            const bool isExpected = found != m_expected.end();
            const auto next = isExpected ? std::pair(std::optional(found->second.first), found->second.second)
                                         : std::pair(std::optional<Time>(), QString());
            if (isExpected)
                m_state.planned.insert(number);
            if (next != std::pair(job.start, job.plannedNodes)) {
                std::tie(job.start, job.plannedNodes) = next;
                job.end = isExpected ? std::optional(limitEnd(job, *job.start)) : std::nullopt;
                m_state.journal.jobs.insert(number);
            }
        }
        m_state.plannedNodes.insert(m_promisedNodes.begin(), m_promisedNodes.end());
        for (const int node : std::exchange(m_state.plannedNodes, m_promisedNodes)) {
            NodeStatus &status = m_state.machines[node].node.status;
            const bool isPlanned = m_promisedNodes.contains(node) && status.state != NodeState::Allocated;
            if (status.flags.testFlag(NodeFlag::Planned) != isPlanned) {
                status.flags.setFlag(NodeFlag::Planned, isPlanned);
                m_state.journal.nodes.insert(node);
            }
        }
    }

    State &m_state;
    Plan m_plan;
    std::vector<Lane> m_lanes;
    int m_plansPerPartition = 0;
    int m_triesPerPartition = 0;
    bool m_isCapReached = false;
    std::set<JobNumber> m_explained;
    std::map<JobNumber, std::pair<Time, QString>> m_expected; // start and nodes
    std::set<int> m_promisedNodes;
};

} // namespace

void runPass(State &state)
{
    // Starting a job can meet an `after` dependency, and preempting one frees room, so it may take another round.
    do {
        reviewJobs(state);
        state.needsPass = false;
        SchedulingPass(state).run();
        reviewJobs(state);
    } while (state.needsPass);
}

std::optional<Job> forecastStart(const State &state, const Job &job)
{
    Plan plan(state);
    for (const JobNumber number : state.planned) {
        const Job &ahead = state.find(number)->job;
        if (!ahead.start || !ahead.end || number == job.number || ahead.priority < job.priority)
            continue;
        for (const int node : state.findMachines(ahead.plannedNodes).value_or(std::vector<int>()))
            plan.promise(node, *ahead.start, *ahead.end);
    }
    std::optional<Job> earliest;
    for (const QString &name : job.spec.partition.split(u',')) {
        const PartitionEntry &partition = *state.findPartition(name);
        const auto slot = plan.earliestFit(job, partition, std::max(state.now, job.spec.begin.value_or(state.now)));
        if (!slot || (earliest && earliest->start <= slot->start))
            continue;
        std::vector<int> nodes;
        std::ranges::transform(slot->picks, std::back_inserter(nodes), &Pick::node);
        earliest = job;
        earliest->spec.partition = name;
        earliest->start = slot->start;
        earliest->nodeList = state.hostListOf(nodes);
        earliest->allocated = resourcesOf(state, job, partition.record, slot->picks);
    }
    return earliest;
}

} // namespace jobdeck
