#include "Nodes.h"

#include "Lifecycle.h"

namespace jobdeck {
namespace {

constexpr NodeFlags powerFlags = NodeFlag::PoweredDown | NodeFlag::PoweringDown | NodeFlag::PoweringUp;

void setPower(State &state, int index, NodeFlags power, std::optional<Seconds> lasting)
{
    Machine &machine = state.machines[index];
    NodeFlags &flags = machine.node.status.flags;
    flags = (flags & ~(powerFlags | NodeFlag::NotResponding | NodeFlag::PowerDown)) | power;
    machine.powerChangeAt.reset();
    if (lasting) {
        machine.powerChangeAt = state.now + *lasting;
        state.nodeAlarms.emplace(*machine.powerChangeAt, index);
    }
    refreshNode(state, index);
    state.needsPass = true;
}

std::vector<int> nodesMeeting(const State &state, const std::vector<int> &nodes, const Constraint::Condition &condition)
{
    std::vector<int> meeting;
    std::ranges::copy_if(nodes, std::back_inserter(meeting),
                         [&](int node) { return Constraint::holds(condition, state.machines[node].node.features); });
    return meeting;
}

} // namespace

void refreshNode(State &state, int index)
{
    Machine &machine = state.machines[index];
    Node &node = machine.node;
    NodeStatus &status = node.status;
    const bool wasBusy = status.isBusy();
    if (status.state != NodeState::Down && status.state != NodeState::Future) {
        const NodeState busy = machine.free.cpus == 0 ? NodeState::Allocated : NodeState::Mixed;
        status.state = node.allocatedCpus == 0 ? NodeState::Idle : busy;
    }
    status.flags.setFlag(NodeFlag::Completing, std::ranges::any_of(machine.tenants, [&](const Tenant &tenant) {
                             return state.find(tenant.job)->job.state == JobState::Completing;
                         }));
    if (wasBusy || !node.lastBusy)
        node.lastBusy = state.now;
    if (!(status.flags & powerFlags)) {
        const bool maySleep = state.policy.suspendTime && !state.policy.alwaysOnNodes.contains(node.name);
        if (machine.powerChangeAt)
            state.nodeAlarms.erase({*std::exchange(machine.powerChangeAt, std::nullopt), index});
        if (machine.tenants.empty() && status.flags & NodeFlag::PowerDown)
            machine.powerChangeAt = state.now;
        else if (machine.tenants.empty() && maySleep)
            machine.powerChangeAt = *node.lastBusy + *state.policy.suspendTime;
        if (machine.powerChangeAt)
            state.nodeAlarms.emplace(*machine.powerChangeAt, index);
    }
    state.journal.nodes.insert(index);
}

void startPowerUp(State &state, int index)
{
    setPower(state, index, NodeFlag::PoweringUp | NodeFlag::NotResponding, state.policy.bootTime);
}

void startPowerDown(State &state, int index)
{
    setPower(state, index, NodeFlag::PoweringDown, state.policy.suspendTimeout);
}

void ringNodeAlarm(State &state, int index)
{
    Machine &machine = state.machines[index];
    const NodeFlags flags = machine.node.status.flags;
    if (!machine.powerChangeAt || *machine.powerChangeAt > state.now)
        return;
    if (flags & NodeFlag::PoweringDown) {
        setPower(state, index, NodeFlag::PoweredDown, std::nullopt);
    } else if (flags & NodeFlag::PoweringUp) {
        machine.node.bootTime = machine.node.lastBusy = state.now;
        setPower(state, index, {}, std::nullopt);
        for (const Tenant &tenant : std::vector(machine.tenants))
            launchIfBooted(state, *state.find(tenant.job));
    } else {
        startPowerDown(state, index);
    }
}

const NodeChoices &choicesFor(const State &state, const JobSpec &spec, const PartitionEntry &partition)
{
    auto &cached = state.choiceCache[{partition.record.name, spec.constraint, spec.preferred, spec.requiredNodes,
                                      spec.excludedNodes, QString::number(spec.size.minNodes.value_or(0))}];
    if (cached)
        return *cached;
    NodeChoices choices{.required = state.findMachines(spec.requiredNodes).value_or(std::vector<int>())};
    const auto excluded = state.findMachines(spec.excludedNodes).value_or(std::vector<int>());
    std::vector<int> allowed;
    std::ranges::set_difference(partition.nodes, excluded, std::back_inserter(allowed));
    if (spec.size.minNodes && std::ssize(choices.required) > *spec.size.minNodes)
        std::erase_if(allowed, [&](int node) { return !std::ranges::binary_search(choices.required, node); });
    // Slurm tries --prefer in place of --constraint, not on top of it.
    for (const QString &text :
         spec.preferred.isEmpty() ? QStringList{spec.constraint} : QStringList{spec.preferred, spec.constraint}) {
        const Constraint constraint = Constraint::parse(text).value_or(Constraint{});
        for (const Constraint::Condition &choice : constraint.choices)
            choices.sets.push_back(nodesMeeting(state, allowed, choice));
        choices.counts = constraint.counts;
    }
    const auto isAsFirst = [&](int node) {
        return state.machines[node].node.weight == state.machines[allowed.front()].node.weight;
    };
    choices.areAlike = choices.required.empty() && choices.counts.empty() && std::ranges::all_of(allowed, isAsFirst);
    cached = std::make_shared<const NodeChoices>(std::move(choices));
    return *cached;
}

} // namespace jobdeck
