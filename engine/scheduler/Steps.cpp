#include "Steps.h"

#include "core/HostList.h"

namespace jobdeck {
namespace {

IndexSet firstOf(const IndexSet &all, qint64 count)
{
    IndexSet some;
    const QList<quint32> values = all.values();
    for (qsizetype i = 0; i < values.size() && count > 0; ++i, --count)
        some.insert(values[i]);
    return some;
}

// What the job's running steps leave of each of its nodes.
QList<NodeShare> sharesLeft(const Job &job)
{
    QList<NodeShare> left = job.shares;
    for (const Step &step : job.steps) {
        for (const NodeShare &used :
             step.end || step.id == "batch" || step.overlaps ? QList<NodeShare>() : step.shares) {
            NodeShare &share = *std::ranges::find(left, used.node, &NodeShare::node);
            share.cpus -= used.cpus;
            for (const quint32 cpu : used.cpuIds.values())
                share.cpuIds.remove(cpu);
            for (const GresShare &held : used.gres) {
                GresShare &own = *std::ranges::find_if(share.gres, [&](const GresShare &g) {
                    return g.gres.name == held.gres.name && g.gres.type == held.gres.type;
                });
                own.gres.count -= held.gres.count;
                for (const quint32 index : held.indices.values())
                    own.indices.remove(index);
            }
        }
    }
    return left;
}

class StepLayout {
public:
    StepLayout(const State &state, const Job &job, const StartStep &request)
        : m_state(state),
          m_job(job),
          m_size(request.spec.size),
          m_cpusPerTask(m_size.cpusPerTask.value_or(1)),
          m_isExact(request.exact || m_size.cpusPerTask)
    {
        m_required = expandHostList(request.spec.requiredNodes).value_or(QStringList{"?"});
        m_excluded = expandHostList(request.spec.excludedNodes).value_or(QStringList());
    }

    Result<QList<NodeShare>> on(QList<NodeShare> offered) const
    {
        offered.removeIf([&](const NodeShare &share) { return m_excluded.contains(share.node); });
        for (const QString &name : m_required) {
            if (std::ranges::find(offered, name, &NodeShare::node) == offered.end())
                return refusal("Requested node configuration is not available");
        }
        const auto isRequired = [&](const NodeShare &share) { return m_required.contains(share.node); };
        std::ranges::stable_partition(offered, isRequired);
        const qsizetype allNodes = m_required.isEmpty() ? offered.size() : m_required.size();
        qsizetype nodes = m_size.maxNodes.value_or(m_size.minNodes.value_or(int(allNodes)));
        nodes = std::min({nodes, offered.size(), qsizetype(m_size.tasks.value_or(int(nodes)))});
        if (m_size.minNodes > offered.size())
            return refusal("Node count specification invalid");
        offered.removeIf([&](const NodeShare &share) { return capacity(share) == 0; });
        if (offered.isEmpty() || offered.size() < std::min<qsizetype>(m_size.minNodes.value_or(1), nodes))
            return refusal(asksForGres() ? "Invalid generic resource (gres) specification" : tooManyProcessors);
        nodes = std::min(nodes, offered.size());
        const int tasks = m_size.tasks.value_or(int(nodes) * m_size.tasksPerNode.value_or(1));
        if (capacityOf(offered.first(nodes)) < tasks)
            std::ranges::stable_sort(offered, std::greater(),
                                     [&](const NodeShare &s) { return std::pair(isRequired(s), capacity(s)); });
        offered.resize(nodes);
        if (capacityOf(offered) < tasks)
            return refusal(tooManyProcessors);
        std::ranges::sort(offered, {}, [&](const NodeShare &share) { return m_state.machineByName.value(share.node); });
        return dealOut(offered, tasks);
    }

private:
    static constexpr const char *tooManyProcessors = "More processors requested than permitted";

    bool asksForGres() const { return !(m_size.gresPerNode + m_size.gresPerTask + m_size.gresPerJob).isEmpty(); }

    // How many of the node's CPUs one of the step's stands for: two, with one thread a core.
    int stride(const NodeShare &share) const
    {
        const int threads = share.cpusPerCore;
        return threads /
               std::min(m_size.threadsPerCore.value_or(m_job.spec.size.threadsPerCore.value_or(threads)), threads);
    }

    static qint64 devices(const NodeShare &share, const Gres &wanted)
    {
        GresList own;
        for (const GresShare &held : share.gres)
            own << held.gres;
        return countGres(own, wanted.name, wanted.type);
    }

    int capacity(const NodeShare &share) const
    {
        constexpr int mostOvercommitted = 512;
        qint64 tasks =
            m_size.overcommit && share.cpus > 0 ? mostOvercommitted : share.cpus / stride(share) / m_cpusPerTask;
        for (const Gres &wanted : m_size.gresPerTask)
            tasks = std::min(tasks, devices(share, wanted) / std::max<qint64>(wanted.count, 1));
        for (const Gres &wanted : m_size.gresPerNode)
            tasks = devices(share, wanted) >= wanted.count ? tasks : 0;
        for (const Gres &wanted : m_size.gresPerJob)
            tasks = devices(share, wanted) > 0 ? tasks : 0;
        return int(std::min<qint64>(tasks, m_size.tasksPerNode.value_or(int(tasks))));
    }

