#include "UsageFields.h"

#include "JobText.h"
#include "core/HostList.h"

namespace jobdeck {
namespace {

using Used = const UsageLine &;

Cell ofJobOnly(Used l, const Cell &cell)
{
    return l.step ? Cell() : cell;
}

Cell ifMeasured(Used l, const Cell &cell)
{
    return l.step && l.step->usage.peakKibibytes > 0 ? cell : Cell();
}

const Tres &allocationOf(Used l)
{
    return l.step ? l.step->allocated : l.job.allocated;
}

const Tres &requestOf(Used l)
{
    return l.step ? l.step->allocated : l.job.requested;
}

Usage usageOf(Used l)
{
    return l.step ? l.step->usage : totalUsage(l.job);
}

Seconds elapsedOf(Used l)
{
    return l.step ? l.step->end.value_or(l.now) - l.step->start : l.job.runTime(l.now);
}

Cell startCell(Used l)
{
    if (l.step)
        return timeCell(l.step->start, "");
    if (isWaiting(l.job.state))
        return "Unknown";
    return timeCell(l.job.nodeList.isEmpty() ? std::nullopt : l.job.start, "None");
}

Cell endCell(Used l)
{
    return timeCell(l.step ? l.step->end : isFinished(l.job.state) ? l.job.end : std::nullopt, "Unknown");
}

Seconds plannedOf(const Job &job, Time now)
{
    const Time until = isWaiting(job.state) ? now : job.start.value_or(now);
    return std::max(until - job.eligible.value_or(until), Seconds());
}

// The accounts know only base states.
QString accountedState(Used l)
{
    JobState state = l.step ? l.step->state : l.job.state;
    if (state == JobState::Completing || state == JobState::Configuring)
        state = JobState::Running;
    else if (isWaiting(state))
        state = JobState::Pending;
    const bool tellsWho = !l.step && state == JobState::Cancelled && l.job.cancelledBy;
    return stateName(state) + (tellsWho ? " by " + QString::number(*l.job.cancelledBy) : "");
}

ExitStatus accountedExit(Used l)
{
    if (l.step)
        return l.step->exit;
    const bool wasStopped = l.job.state == JobState::Cancelled || l.job.state == JobState::Timeout ||
                            l.job.state == JobState::Preempted || l.job.state == JobState::Requeued;
    return wasStopped ? ExitStatus() : l.job.exit;
}

// 00:00.006 under an hour, else as any duration.
QString cpuTimeText(std::chrono::milliseconds time)
{
    const long long count = time.count();
    if (count == 0 || time >= std::chrono::hours(1))
        return formatPaddedDuration(std::chrono::floor<Seconds>(time));
    return QString::asprintf("%02lld:%02lld.%03lld", count / 60000, count / 1000 % 60, count % 1000);
}

Cell averageCpuCell(Used l)
{
    const Usage usage = usageOf(l);
    const int tasks = l.step ? std::max(l.step->tasks, 1) : 1;
    return ifMeasured(l,
                      formatPaddedDuration(std::chrono::floor<Seconds>((usage.userTime + usage.systemTime) / tasks)));
}

QString accountedTres(Used l, Tres tres)
{
    tres.billing = l.step ? 0 : tres.billing;
    QStringList items = trackedTresText(tres).split(u',');
    for (QString &item : items)
        item = item.startsWith(u"mem=") ? "mem=" + l.sizes.ofMemory(tres.memory) : item;
    std::ranges::sort(items, {}, [](const QString &item) { return item.section(u'=', 0, 0); });
    return items.join(u',');
}

Cell rawLimitCell(const Job &job)
{
    const TimeLimit limit = job.spec.timeLimit.value_or(TimeLimit::unlimited());
    return limit.isUnlimited() ? Cell("UNLIMITED") : Cell(limit.minutes.count());
}

QString scheduleFlags(const Job &job)
{
    return job.nodeList.isEmpty() ? "" : job.backfilled ? "SchedBackfill" : "SchedMain";
}

constexpr Field<UsageLine> usageFieldTable[] = {
    {{"Account", 0, {}, 10}, [](Used l) -> Cell { return l.job.spec.account; }},
    {{"AllocCPUS", 0, {}, 10}, [](Used l) -> Cell { return allocationOf(l).cpus; }},
    {{"AllocNodes", 0, {}, 10}, [](Used l) -> Cell { return allocationOf(l).nodes; }},
    {{"AllocTRES", 0, {}, 10}, [](Used l) -> Cell { return accountedTres(l, allocationOf(l)); }},
    {{"AveCPU", 0, {}, 10}, [](Used l) -> Cell { return averageCpuCell(l); }},
    {{"AveCPUFreq", 0, {}, 10}},
    {{"AveDiskRead", 0, {}, 14}},
    {{"AveDiskWrite", 0, {}, 14}},
    {{"AvePages", 0, {}, 10}},
    {{"AveRSS", 0, {}, 10},
     [](Used l) -> Cell {
         return l.step && l.step->tasks == 1 ? ifMeasured(l, l.sizes.ofKibibytes(usageOf(l).peakKibibytes)) : Cell();
     }},
    {{"AveVMSize", 0, {}, 10}},
    {{"Cluster", 0, {}, 10}, [](Used l) -> Cell { return l.cluster; }},
    {{"Comment", 0, {}, 14}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.comment); }},
    {{"Constraints", 0, {}, 19}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.constraint); }},
    {{"ConsumedEnergy", 0, {}, 14}},
    {{"CPUTime", 0, {}, 10}, [](Used l) -> Cell { return formatPaddedDuration(elapsedOf(l) * allocationOf(l).cpus); }},
    {{"CPUTimeRAW", 0, {}, 10}, [](Used l) -> Cell { return elapsedOf(l).count() * allocationOf(l).cpus; }},
    {{"DerivedExitCode", 0, {}, 15}, [](Used l) -> Cell { return ofJobOnly(l, derivedExit(l.job).toString()); }},
    {{"Elapsed", 0, {}, 10}, [](Used l) -> Cell { return formatPaddedDuration(elapsedOf(l)); }},
    {{"ElapsedRaw", 0, {}, 10}, [](Used l) -> Cell { return elapsedOf(l).count(); }},
    {{"Eligible", 0, {}, 19},
     [](Used l) -> Cell { return timeCell(l.step ? l.step->start : l.job.eligible, "Unknown"); }},
    {{"End", 0, {}, 19}, [](Used l) -> Cell { return endCell(l); }},
    {{"ExitCode", 0, {}, 8}, [](Used l) -> Cell { return accountedExit(l).toString(); }},
    {{"Flags", 0, {}, 19}, [](Used l) -> Cell { return ofJobOnly(l, scheduleFlags(l.job)); }},
    {{"GID", 0, {}, 6}, [](Used l) -> Cell { return ofJobOnly(l, l.job.user.gid); }},
    {{"Group", 0, {}, 9}, [](Used l) -> Cell { return ofJobOnly(l, l.job.user.group); }},
    {{"JobID", 0, {}, -12}, [](Used l) -> Cell { return l.step ? stepId(l.job, *l.step) : l.job.id(); }},
    {{"JobIDRaw", 0, {}, -12},
     [](Used l) -> Cell { return toString(l.job.number) + (l.step ? u'.' + l.step->id : ""); }},
    {{"JobName", 0, {}, 10}, [](Used l) -> Cell { return l.step ? l.step->name : l.job.spec.name; }},
    {{"Licenses", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.licences); }},
    {{"MaxDiskRead", 0, {}, 12}},
    {{"MaxDiskWrite", 0, {}, 12}},
    {{"MaxPages", 0, {}, 8}},
    {{"MaxRSS", 0, {}, 10},
     [](Used l) -> Cell { return ifMeasured(l, l.sizes.ofKibibytes(usageOf(l).peakKibibytes)); }},
    {{"MaxVMSize", 0, {}, 10}},
    {{"NCPUS", 0, {}, 10}, [](Used l) -> Cell { return allocationOf(l).cpus; }},
    {{"NNodes", 0, {}, 8}, [](Used l) -> Cell { return l.step ? l.step->allocated.nodes : l.job.resources().nodes; }},
    {{"NodeList", 0, {}, 15},
     [](Used l) -> Cell { return l.step ? l.step->nodeList : textOr(l.job.nodeList, "None assigned"); }},
    {{"NTasks", 0, {}, 8}, [](Used l) -> Cell { return l.step ? Cell(l.step->tasks) : Cell(); }},
    {{"Partition", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.partition); }},
    {{"Planned", 0, {}, 10},
     [](Used l) -> Cell { return ofJobOnly(l, formatPaddedDuration(plannedOf(l.job, l.now))); }},
    {{"Priority", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, l.job.priority); }},
    {{"QOS", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.qos); }},
    {{"Reason", 0, {}, 22},
     [](Used l) -> Cell { return ofJobOnly(l, isWaiting(l.job.state) ? textOr(l.job.reason, "None") : "None"); }},
    {{"ReqCPUS", 0, {}, 8}, [](Used l) -> Cell { return requestOf(l).cpus; }},
    {{"ReqMem", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, l.sizes.ofMemory(l.job.requested.memory)); }},
    {{"ReqNodes", 0, {}, 8}, [](Used l) -> Cell { return requestOf(l).nodes; }},
    {{"ReqTRES", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, accountedTres(l, l.job.requested)); }},
    {{"Reservation", 0, {}, 20}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.reservation); }},
    {{"Restarts", 0, {}, 8}, [](Used l) -> Cell { return ofJobOnly(l, l.job.restarts); }},
    {{"Start", 0, {}, 19}, [](Used l) -> Cell { return startCell(l); }},
    {{"State", 0, {}, 10}, [](Used l) -> Cell { return accountedState(l); }},
    {{"StdErr", 0, {}, 20},
     [](Used l) -> Cell { return ofJobOnly(l, absoluteStreamPattern(l.job, l.job.spec.error)); }},
    {{"StdIn", 0, {}, 20},
     [](Used l) -> Cell { return ofJobOnly(l, textOr(absoluteStreamPattern(l.job, l.job.spec.input), "/dev/null")); }},
    {{"StdOut", 0, {}, 20}, [](Used l) -> Cell { return ofJobOnly(l, outputPattern(l.job)); }},
    {{"Submit", 0, {}, 19}, [](Used l) -> Cell { return timeCell(l.step ? l.step->start : l.job.submit, ""); }},
    {{"SubmitLine", 0, {}, 20}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.submitLine); }},
    {{"Suspended", 0, {}, 10}, [](Used l) -> Cell { return formatPaddedDuration(l.job.suspendedFor); }},
    {{"SystemCPU", 0, {}, 10}, [](Used l) -> Cell { return cpuTimeText(usageOf(l).systemTime); }},
    {{"Timelimit", 0, {}, 10},
     [](Used l) -> Cell { return ofJobOnly(l, paddedLimit(l.job.spec.timeLimit.value_or(TimeLimit::unlimited()))); }},
    {{"TimelimitRaw", 0, {}, 10}, [](Used l) -> Cell { return ofJobOnly(l, rawLimitCell(l.job)); }},
    {{"TotalCPU", 0, {}, 10}, [](Used l) -> Cell { return cpuTimeText(usageOf(l).userTime + usageOf(l).systemTime); }},
    {{"UID", 0, {}, 6}, [](Used l) -> Cell { return ofJobOnly(l, l.job.user.uid); }},
    {{"User", 0, {}, 9}, [](Used l) -> Cell { return ofJobOnly(l, l.job.user.name); }},
    {{"UserCPU", 0, {}, 10}, [](Used l) -> Cell { return cpuTimeText(usageOf(l).userTime); }},
    {{"WCKey", 0, {}, 10}},
    {{"WorkDir", 0, {}, 20}, [](Used l) -> Cell { return ofJobOnly(l, l.job.spec.workDir); }},
};

} // namespace

std::span<const Field<UsageLine>> usageFields()
{
    return usageFieldTable;
}

} // namespace jobdeck
