#include "Preemption.h"

#include "Lifecycle.h"

#include <csignal>

namespace jobdeck {
namespace {

struct PreemptionRule {
    QString mode; // CANCEL, REQUEUE or SUSPEND
    Seconds grace{};
    qint64 rank = 0; // the lowest goes first
};

std::optional<PreemptionRule> ruleFor(const State &state, const Job &preemptor, const Partition &partition,
                                      const Job &victim)
{
    if ((preemptor.simulatedRunTime && !victim.simulatedRunTime) || victim.state != JobState::Running)
        return std::nullopt;
    PreemptionRule rule;
    if (state.policy.preemption == Policy::Preemption::ByPartition) {
        const Partition &own = state.partitionOf(victim);
        if (own.priorityTier >= partition.priorityTier)
            return std::nullopt;
        rule = {own.preemptMode, own.graceTime, own.priorityTier};
    } else {
        const QosEntry *stronger = state.accounting.findQos(preemptor.spec.qos);
        const QosEntry *own = state.accounting.findQos(victim.spec.qos);
        if (!stronger || !own || !stronger->record.preempts.contains(own->record.name))
            return std::nullopt;
        rule = {own->record.preemptMode.toUpper(), own->record.graceTime, own->record.priority};
    }
    const QString modes = rule.mode.isEmpty() || rule.mode == "CLUSTER" ? state.policy.preemptMode : rule.mode;
    for (const char *mode : {"CANCEL", "REQUEUE", "SUSPEND"}) {
        if (modes.contains(mode))
            return PreemptionRule{mode, rule.grace, rule.rank};
    }
    return std::nullopt;
}

void preempt(State &state, JobEntry &victim, const PreemptionRule &rule)
{
    if (rule.mode == "SUSPEND") {
        suspendJob(state, victim, true);
        return;
    }
    state.change(victim, [&](Job &job) {
        job.preemptAt = state.now + rule.grace;
        job.requeuesWhenPreempted = rule.mode == "REQUEUE" && job.spec.requeue.value_or(false);
    });
    if (rule.grace.count() == 0) {
        stopJob(state, victim, JobState::Preempted);
        return;
    }
    state.cause(victim.job, {.kind = Effect::Kind::Signal, .signal = SIGTERM});
    setAlarms(state, victim.job);
}

} // namespace

std::optional<Slot> preemptFor(State &state, const Plan &plan, const Job &job, const PartitionEntry &partition)
{
    if (state.policy.preemption == Policy::Preemption::None)
        return std::nullopt;
    const auto isLeaving = [&](const Tenant &tenant) {
        const Job &other = state.find(tenant.job)->job;
        return other.state == JobState::Completing || other.preemptAt;
    };
    const auto ruleOn = [&](const Tenant &tenant) {
        return ruleFor(state, job, partition.record, state.find(tenant.job)->job);
    };
    const auto alreadyFreed = [&](const Tenant &tenant) {
        return isLeaving(tenant) ? std::optional(tenant.room) : std::nullopt;
    };
    const auto couldBeFreed = [&](const Tenant &tenant) -> std::optional<Room> {
        const auto rule = isLeaving(tenant) ? std::nullopt : ruleOn(tenant);
        if (!rule)
            return alreadyFreed(tenant);
        return rule->mode == "SUSPEND" ? Room{tenant.room.cpus} : tenant.room;
    };
    if (auto slot = plan.fitNowWithout(job, partition, alreadyFreed))
        return slot;
    auto slot = plan.fitNowWithout(job, partition, couldBeFreed);
    for (const Pick &pick : slot ? slot->picks : Picks()) {
        const Machine &machine = state.machines[pick.node];
        std::vector<Tenant> tenants = machine.tenants;
        std::erase_if(tenants, [&](const Tenant &tenant) { return !couldBeFreed(tenant); });
        std::ranges::sort(tenants, {}, [&](const Tenant &tenant) {
            return std::tuple(isLeaving(tenant) ? -1 : ruleOn(tenant)->rank, state.find(tenant.job)->job.shares.size(),
                              tenant.job);
        });
        Room free = machine.free;
        for (auto tenant = tenants.begin(); tenant != tenants.end() && !free.holds(pick.room); ++tenant) {
            free.add(couldBeFreed(*tenant).value_or(Room()), 1);
            if (const auto rule = isLeaving(*tenant) ? std::nullopt : ruleOn(*tenant))
                preempt(state, *state.find(tenant->job), *rule);
        }
    }
    return slot;
}

} // namespace jobdeck
