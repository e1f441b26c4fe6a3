#include "Placement.h"

#include <span>

namespace jobdeck {
namespace {

struct Candidate {
    int node = 0;
    int tasks = 0;     // the most that it can take
    qint64 shared = 0; // likewise
    int freeCpus = 0;
    quint64 weight = 0;
    bool isChosen = false;
};

struct Supply {
    int nodes = 0;
    qint64 tasks = 0;
    qint64 shared = 0;
    qint64 cpus = 0;

    void add(const Candidate &candidate)
    {
        ++nodes;
        tasks += candidate.tasks;
        shared += candidate.shared;
        cpus += candidate.freeCpus;
    }

    bool meets(const Demand &demand, int wantedNodes) const
    {
        return nodes >= wantedNodes && tasks >= demand.tasksOn(wantedNodes) && shared >= demand.sharedGres();
    }
};

class NodeChooser {
public:
    NodeChooser(const Demand &demand, const std::vector<Machine> &machines, std::vector<Candidate> candidates)
        : m_demand(demand),
          m_machines(machines),
          m_candidates(std::move(candidates)),
          m_wantedNodes(std::clamp(int(m_candidates.size()), demand.minNodes(), demand.wantedNodes()))
    {
        if (demand.size().spread)
            m_wantedNodes = std::max(m_wantedNodes, std::min(int(m_candidates.size()), demand.maxNodes()));
    }

    std::vector<Candidate> choose(const NodeChoices &choices)
    {
        if (!suffices(supplyWith(m_candidates)) || !takeRequired(choices))
            return {};
        const auto beforeChoosing = std::pair(m_candidates, m_chosen);
        if (m_demand.prefersEmptyNodes())
            takeInOrder([](const Candidate &c) { return std::pair(c.weight, -c.freeCpus); });
        else
            takeRunsByWeight();
        if (!isDone() && !m_demand.size().contiguous) {
            // Packing can use up the node count on small nodes; the largest may still do.
            std::tie(m_candidates, m_chosen) = beforeChoosing;
            takeInOrder([](const Candidate &c) { return std::pair(-c.shared, -c.tasks); });
        }
        std::erase_if(m_candidates, [&](const Candidate &c) { return !c.isChosen || !isDone(); });
        return m_candidates;
    }

private:
    using Run = std::span<Candidate>;

    bool suffices(const Supply &supply) const { return supply.meets(m_demand, m_wantedNodes); }
    bool isDone() const { return suffices(m_chosen); }
    bool isOpen() const { return !isDone() && m_chosen.nodes < m_demand.maxNodes(); }

    Supply supplyWith(Run run) const
    {
        Supply supply = m_chosen;
        for (const Candidate &candidate : run)
            supply.add(candidate);
        return supply;
    }

    void take(Candidate &candidate)
    {
        candidate.isChosen = true;
        m_chosen.add(candidate);
    }

    bool takeRequired(const NodeChoices &choices)
    {
        // With more nodes named than wanted, any of them will do; the set holds no others then.
        const bool needsAll = std::ssize(choices.required) <= m_demand.maxNodes() || !m_demand.size().minNodes;
        for (const int node : needsAll ? choices.required : std::vector<int>()) {
            const auto found = std::ranges::lower_bound(m_candidates, node, {}, &Candidate::node);
            if (found == m_candidates.end() || found->node != node)
                return false;
            take(*found);
        }
        for (const Constraint::Count &count : choices.counts) {
            int missing = count.nodes;
            for (Candidate &candidate : m_candidates) {
                if (missing > 0 && !candidate.isChosen &&
                    Constraint::holds(count.condition, m_machines[candidate.node].node.features)) {
                    take(candidate);
                    --missing;
                }
            }
            if (missing > 0)
                return false;
        }
        return true;
    }

    void takeInOrder(auto rank)
    {
        std::vector<Candidate *> order;
        order.reserve(m_candidates.size());
        for (Candidate &candidate : m_candidates)
            order.push_back(&candidate);
        std::ranges::stable_sort(order, {}, [&](const Candidate *candidate) { return rank(*candidate); });
        for (Candidate *candidate : order) {
            if (isOpen() && !candidate->isChosen)
                take(*candidate);
        }
    }

    // Stretches of neighbouring nodes of one weight that are still to be had.
    std::vector<Run> runs()
    {
        std::vector<Run> all;
        for (Candidate &candidate : m_candidates) {
            if (candidate.isChosen)
                continue;
            const Candidate *last = all.empty() ? nullptr : &all.back().back();
            if (last && last->node + 1 == candidate.node && last->weight == candidate.weight)
                all.back() = Run(all.back().data(), all.back().size() + 1);
            else
                all.emplace_back(&candidate, 1);
        }
        return all;
    }