    qint64 capacityOf(const QList<NodeShare> &shares) const
    {
        qint64 tasks = 0;
        for (const NodeShare &share : shares)
            tasks += capacity(share);
        return tasks;
    }

    // As evenly as the nodes allow.
    Result<QList<NodeShare>> dealOut(const QList<NodeShare> &offered, int tasks) const
    {
        QList<NodeShare> shares = offered;
        for (NodeShare &share : shares)
            share.tasks = 0;
        for (qsizetype i = 0; tasks > 0; i = (i + 1) % shares.size()) {
            if (shares[i].tasks < capacity(offered[i])) {
                ++shares[i].tasks;
                --tasks;
            }
        }
        GresList jobWideLeft = m_size.gresPerJob;
        for (NodeShare &share : shares) {
            if (m_isExact)
                share.cpus = std::min(share.cpus, share.tasks * m_cpusPerTask * stride(share));
            share.cpuIds = firstOf(share.cpuIds, share.cpus);
            if (const auto memory = m_size.memory; memory && memory->amount.count > 0) {
                const Mebibytes wanted =
                    memory->amount * (memory->per == MemoryRequest::Per::Cpu ? share.cpus / stride(share) : 1);
                if (wanted > share.memory && m_state.policy.tracksMemory)
                    return refusal("Memory required by task is not available");
                share.memory = wanted;
            }
            if (asksForGres())
                takeDevices(share, jobWideLeft);
        }
        if (std::ranges::any_of(jobWideLeft, [](const Gres &gres) { return gres.count > 0; }))
            return refusal("Invalid generic resource (gres) specification");
        return shares;
    }

    void takeDevices(NodeShare &share, GresList &jobWideLeft) const
    {
        GresList perNode = m_size.gresPerNode;
        for (const Gres &wanted : m_size.gresPerTask)
            perNode << Gres{wanted.name, wanted.type, wanted.count * share.tasks};
        for (GresShare &held : share.gres) {
            qint64 taken = 0;
            for (GresList *list : {&perNode, &jobWideLeft}) {
                for (Gres &wanted : *list) {
                    const bool isMatch =
                        wanted.name == held.gres.name && (wanted.type.isEmpty() || wanted.type == held.gres.type);
                    const qint64 count = isMatch ? std::min(wanted.count, held.gres.count) : 0;
                    wanted.count -= count;
                    taken = std::max(taken, count);
                }
            }
            held = {{held.gres.name, held.gres.type, taken}, firstOf(held.indices, taken)};
        }
        share.gres.removeIf([](const GresShare &held) { return held.gres.count == 0; });
    }

    const State &m_state;
    const Job &m_job;
    const JobSize &m_size;
    int m_cpusPerTask;
    bool m_isExact;
    QStringList m_required;
    QStringList m_excluded;
};

} // namespace

Result<StepGrant> grantStep(State &state, const StartStep &request)
{
    JobEntry *entry = state.find(request.job);
    if (!entry)
        return refusal("Invalid job id specified");
    const Job &job = entry->job;
    if (isFinished(job.state) || job.state == JobState::Completing)
        return refusal("Job/step already completing or completed");
    if (isWaiting(job.state))
        return refusal("Job is pending execution");
    const StepLayout layout(state, job, request);
    auto shares = layout.on(job.shares);
    if (!shares)
        return shares.error();
    if (!request.overlap)
        shares = layout.on(sharesLeft(job));
    if (!shares || job.state != JobState::Running)
        return StepGrant{};

    const auto isNumbered = [](const Step &step) { return step.id != "batch"; };
    Step step{.id = QString::number(std::ranges::count_if(job.steps, isNumbered)),
              .name = request.spec.name,
              .start = state.now,
              .tasks = 0,
              .shares = *shares,
              .overlaps = request.overlap};
    QStringList names;
    for (const NodeShare &share : std::as_const(*shares)) {
        names << share.node;
        step.tasks += share.tasks;
        step.allocated.add({.cpus = share.cpus, .memory = share.memory, .nodes = 1});
        for (const GresShare &held : share.gres)
            addGres(step.allocated.gres, held.gres);
    }
    step.nodeList = compressHostList(names);
    state.change(*entry, [&](Job &changed) { changed.steps << step; });
    return StepGrant{step};
}

void closeStep(State &state, const EndStep &request)
{
    JobEntry *entry = state.find(request.job);
    if (!entry)
        return;
    state.change(*entry, [&](Job &job) {
        const auto step = std::ranges::find(job.steps, request.step, &Step::id);
        if (step == job.steps.end() || step->end)
            return;
        step->end = state.now;
        step->state = request.state;
        step->exit = request.exit;
        step->usage = request.usage;
    });
}

} // namespace jobdeck
