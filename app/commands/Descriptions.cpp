#include "Descriptions.h"

#include "JobText.h"
#include "core/HostList.h"
#include "core/OutputPattern.h"
#include "core/Version.h"

namespace jobdeck {
namespace {

QString pairs(std::initializer_list<std::pair<const char *, Cell>> settings)
{
    QStringList words;
    for (const auto &[key, value] : settings)
        words << QLatin1String(key) + u'=' + value.text;
    return words.join(u' ');
}

const char *yesOrNo(bool isSo)
{
    return isSo ? "YES" : "NO";
}

QString jobHeadline(const Job &job)
{
    QString line = "JobId=" + toString(job.number);
    if (job.array)
        line += u' ' + pairs({{"ArrayJobId", toString(job.array->array)}, {"ArrayTaskId", arrayTaskText(job)}});
    if (job.array && job.array->waiting.throttle)
        line += u' ' + pairs({{"ArrayTaskThrottle", *job.array->waiting.throttle}});
    if (job.het)
        line += u' ' + pairs({{"HetJobId", toString(job.het->leader)}, {"HetJobOffset", job.het->offset}});
    return line + " JobName=" + job.spec.name;
}

QStringList jobTimeLines(const Job &job)
{
    const JobSpec &spec = job.spec;
    const Seconds beforeSuspension = job.suspendedAt ? job.runTime(*job.suspendedAt) : Seconds();
    return {pairs({{"RunTime", formatPaddedDuration(job.runTime(wallClock()))},
                   {"TimeLimit", paddedLimit(spec.timeLimit.value_or(TimeLimit::unlimited()))},
                   {"TimeMin", spec.minTime ? paddedLimit(*spec.minTime) : "N/A"}}),
            pairs({{"SubmitTime", shownTime(job.submit)}, {"EligibleTime", timeCell(job.eligible, "Unknown")}}),
            pairs({{"AccrueTime", timeCell(job.eligible, "Unknown")}}),
            pairs({{"StartTime", timeCell(job.start, "Unknown")},
                   {"EndTime", timeCell(job.end, "Unknown")},
                   {"Deadline", timeCell(spec.deadline, "N/A")}}),
            pairs({{"SuspendTime", timeCell(job.suspendedAt, "None")},
                   {"SecsPreSuspend", beforeSuspension.count()},
                   {"LastSchedEval", shownTime(isWaiting(job.state) ? wallClock() : job.start.value_or(job.submit))},
                   {"Scheduler", job.backfilled ? "Backfill" : "Main"}})};
}

// Neighbouring nodes of which the job has the same share are one line.
QStringList jobShareLines(const Job &job)
{
    QStringList lines{"JOB_GRES=" + textOr(formatGres(job.allocated.gres))};
    const auto shareText = [](const NodeShare &share) {
        return pairs(
            {{"CPU_IDs", share.cpuIds.toString()}, {"Mem", share.memory.count}, {"GRES", gresSharesText(share.gres)}});
    };
    QStringList nodes;
    for (qsizetype at = 0; at < job.shares.size(); ++at) {
        nodes << job.shares[at].node;
        if (at + 1 == job.shares.size() || shareText(job.shares[at + 1]) != shareText(job.shares[at]))
            lines << "  Nodes=" + compressHostList(std::exchange(nodes, {})) + u' ' + shareText(job.shares[at]);
    }
    return lines;
}

QStringList jobSizeLines(const Job &job, bool isDetailed)
{
    const JobSize &size = job.spec.size;
    const auto any = [](std::optional<int> count) { return countOr(count, "*").text; };
    const QString mostNodes = job.nodeList.isEmpty() && size.maxNodes ? u'-' + QString::number(*size.maxNodes) : "";
    const MemoryRequest memory =
        size.memory && size.memory->per != MemoryRequest::Per::Gpu ? *size.memory : MemoryRequest{};
    QStringList lines{pairs({{"NumNodes", QString::number(job.resources().nodes) + mostNodes},
                             {"NumCPUs", job.resources().cpus},
                             {"NumTasks", shownTaskCount(job)},
                             {"CPUs/Task", size.cpusPerTask.value_or(1)},
                             {"ReqB:S:C:T", "0:0:" + any(size.coresPerSocket) + u':' + any(size.threadsPerCore)}}),
                      "ReqTRES=" + textOr(trackedTresText(job.requested)),
                      "AllocTRES=" + textOr(trackedTresText(job.allocated)),
                      pairs({{"Socks/Node", any(size.socketsPerNode)},
                             {"NtasksPerN:B:S:C", QString("%1:0:%2:%3")
                                                      .arg(size.tasksPerNode.value_or(0))
                                                      .arg(any(size.tasksPerSocket), any(size.tasksPerCore))},
                             {"CoreSpec", "*"}})};
    if (isDetailed && !job.shares.isEmpty())
        lines << jobShareLines(job);
    return lines << pairs(
               {{"MinCPUsNode", minCpusPerNode(size)},
                {memory.per == MemoryRequest::Per::Cpu ? "MinMemoryCPU" : "MinMemoryNode", formatMemory(memory.amount)},
                {"MinTmpDiskNode", formatMemory(size.tmpDisk)}});
}

QString memoryLimitText(const char *prefix, const std::optional<MemoryRequest> &memory)
{
    const bool isPerCpu = memory && memory->per == MemoryRequest::Per::Cpu;
    return prefix + QString(isPerCpu ? "CPU=" : "Node=") +
           (memory ? QString::number(memory->amount.count) : "UNLIMITED");
}

QString accessText(const QString &what, const QStringList &allowed, const QStringList &denied)
{
    if (allowed.isEmpty() && !denied.isEmpty())
        return "Deny" + what + u'=' + denied.join(u',');
    return "Allow" + what + u'=' + textOr(allowed.join(u','), "ALL");
}

qsizetype hostCount(const QString &hostList)
{
    return expandHostList(hostList).value_or(QStringList()).size();
}

} // namespace

QStringList describeJob(const Job &job, const Snapshot &snapshot, bool isDetailed)
{
    const JobSpec &spec = job.spec;
    const JobSize &size = spec.size;
    QStringList lines{jobHeadline(job)};
    const auto addIfSet = [&](const char *key, const QString &value, const char *after = "") {
        if (!value.isEmpty())
            lines << pairs({{key, value}}) + after;
    };
    addIfSet("HetJobIdSet", job.het ? hetJobIdSet(job, snapshot.jobs.rows()) : QString());
    lines << pairs({{"UserId", job.user.name + QString("(%1)").arg(job.user.uid)},
                    {"GroupId", job.user.group + QString("(%1)").arg(job.user.gid)},
                    {"MCS_label", "N/A"}})
          << pairs({{"Priority", job.priority},
                    {"Nice", spec.nice},
                    {"Account", textOr(spec.account)},
                    {"QOS", textOr(spec.qos)}})
          << pairs({{"JobState", stateName(job.state)},
                    {"Reason", textOr(job.reason, "None").replace(u' ', u'_')},
                    {"Dependency", textOr(spec.dependency)}})
          << pairs({{"Requeue", spec.requeue.value_or(false)},
                    {"Restarts", job.restarts},
                    {"BatchFlag", job.isBatch},
                    {"Reboot", 0},
                    {"ExitCode", job.exit.toString()}});
    addIfSet("DerivedExitCode", isDetailed ? derivedExit(job).toString() : QString());
    lines << jobTimeLines(job) << pairs({{"Partition", spec.partition}, {"AllocNode:Sid", spec.submitHost + ":0"}})
          << pairs({{"ReqNodeList", textOr(spec.requiredNodes)}, {"ExcNodeList", textOr(spec.excludedNodes)}})
          << "NodeList=" + job.nodeList + (job.plannedNodes.isEmpty() ? "" : " SchedNodeList=" + job.plannedNodes);
    addIfSet("BatchHost", job.batchHost);
    lines << jobSizeLines(job, isDetailed) << pairs({{"Features", textOr(spec.constraint)}, {"DelayBoot", "00:00:00"}});
    addIfSet("Prefer", spec.preferred);
    addIfSet("Reservation", spec.reservation);
    lines << pairs({{"OverSubscribe", oversubscribeText(size)},
                    {"Contiguous", size.contiguous},
                    {"Licenses", textOr(spec.licences)},
                    {"Network", "(null)"}})
          << "Command=" + textOr(spec.command) << "WorkDir=" + spec.workDir;
    addIfSet("Comment", spec.comment, " ");
    if (job.isBatch)
        lines << "StdErr=" + streamPath(job, Stream::Error) << "StdIn=" + streamPath(job, Stream::Input)
              << "StdOut=" + streamPath(job, Stream::Output);
    addIfSet("CpusPerTres", cpusPerGpuText(size));
    addIfSet("MemPerTres", memoryPerGpuText(size));
    addIfSet("TresPerJob", gresRequestText(size.gresPerJob));
    addIfSet("TresPerNode", gresRequestText(size.gresPerNode));
    addIfSet("TresPerSocket", gresRequestText(size.gresPerSocket));
    addIfSet("TresPerTask", tresPerTaskText(size));
    if (!spec.mailTypes.isEmpty())
        lines << pairs({{"MailUser", spec.mailUser.isEmpty() ? job.user.name : spec.mailUser},
                        {"MailType", spec.mailTypes.join(u',')}});
    return lines << QString();
}

QStringList describeStep(const Job &job, const Step &step)
{
    return {pairs({{"StepId", stepId(job, step)}, {"UserId", job.user.uid}, {"StartTime", shownTime(step.start)}}),
            pairs({{"State", stateName(step.state)}, {"Partition", job.spec.partition}, {"NodeList", step.nodeList}}),
            pairs({{"Nodes", step.allocated.nodes},
                   {"CPUs", step.allocated.cpus},
                   {"Tasks", step.tasks},
                   {"Name", step.name}}),
            "TRES=" + textOr(formatTres(step.allocated))};
}

QStringList describeNode(const Node &node, const Snapshot &snapshot, bool isDetailed)
{
    const QString features = textOr(node.features.join(u','));
    const int usableCpus = node.cpus - node.reservedCpus;
    Tres allocated{.cpus = node.allocatedCpus, .memory = node.allocatedMemory};
    for (const GresShare &share : node.allocatedGres)
        allocated.gres << share.gres;
    const Tres configured{.cpus = usableCpus, .memory = node.memory, .billing = usableCpus, .gres = node.gres};

    QStringList lines{pairs({{"NodeName", node.name}, {"CoresPerSocket", node.coresPerSocket}}) + u' ',
                      pairs({{"CPUAlloc", node.allocatedCpus},
                             {"CPUEfctv", usableCpus},
                             {"CPUTot", node.cpus},
                             {"CPULoad", fixedPoint(node.load.value_or(0), 2)}}),
                      "AvailableFeatures=" + features, "ActiveFeatures=" + features,
                      "Gres=" + textOr(formatGres(node.gres))};
    if (isDetailed)
        lines << "GresDrain=N/A";
    if (isDetailed && !node.gres.isEmpty())
        lines << "GresUsed=" + gresUsedText(node);
    lines << pairs({{"NodeAddr", node.name}, {"NodeHostName", node.name}, {"Version", followedSlurmRelease}})
          << pairs({{"RealMemory", node.memory.count},
                    {"AllocMem", node.allocatedMemory.count},
                    {"FreeMem", node.freeMemory ? Cell(node.freeMemory->count) : "N/A"},
                    {"Sockets", node.sockets},
                    {"Boards", 1}});
    if (node.reservedCpus > 0)
        lines << pairs({{"CoreSpecCount", node.reservedCpus / node.threadsPerCore}});
    if (node.reservedMemory.count > 0)
        lines << pairs({{"MemSpecLimit", node.reservedMemory.count}});
    lines << pairs({{"State", node.status.complete()},
                    {"ThreadsPerCore", node.threadsPerCore},
                    {"TmpDisk", node.tmpDisk.count},
                    {"Weight", node.weight},
                    {"Owner", "N/A"},
                    {"MCS_label", "N/A"}})
          << "Partitions=" + node.partitions.join(u',') + u' '
          << pairs(
                 {{"BootTime", timeCell(node.bootTime, "None")}, {"SlurmdStartTime", timeCell(node.bootTime, "None")}})
          << pairs({{"LastBusyTime", timeCell(node.lastBusy, "Unknown")}, {"ResumeAfterTime", "None"}})
          << "CfgTRES=" + trackedTresText(configured) << "AllocTRES=" + trackedTresText(allocated)
          << "CurrentWatts=0 AveWatts=0" << QString();
    if (!node.reason.isEmpty())
        lines << "Reason=" + node.reason + " [" + node.reasonUser + u'@' + timeCell(node.reasonTime, "Unknown").text +
                     u']';
    if (!node.comment.isEmpty())
        lines << "Comment=" + node.comment;
    for (const Row<Reservation> &reservation : snapshot.reservations) {
        if (reservation->isActive(wallClock()) &&
            expandHostList(reservation->nodeList).value_or(QStringList()).contains(node.name))
            lines << "ReservationName=" + reservation->name;
    }
    return lines;
}

QStringList describePartition(const Partition &partition, const ClusterInfo &cluster)
{
    const Partition &p = partition;
    QStringList lines{"PartitionName=" + p.name,
                      QStringList{accessText("Groups", p.allowGroups, {}),
                                  accessText("Accounts", p.allowAccounts, p.denyAccounts),
                                  accessText("Qos", p.allowQos, p.denyQos)}
                          .join(u' '),
                      pairs({{"AllocNodes", "ALL"}, {"Default", yesOrNo(p.isDefault)}, {"QoS", textOr(p.qos, "N/A")}}),
                      pairs({{"DefaultTime", p.defaultTime ? paddedLimit(*p.defaultTime) : "NONE"},
                             {"DisableRootJobs", "NO"},
                             {"ExclusiveUser", "NO"},
                             {"ExclusiveTopo", "NO"},
                             {"GraceTime", p.graceTime.count()},
                             {"Hidden", yesOrNo(p.isHidden)}}),
                      pairs({{"MaxNodes", countOr(p.maxNodes, "UNLIMITED")},
                             {"MaxTime", paddedLimit(p.maxTime)},
                             {"MinNodes", p.minNodes},
                             {"LLN", yesOrNo(p.leastLoadedFirst)},
                             {"MaxCPUsPerNode", countOr(p.maxCpusPerNode, "UNLIMITED")},
                             {"MaxCPUsPerSocket", "UNLIMITED"}}),
                      "Nodes=" + textOr(p.nodeList),
                      pairs({{"PriorityJobFactor", p.priorityJobFactor},
                             {"PriorityTier", p.priorityTier},
                             {"RootOnly", yesOrNo(p.rootOnly)},
                             {"ReqResv", "NO"},
                             {"OverSubscribe", p.oversubscribe}}),
                      pairs({{"OverTimeLimit", "NONE"}, {"PreemptMode", preemptModeText(p, cluster)}}),
                      pairs({{"State", nameIn<PartitionState>(partitionStateNames, p.state).full.toString()},
                             {"TotalCPUs", p.total.cpus},
                             {"TotalNodes", p.total.nodes},
                             {"SelectTypeParameters", "NONE"}}),
                      "JobDefaults=(null)",
                      memoryLimitText("DefMemPer", p.defaultMemory) + u' ' + memoryLimitText("MaxMemPer", p.maxMemory),
                      "TRES=" + trackedTresText(p.total)};
    if (!p.billingWeights.isEmpty())
        lines << "TRESBillingWeights=" + p.billingWeights;
    return lines << "ResumeTimeout=GLOBAL SuspendTimeout=GLOBAL SuspendTime=GLOBAL PowerDownOnIdle=NO";
}

QStringList describeReservation(const Reservation &reservation)
{
    const Reservation &r = reservation;
    return {pairs({{"ReservationName", r.name},
                   {"StartTime", shownTime(r.start)},
                   {"EndTime", shownTime(r.end)},
                   {"Duration", formatPaddedDuration(r.end - r.start)}}),
            pairs({{"Nodes", textOr(r.nodeList)},
                   {"NodeCnt", hostCount(r.nodeList)},
                   {"CoreCnt", r.cores},
                   {"Features", "(null)"},
                   {"PartitionName", textOr(r.partition)},
                   {"Flags", r.flags.join(u',')}}),
            "TRES=" + formatTres({.cpus = r.total.cpus}),
            pairs({{"Users", textOr(r.users.join(u','))},
                   {"Groups", "(null)"},
                   {"Accounts", textOr(r.accounts.join(u','))},
                   {"Licenses", "(null)"},
                   {"State", r.isActive(wallClock()) ? "ACTIVE" : "INACTIVE"},
                   {"BurstBuffer", "(null)"}}),
            "MaxStartDelay=(null)"};
}

QStringList describeLicence(const Licence &licence)
{
    return {"LicenseName=" + licence.name, u' ' + pairs({{"Total", licence.total},
                                                         {"Used", licence.used},
                                                         {"Free", licence.total - licence.used},
                                                         {"Reserved", 0},
                                                         {"Remote", "no"}})};
}

} // namespace jobdeck