    // Lowest weight first; then the sufficient run with the fewest CPUs, else the largest.
    void takeRunsByWeight()
    {
        std::vector<std::pair<Run, Supply>> left;
        for (const Run run : runs()) {
            Supply supply;
            std::ranges::for_each(run, [&](const Candidate &candidate) { supply.add(candidate); });
            left.emplace_back(run, supply);
        }
        const auto isEnough = [&](const Supply &more) {
            return suffices({m_chosen.nodes + more.nodes, m_chosen.tasks + more.tasks, m_chosen.shared + more.shared});
        };
        if (m_demand.size().contiguous)
            std::erase_if(left, [&](const auto &entry) { return !isEnough(entry.second); });
        while (isOpen() && !left.empty()) {
            const auto best = std::ranges::min_element(left, {}, [&](const auto &entry) {
                const auto &[run, supply] = entry;
                return std::tuple(run.front().weight, !isEnough(supply), isEnough(supply) ? supply.cpus : -supply.cpus);
            });
            takeFrom(best->first);
            left.erase(best);
        }
    }

    void takeFrom(Run run)
    {
        Candidate *tightest = nullptr;
        for (Candidate &candidate : run) {
            if (suffices(supplyWith({&candidate, 1})) && (!tightest || candidate.freeCpus < tightest->freeCpus))
                tightest = &candidate;
        }
        if (tightest && (m_chosen.nodes == 0 || !m_demand.size().contiguous))
            take(*tightest);
        for (Candidate &candidate : run) {
            if (isOpen())
                take(candidate);
        }
    }

    const Demand &m_demand;
    const std::vector<Machine> &m_machines;
    std::vector<Candidate> m_candidates; // ascending by node
    int m_wantedNodes;
    Supply m_chosen;
};

std::optional<Picks> chooseAndShareOut(const Demand &demand, const NodeChoices &choices,
                                       const std::vector<Candidate> &candidates, const std::vector<Machine> &machines,
                                       const RoomFinder &findRoom)
{
    const std::vector<Candidate> chosen = NodeChooser(demand, machines, candidates).choose(choices);
    if (chosen.empty())
        return std::nullopt;
    const int nodes = int(chosen.size());
    std::vector<int> tasks(nodes, demand.minTasksPerNode());
    qint64 tasksLeft = demand.tasksOn(nodes) - qint64(nodes) * demand.minTasksPerNode();
    // The core that a node's first task takes is filled before any node gets a second one.
    for (int i = 0; i < nodes; ++i) {
        const auto more = int(std::clamp<qint64>(demand.tasksPerCoreOn(machines[chosen[i].node].node) - tasks[i], 0,
                                                 std::min<qint64>(tasksLeft, chosen[i].tasks - tasks[i])));
        tasks[i] += more;
        tasksLeft -= more;
    }
    const bool dealsEvenly = demand.size().spread || demand.size().exclusive || demand.size().overcommit;
    for (qint64 before = 0; tasksLeft > 0 && tasksLeft != before;) {
        before = tasksLeft;
        const qint64 turn = dealsEvenly ? std::max<qint64>(tasksLeft / nodes, 1) : tasksLeft;
        for (int i = 0; i < nodes; ++i) {
            const auto more = int(std::min<qint64>({turn, tasksLeft, chosen[i].tasks - tasks[i]}));
            tasks[i] += more;
            tasksLeft -= more;
        }
    }
    Picks picks;
    qint64 sharedLeft = demand.sharedGres();
    for (int i = 0; i < nodes; ++i) {
        const Node &node = machines[chosen[i].node].node;
        Room free;
        findRoom(chosen[i].node, free);
        const qint64 shared = std::clamp<qint64>(sharedLeft - (nodes - 1 - i), 1,
                                                 std::max<qint64>(demand.mostShared(node, free, tasks[i]), 1));
        sharedLeft -= shared;
        const auto room = demand.need(node, free, tasks[i], shared);
        if (!room)
            return std::nullopt;
        picks.push_back({chosen[i].node, tasks[i], *room});
    }
    return tasksLeft <= 0 && sharedLeft <= 0 ? std::optional(picks) : std::nullopt;
}

} // namespace

std::optional<Picks> place(const Demand &demand, const NodeChoices &choices, const std::vector<Machine> &machines,
                           const RoomFinder &findRoom, std::size_t compared)
{
    const bool mayStopEarly = choices.areAlike && !demand.prefersEmptyNodes() && !demand.size().contiguous;
    for (const std::vector<int> &set : choices.sets) {
        std::vector<Candidate> candidates;
        Supply awake;
        Room free;
        for (const int index : set) {
            const Node &node = machines[index].node;
            const int tasks = findRoom(index, free) ? demand.mostTasks(node, free) : 0;
            if (tasks == 0)
                continue;
            // A node that has to boot first is the last resort.
            const quint64 asleep = node.status.flags & NodeFlag::PoweredDown ? quint64(1) << 32 : 0;
            const qint64 shared = demand.mostShared(node, free, demand.minTasksPerNode());
            candidates.push_back({index, tasks, shared, free.cpus, asleep + node.weight});
            if (asleep == 0)
                awake.add(candidates.back());
            if (mayStopEarly && candidates.size() == compared && awake.meets(demand, demand.wantedNodes())) {
                if (auto picks = chooseAndShareOut(demand, choices, candidates, machines, findRoom))
                    return picks;
            }
            compared *= candidates.size() == compared ? 2 : 1;
        }
        if (auto picks = chooseAndShareOut(demand, choices, candidates, machines, findRoom))
            return picks;
    }
    return std::nullopt;
}

} // namespace jobdeck
