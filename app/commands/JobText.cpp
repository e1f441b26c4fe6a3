#include "JobText.h"

#include "Session.h"
#include "core/HostList.h"

namespace jobdeck {

QList<JobRef> parseJobRefs(const QString &list, const QString &complaintPrefix, bool isFatal)
{
    QList<JobRef> refs;
    for (const QStringView word : splitOutsideBrackets(list, u", ")) {
        const auto ref = JobRef::parse(word);
        if (!ref)
            stopWith(complaintPrefix + word.toString(), isFatal ? Complaint::Tone::Fatal : Complaint::Tone::Error);
        refs << *ref;
    }
    return refs;
}

QList<JobNumber> numbersIn(const QList<JobRef> &refs)
{
    QList<JobNumber> numbers;
    for (const JobRef &ref : refs)
        numbers << ref.number;
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

Rows<Job> selectJobs(const Rows<Job> &jobs, const QList<JobRef> &refs, bool expandsArrays)
{
    Rows<Job> selected;
    for (const Row<Job> &job : jobs) {
        QList<JobRef> naming = refs;
        naming.removeIf([&](const JobRef &ref) { return !job->matches(ref); });
        if (!refs.isEmpty() && naming.isEmpty())
            continue;
        const bool isWhole =
            refs.isEmpty() || std::ranges::any_of(naming, [](const JobRef &ref) { return !ref.tasks; });
        if (!job->array || job->array->task || (isWhole && !expandsArrays)) {
            selected.push_back(job);
            continue;
        }
        for (const quint32 task : job->array->waiting.indices.values()) {
            if (!isWhole && std::ranges::none_of(naming, [&](const JobRef &ref) { return ref.tasks->contains(task); }))
                continue;
            auto one = std::make_shared<Job>(*job);
            one->array->task = task;
            selected.push_back(one);
        }
    }
    return selected;
}

QString arrayTaskText(const Job &job)
{
    if (!job.array)
        return "N/A";
    return job.array->task ? QString::number(*job.array->task) : job.array->waiting.toString();
}

QString stepId(const Job &job, const Step &step)
{
    return job.id() + u'.' + step.id;
}

QString gresRequestText(const GresList &list)
{
    QStringList items;
    for (const Gres &gres : list)
        items << "gres/" + formatGres({gres});
    return items.join(u',');
}

QString tresPerTaskText(const JobSize &size)
{
    QStringList items;
    if (size.cpusPerTask)
        items << "cpu=" + QString::number(*size.cpusPerTask);
    for (const Gres &gres : size.gresPerTask)
        items << "gres/" + gres.name + (gres.type.isEmpty() ? "" : u':' + gres.type) + u'=' +
                     QString::number(gres.count);
    return items.join(u',');
}

QString hetJobIdSet(const Job &job, const Rows<Job> &jobs)
{
    JobNumber last = job.number;
    for (const Row<Job> &other : jobs) {
        if (other->het && other->het->leader == job.het->leader)
            last = std::max(last, other->number);
    }
    return toString(job.het->leader) + u'-' + toString(last);
}

QString oversubscribeText(const JobSize &size)
{
    return size.exclusive ? "NO" : size.oversubscribe ? "YES" : "OK";
}

QString absoluteStreamPattern(const Job &job, const QString &pattern)
{
    return pattern.isEmpty() || pattern.startsWith(u'/') ? pattern : job.spec.workDir + u'/' + pattern;
}

QString outputPattern(const Job &job)
{
    return absoluteStreamPattern(job, textOr(job.spec.output, job.array ? "slurm-%A_%a.out" : "slurm-%j.out"));
}

QString gresSharesText(const QList<GresShare> &shares)
{
    QStringList items;
    for (const GresShare &share : shares) {
        const bool isOnlyCounted = share.gres.type.isEmpty() && share.gres.name != u"gpu";
        items << formatGres({share.gres}) +
                     (isOnlyCounted ? "" : "(IDX:" + textOr(share.indices.toString(), "N/A") + u')');
    }
    return items.join(u',');
}

QString gresUsedText(const Node &node)
{
    QList<GresShare> shares;
    for (const Gres &gres : node.gres) {
        const auto used = std::ranges::find_if(node.allocatedGres, [&](const GresShare &share) {
            return share.gres.name == gres.name && share.gres.type == gres.type;
        });
        shares << (used != node.allocatedGres.end() ? *used : GresShare{{gres.name, gres.type, 0}});
    }
    return gresSharesText(shares);
}

QString trackedTresText(const Tres &tres)
{
    Tres tracked{tres.cpus, tres.memory, tres.nodes, tres.billing};
    for (const Gres &gres : tres.gres)
        addGres(tracked.gres, {gres.name, {}, gres.count});
    return formatTres(tracked);
}

QString paddedLimit(TimeLimit limit)
{
    return limit.isUnlimited() ? "UNLIMITED" : formatPaddedDuration(limit.minutes);
}

int shownTaskCount(const Job &job)
{
    const JobSize &size = job.spec.size;
    return size.tasks.value_or(int(job.resources().nodes) * size.tasksPerNode.value_or(1));
}

int minCpusPerNode(const JobSize &size)
{
    return std::max(size.minCpusPerNode.value_or(1), size.cpusPerTask.value_or(1) * size.tasksPerNode.value_or(1));
}

ExitStatus derivedExit(const Job &job)
{
    ExitStatus worst;
    for (const Step &step : job.steps)
        worst = step.id == u"batch" ? worst : std::max(worst, step.exit);
    return worst;
}

QString cpusPerGpuText(const JobSize &size)
{
    return size.cpusPerGpu ? "gres/gpu:" + QString::number(*size.cpusPerGpu) : QString();
}

QString memoryPerGpuText(const JobSize &size)
{
    const bool isPerGpu = size.memory && size.memory->per == MemoryRequest::Per::Gpu;
    return isPerGpu ? "gres/gpu:" + QString::number(size.memory->amount.count) : QString();
}

QString preemptModeText(const Partition &partition, const ClusterInfo &cluster)
{
    return partition.preemptMode.isEmpty() ? textOr(valueOf(cluster.configuration, u"PreemptMode"), "OFF")
                                           : partition.preemptMode;
}

Usage totalUsage(const Job &job)
{
    Usage total;
    for (const Step &step : job.steps) {
        total.userTime += step.usage.userTime;
        total.systemTime += step.usage.systemTime;
        total.peakKibibytes = std::max(total.peakKibibytes, step.usage.peakKibibytes);
    }
    return total;
}

} // namespace jobdeck
