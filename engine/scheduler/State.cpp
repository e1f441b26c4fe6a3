#include "State.h"

#include "Nodes.h"
#include "core/HostList.h"

namespace jobdeck {

Time limitEnd(TimeLimit limit, Time start)
{
    return start + (limit.isUnlimited() ? Minutes(365 * 24 * 60) : limit.minutes);
}

Time limitEnd(const Job &job, Time start)
{
    return limitEnd(job.spec.timeLimit.value_or(TimeLimit::unlimited()), start);
}

TimeLimit shortestLimit(const Job &job)
{
    return job.spec.minTime.value_or(job.spec.timeLimit.value_or(TimeLimit::unlimited()));
}

JobNumber familyOf(const Job &job)
{
    return job.key().shownNumber;
}

JobEntry *State::find(JobNumber number)
{
    const auto found = jobs.find(number);
    return found == jobs.end() ? nullptr : &found->second;
}

const JobEntry *State::find(JobNumber number) const
{
    return const_cast<State *>(this)->find(number);
}

std::vector<JobNumber> State::resolve(const JobRef &ref) const
{
    std::vector<JobNumber> numbers;
    const auto consider = [&](JobNumber number) {
        if (const JobEntry *entry = find(number); entry && entry->job.matches(ref))
            numbers.push_back(number);
    };
    const auto family = families.find(ref.number);
    if (family == families.end()) {
        consider(ref.number);
    } else if (ref.tasks && ref.tasks->size() == 1) {
        const auto own = family->second.byTask.find(ref.tasks->first());
        consider(own == family->second.byTask.end() ? ref.number : own->second);
    } else {
        std::ranges::for_each(family->second.members, consider);
        std::ranges::sort(numbers, {}, [&](JobNumber number) { return find(number)->job.key(); });
    }
    return numbers;
}

const PartitionEntry *State::findPartition(const QString &name) const
{
    const auto found = partitions.find(name);
    return found == partitions.end() ? nullptr : &found->second;
}

const Partition &State::partitionOf(const Job &job) const
{
    static const Partition gone;
    const QString &names = job.spec.partition;
    const PartitionEntry *entry = findPartition(names.left(names.indexOf(u',')));
    return entry ? entry->record : gone;
}

std::optional<std::vector<int>> State::findMachines(QStringView hostList) const
{
    std::vector<int> nodes;
    if (hostList.compare(u"ALL", Qt::CaseInsensitive) == 0) {
        for (const Machine &machine : machines)
            nodes.push_back(machine.node.position);
        return nodes;
    }
    const auto names = expandHostList(hostList);
    if (!names)
        return std::nullopt;
    for (const QString &name : *names) {
        nodes.push_back(machineByName.value(name, -1));
        if (nodes.back() < 0)
            return std::nullopt;
    }
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

QString State::hostListOf(const std::vector<int> &nodes) const
{
    QStringList names;
    for (const int node : nodes)
        names << machines[node].node.name;
    return compressHostList(names);
}

Tres State::totalOf(const std::vector<int> &nodes) const
{
    Tres total;
    for (const int index : nodes) {
        const Node &node = machines[index].node;
        total.add({.cpus = node.cpus - node.reservedCpus, .memory = node.memory, .nodes = 1, .gres = node.gres});
    }
    return total;
}

JobNumber State::takeJobNumber()
{
    return std::exchange(nextJob, JobNumber(quint32(nextJob) + 1));
}

void State::add(Job job)
{
    JobEntry &entry = jobs[job.number];
    entry.job = std::move(job);
    entry.lastAlarm = now;
    count(entry, 1);
}

void State::remove(JobNumber number)
{
    JobEntry &entry = jobs.at(number);
    count(entry, -1);
    journal.retired.push_back(std::make_shared<const Job>(std::move(entry.job)));
    journal.jobs.erase(number);
    journal.jobsToStore.erase(number);
    jobs.erase(number);
}

void State::change(JobEntry &entry, const std::function<void(Job &)> &edit)
{
    count(entry, -1);
    edit(entry.job);
    count(entry, 1);
}

void State::setReason(JobEntry &entry, const QString &reason)
{
    if (entry.job.reason == reason)
        return;
    entry.job.reason = reason;
    journal.jobs.insert(entry.job.number);
}

void State::requeueInOrder(JobEntry &entry)
{
    for (const auto &[name, place] : std::exchange(entry.queuedAt, {})) {
        if (const auto partition = partitions.find(name); partition != partitions.end()) {
            partition->second.queue.erase(place);
            partition->second.realQueue.erase(place);
        }
    }
    const Job &job = entry.job;
    if (job.state != JobState::Pending || job.isHeld() || !job.eligible || *job.eligible > now)
        return;
    for (const QString &name : job.spec.partition.split(u',')) {
        if (const auto partition = partitions.find(name); partition != partitions.end()) {
            const QueuePlace place{job.spec.reservation.isEmpty(), -partition->second.record.priorityTier,
                                   -qint64(job.priority), job.key()};
            partition->second.queue.insert(place);
            if (!job.simulatedRunTime && !policy.spareNodes.isEmpty())
                partition->second.realQueue.insert(place);
            entry.queuedAt.emplace_back(name, place);
        }
    }
}

void State::recountAccounts()
{
    accounting.forgetTallies();
    for (const auto &[number, entry] : jobs)
        countInAccounts(entry.job, 1);
    journal.accounts = true;
    needsPass = true;
}

void State::cause(const Job &job, Effect effect)
{
    effect.job = job.number;
    if (!job.simulatedRunTime)
        journal.effects.push_back(std::move(effect));
}

void State::countInAccounts(const Job &job, int sign)
{
    if (isFinished(job.state))
        return;
    const bool isRunning = holdsNodes(job.state);
    const Tally tally{job.jobCount(), isRunning ? 1 : 0, isRunning ? job.allocated : Tres()};
    accounting.count(job, partitionOf(job).qos, tally, sign);
}

void State::occupy(const Job &job, int sign)
{
    for (const NodeShare &share : job.shares) {
        realTasks += job.simulatedRunTime ? 0 : sign * share.tasks;
        const int index = machineByName.value(share.node, -1);
        if (index < 0)
            continue;
        if (sign > 0)
            machines[index].admit(job, partitionOf(job).position, share);
        else
            machines[index].evict(job.number, share);
        refreshNode(*this, index);
    }
    for (const Gres &held : job.allocated.licences) {
        if (const auto licence = licences.find(held.name); licence != licences.end())
            licence->second.used += sign * held.count;
        journal.licences = true;
    }
}

void State::count(JobEntry &entry, int sign)
{
    const Job &job = entry.job;
    const bool isOver = isFinished(job.state);
    const auto mark = [&](std::set<JobNumber> &set, bool belongs) {
        if (belongs && sign > 0)
            set.insert(job.number);
        else
            set.erase(job.number);
    };
    countInAccounts(job, sign);
    if (holdsNodes(job.state))
        occupy(job, sign);
    unfinishedJobs += isOver ? 0 : sign * job.jobCount();
    if (!job.simulatedRunTime && !isOver && !job.isHeld() && !job.spec.dependency.contains(u"(failed)"))
        realJobsUnderWay += sign;
    mark(toResume, job.state == JobState::Suspended && job.resumesWhenFree);

    const auto sameName = namesakes.try_emplace({job.user.name, job.spec.name}).first;
    mark(sameName->second, !isOver);
    if (sameName->second.empty())
        namesakes.erase(sameName);

    if (job.array || job.het) {
        Family &family = families[familyOf(job)];
        mark(family.members, true);
        family.unfinished += isOver ? 0 : sign;
        family.running += holdsNodes(job.state) ? sign : 0;
        family.failed += isOver && job.state != JobState::Completed ? sign : 0;
        if (job.array && job.array->task && sign > 0)
            family.byTask[*job.array->task] = job.number;
        else if (job.array && job.array->task)
            family.byTask.erase(*job.array->task);
        if (family.members.empty())
            families.erase(familyOf(job));
    }
    if (sign > 0) {
        entry.dependency = Dependency::parse(job.spec.dependency).value_or(Dependency{});
        requeueInOrder(entry);
        journal.jobs.insert(job.number);
        journal.jobsToStore.insert(job.number);
    }
    for (const Dependency::Term &term : entry.dependency.terms) {
        mark(dependents[term.job.number], isWaiting(job.state));
        if (dependents[term.job.number].empty())
            dependents.erase(term.job.number);
    }
}

} // namespace jobdeck
