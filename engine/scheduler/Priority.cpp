#include "Priority.h"

#include "Partitions.h"

namespace jobdeck {
namespace {

double fractionOf(double part, double whole)
{
    return whole > 0 ? std::min(part / whole, 1.0) : 0;
}

double fractionOfLargest(double value, const auto &entries, auto member)
{
    double largest = 0;
    for (const auto &[key, entry] : entries)
        largest = std::max(largest, double(entry.record.*member));
    return fractionOf(value, largest);
}

PriorityFactors factorsOf(const State &state, const Job &job)
{
    const Policy &policy = state.policy;
    const Partition &partition = state.partitionOf(job);
    const AssociationEntry *association = state.accounting.find(job.user.name, job.spec.account);
    const QosEntry *qos = state.accounting.findQos(job.spec.qos);
    PriorityFactors factors;
    if (job.eligible && *job.eligible < state.now)
        factors.age = fractionOf(double((state.now - *job.eligible).count()), double(policy.maxAge.count()));
    if (association)
        factors.fairShare = association->record.fairShare;
    if (association && policy.weights.association > 0)
        factors.association =
            fractionOfLargest(association->record.priority, state.accounting.associations, &Association::priority);
    if (qos)
        factors.qos = fractionOfLargest(qos->record.priority, state.accounting.qos, &Qos::priority);
    factors.partition = fractionOfLargest(partition.priorityJobFactor, state.partitions, &Partition::priorityJobFactor);
    const double size = (fractionOf(double(job.requested.nodes), double(state.machines.size())) +
                         fractionOf(double(job.requested.cpus), double(state.totalCpus))) /
                        2;
    factors.jobSize = policy.favourSmall ? 1 - size : size;
    forEachTresWeight(policy.weights.tres, [&](const QString &tres, double weight) {
        factors.tresPoints +=
            weight * fractionOf(double(job.requested.amountOf(tres)), double(partition.total.amountOf(tres)));
    });
    return factors;
}

} // namespace

void setPriority(const State &state, Job &job)
{
    constexpr double highest = std::numeric_limits<quint32>::max();
    double points = highest - 0xffff - quint32(job.number);
    if (state.policy.multifactor) {
        const PriorityWeights &weights = state.policy.weights;
        const PriorityFactors &factors = job.factors = factorsOf(state, job);
        points = weights.age * factors.age + weights.fairShare * factors.fairShare + weights.jobSize * factors.jobSize +
                 weights.partition * factors.partition + weights.qos * factors.qos +
                 weights.association * factors.association + factors.tresPoints;
    }
    job.priority = job.fixedPriority.value_or(quint32(std::clamp(points - job.spec.nice, 1.0, highest)));
}

void refreshPriorities(State &state)
{
    rankFairTree(state.accounting);
    state.journal.accounts = true;
    state.prioritiesDue = state.now + state.policy.priorityPeriod;
    for (auto &[number, entry] : state.jobs) {
        if (entry.job.state != JobState::Pending || entry.job.isHeld())
            continue;
        const quint32 before = entry.job.priority;
        setPriority(state, entry.job);
        if (entry.job.priority != before) {
            state.requeueInOrder(entry);
            state.journal.jobs.insert(number);
            state.needsPass = true;
        }
    }
}

} // namespace jobdeck
