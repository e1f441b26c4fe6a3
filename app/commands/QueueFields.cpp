#include "QueueFields.h"

#include "JobText.h"

namespace jobdeck {
namespace {

using Queued = const QueueLine &;

Cell durationCell(Seconds duration)
{
    Cell cell(formatDuration(duration), duration.count());
    cell.overflows = true;
    return cell;
}

Cell timeLimitCell(const Job &job, Seconds used)
{
    const TimeLimit limit = job.spec.timeLimit.value_or(TimeLimit::unlimited());
    if (limit.isUnlimited())
        return {"UNLIMITED", Seconds(limit.minutes).count()};
    return used > limit.minutes ? Cell("INVALID", -1) : durationCell(limit.minutes - used);
}

Cell jobIdCell(const Job &job)
{
    const JobKey key = job.key();
    return {job.id(),
            qint64(key.shownNumber) << 24 | std::min<quint32>(job.het ? job.het->offset : key.task, 0xffffff)};
}

QString nodesOrReason(const Job &job)
{
    using enum JobState;
    const bool showsReason = isWaiting(job.state) || job.state == Failed || job.state == Timeout ||
                             job.state == OutOfMemory || job.state == Deadline;
    return showsReason ? u'(' + textOr(job.reason, "None") + u')' : job.nodeList;
}

QString nodeShapeText(const JobSize &size)
{
    return countOr(size.socketsPerNode, "*").text + u':' + countOr(size.coresPerSocket, "*").text + u':' +
           countOr(size.threadsPerCore, "*").text;
}

Cell minMemoryCell(Queued l)
{
    const auto &memory = l.job.spec.size.memory;
    const Mebibytes amount = memory && memory->per != MemoryRequest::Per::Gpu ? memory->amount : Mebibytes{};
    return {l.sizes.ofMemory(amount), amount.count};
}

constexpr Field<QueueLine> jobFieldTable[] = {
    {{"Account", 'a', "ACCOUNT"}, [](Queued l) -> Cell { return textOr(l.job.spec.account); }},
    {{"AccrueTime", 0, "ACCRUE_TIME"}, [](Queued l) -> Cell { return timeCell(l.job.eligible, "N/A"); }},
    {{"AllocNodes", 0, "ALLOC_NODES"}, [](Queued l) -> Cell { return textOr(l.job.spec.submitHost); }},
    {{"ArrayJobID", 'F', "ARRAY_JOB_ID"},
     [](Queued l) -> Cell { return quint32(l.job.array ? l.job.array->array : l.job.number); }},
    {{"ArrayTaskID", 'K', "ARRAY_TASK_ID"}, [](Queued l) -> Cell { return arrayTaskText(l.job); }},
    {{"BatchFlag", 0, "BATCH_FLAG"}, [](Queued l) -> Cell { return l.job.isBatch; }},
    {{"BatchHost", 'B', "EXEC_HOST"}, [](Queued l) -> Cell { return textOr(l.job.batchHost, "n/a"); }},
    {{"Cluster", 0, "CLUSTER"}, [](Queued l) -> Cell { return l.snapshot.info.name; }},
    {{"Command", 'o', "COMMAND"}, [](Queued l) -> Cell { return textOr(l.job.spec.command); }},
    {{"Comment", 'k', "COMMENT"}, [](Queued l) -> Cell { return textOr(l.job.spec.comment); }},
    {{"Contiguous", 'O', "CONTIGUOUS"}, [](Queued l) -> Cell { return l.job.spec.size.contiguous; }},
    {{"Cores", 'I', "CORES_PER_SOCKET"}, [](Queued l) -> Cell { return countOr(l.job.spec.size.coresPerSocket, "*"); }},
    {{"CoreSpec", 'X', "CORE_SPEC"}, [](Queued) -> Cell { return "N/A"; }},
    {{"cpus-per-task", 0, "CPUS_PER_TASK"}, [](Queued l) -> Cell { return l.job.spec.size.cpusPerTask.value_or(1); }},
    {{"cpus-per-tres", 0, "CPUS_PER_TRES"},
     [](Queued l) -> Cell { return textOr(cpusPerGpuText(l.job.spec.size), "N/A"); }},
    {{"Deadline", 0, "DEADLINE"}, [](Queued l) -> Cell { return timeCell(l.job.spec.deadline, "N/A"); }},
    {{"Dependency", 'E', "DEPENDENCY"}, [](Queued l) -> Cell { return textOr(l.job.spec.dependency); }},
    {{"EligibleTime", 0, "ELIGIBLE_TIME"}, [](Queued l) -> Cell { return timeCell(l.job.eligible, "N/A"); }},
    {{"EndTime", 'e', "END_TIME"}, [](Queued l) -> Cell { return timeCell(l.job.end, l.job.start ? "NONE" : "N/A"); }},
    {{"ExcNodes", 'x', "EXC_NODES"}, [](Queued l) -> Cell { return l.job.spec.excludedNodes; }},
    {{"exit_code", 0, "EXIT_CODE"}, [](Queued l) -> Cell { return l.job.exit.toString(); }},
    {{"Feature", 'f', "FEATURES"}, [](Queued l) -> Cell { return textOr(l.job.spec.constraint); }},
    {{"Gres", 0, "TRES_PER_NODE"},
     [](Queued l) -> Cell { return textOr(gresRequestText(l.job.spec.size.gresPerNode), "N/A"); }},
    {{"GroupID", 'G', "GROUP"}, [](Queued l) -> Cell { return l.job.user.gid; }},
    {{"GroupName", 'g', "GROUP"}, [](Queued l) -> Cell { return l.job.user.group; }},
    {{"HetJobID", 0, "HET_JOB_ID"}, [](Queued l) -> Cell { return l.job.het ? toString(l.job.het->leader) : "N/A"; }},
    {{"HetJobIDSet", 0, "HET_JOB_ID_SET"},
     [](Queued l) -> Cell { return l.job.het ? hetJobIdSet(l.job, l.snapshot.jobs.rows()) : "N/A"; }},
    {{"HetJobOffset", 0, "HET_JOB_OFFSET"},
     [](Queued l) -> Cell { return l.job.het ? Cell(l.job.het->offset) : "N/A"; }},
    {{"JobArrayID", 'i', "JOBID"}, [](Queued l) -> Cell { return jobIdCell(l.job); }},
    {{"JobID", 'A', "JOBID"}, [](Queued l) -> Cell { return quint32(l.job.number); }},
    {{"Licenses", 'W', "LICENSES"}, [](Queued l) -> Cell { return textOr(l.job.spec.licences); }},
    {{"MaxCPUs", 0, "MAX_CPUS"}, [](Queued l) -> Cell { return l.job.resources().cpus; }},
    {{"MaxNodes", 0, "MAX_NODES"},
     [](Queued l) -> Cell { return l.job.spec.size.maxNodes.value_or(l.job.resources().nodes); }},
    {{"mem-per-tres", 0, "MEM_PER_TRES"},
     [](Queued l) -> Cell { return textOr(memoryPerGpuText(l.job.spec.size), "N/A"); }},
    {{"MinCpus", 'c', "MIN_CPUS"}, [](Queued l) -> Cell { return minCpusPerNode(l.job.spec.size); }},
    {{"MinMemory", 'm', "MIN_MEMORY"}, [](Queued l) -> Cell { return minMemoryCell(l); }},
    {{"MinTime", 0, "TIME_MIN"},
     [](Queued l) -> Cell { return durationCell(l.job.spec.minTime ? l.job.spec.minTime->minutes : Minutes()); }},
    {{"MinTmpDisk", 'd', "MIN_TMP_DISK"}, [](Queued l) -> Cell { return l.sizes.ofMemory(l.job.spec.size.tmpDisk); }},
    {{"Name", 'j', "NAME"}, [](Queued l) -> Cell { return l.job.spec.name; }},
    {{"Nice", 'y', "NICE"}, [](Queued l) -> Cell { return l.job.spec.nice; }},
    {{"NodeList", 'N', "NODELIST"}, [](Queued l) -> Cell { return l.job.nodeList; }},
    {{"NTPerCore", 0, "NTASKS_PER_CORE"},
     [](Queued l) -> Cell { return countOr(l.job.spec.size.tasksPerCore, "N/A"); }},
    {{"NTPerNode", 0, "NTASKS_PER_NODE"}, [](Queued l) -> Cell { return l.job.spec.size.tasksPerNode.value_or(0); }},
    {{"NTPerSocket", 0, "NTASKS_PER_SOCKET"},
     [](Queued l) -> Cell { return countOr(l.job.spec.size.tasksPerSocket, "N/A"); }},
    {{"NumCPUs", 'C', "CPUS"}, [](Queued l) -> Cell { return l.job.resources().cpus; }},
    {{"NumNodes", 'D', "NODES"}, [](Queued l) -> Cell { return l.job.resources().nodes; }},
    {{"NumTasks", 0, "TASKS"}, [](Queued l) -> Cell { return shownTaskCount(l.job); }},
    {{"OverSubscribe", 'h', "OVER_SUBSCRIBE"}, [](Queued l) -> Cell { return oversubscribeText(l.job.spec.size); }},
    {{"Partition", 'P', "PARTITION"}, [](Queued l) -> Cell { return l.job.spec.partition; }},
    {{"PendingTime", 0, "PENDING_TIME"},
     [](Queued l) -> Cell {
         return ((isWaiting(l.job.state) ? l.now : l.job.start.value_or(l.now)) - l.job.submit).count();
     }},
    {{"PreemptTime", 0, "PREEMPT_TIME"}, [](Queued l) -> Cell { return timeCell(l.job.preemptAt, "N/A"); }},
    {{"Prefer", 0, "PREFER"}, [](Queued l) -> Cell { return textOr(l.job.spec.preferred); }},
    {{"Priority", 'p', "PRIORITY"},
     [](Queued l) -> Cell { return {fixedPoint(l.job.priority / 4294967295.0, 14), l.job.priority}; }},
    {{"PriorityLong", 'Q', "PRIORITY"}, [](Queued l) -> Cell { return l.job.priority; }},
    {{"QOS", 'q', "QOS"}, [](Queued l) -> Cell { return textOr(l.job.spec.qos); }},
    {{"Reason", 'r', "REASON"}, [](Queued l) -> Cell { return textOr(l.job.reason, "None"); }},
    {{"ReasonList", 'R', "NODELIST(REASON)"}, [](Queued l) -> Cell { return nodesOrReason(l.job); }},
    {{"ReqNodes", 'n', "REQ_NODES"}, [](Queued l) -> Cell { return l.job.spec.requiredNodes; }},
    {{"Requeue", 0, "REQUEUE"}, [](Queued l) -> Cell { return l.job.spec.requeue.value_or(false); }},
    {{"Reservation", 'v', "RESERVATION"}, [](Queued l) -> Cell { return textOr(l.job.spec.reservation); }},
    {{"RestartCnt", 0, "RESTART_COUNT"}, [](Queued l) -> Cell { return l.job.restarts; }},
    {{"SchedNodes", 'Y', "SCHEDNODES"}, [](Queued l) -> Cell { return textOr(l.job.plannedNodes); }},
    {{"SCT", 'z', "S:C:T"}, [](Queued l) -> Cell { return nodeShapeText(l.job.spec.size); }},
    {{"Sockets", 'H', "SOCKETS_PER_NODE"},
     [](Queued l) -> Cell { return countOr(l.job.spec.size.socketsPerNode, "*"); }},
    {{"StartTime", 'S', "START_TIME"}, [](Queued l) -> Cell { return timeCell(l.job.start, "N/A"); }},
    {{"State", 'T', "STATE"}, [](Queued l) -> Cell { return stateName(l.job.state); }},
    {{"StateCompact", 't', "ST"}, [](Queued l) -> Cell { return stateCode(l.job.state); }},
    {{"STDERR"}, [](Queued l) -> Cell { return textOr(absoluteStreamPattern(l.job, l.job.spec.error)); }},
    {{"STDIN"}, [](Queued l) -> Cell { return textOr(absoluteStreamPattern(l.job, l.job.spec.input), "/dev/null"); }},
    {{"STDOUT"}, [](Queued l) -> Cell { return outputPattern(l.job); }},
    {{"SubmitTime", 'V', "SUBMIT_TIME"}, [](Queued l) -> Cell { return timeCell(l.job.submit, "N/A"); }},
    {{"Threads", 'J', "THREADS_PER_CORE"},
     [](Queued l) -> Cell { return countOr(l.job.spec.size.threadsPerCore, "*"); }},
    {{"TimeLeft", 'L', "TIME_LEFT"}, [](Queued l) -> Cell { return timeLimitCell(l.job, l.job.runTime(l.now)); }},
    {{"TimeLimit", 'l', "TIME_LIMIT"}, [](Queued l) -> Cell { return timeLimitCell(l.job, {}); }},
    {{"TimeUsed", 'M', "TIME"}, [](Queued l) -> Cell { return durationCell(l.job.runTime(l.now)); }},
    {{"tres", 0, "TRES_ALLOC"}, [](Queued l) -> Cell { return trackedTresText(l.job.resources()); }},
    {{"tres-alloc", 0, "TRES_ALLOC"}, [](Queued l) -> Cell { return trackedTresText(l.job.resources()); }},
    {{"tres-per-job", 0, "TRES_PER_JOB"},
     [](Queued l) -> Cell { return textOr(gresRequestText(l.job.spec.size.gresPerJob), "N/A"); }},
    {{"tres-per-node", 'b', "TRES_PER_NODE"},
     [](Queued l) -> Cell { return textOr(gresRequestText(l.job.spec.size.gresPerNode), "N/A"); }},
    {{"tres-per-socket", 0, "TRES_PER_SOCKET"},
     [](Queued l) -> Cell { return textOr(gresRequestText(l.job.spec.size.gresPerSocket), "N/A"); }},
    {{"tres-per-task", 0, "TRES_PER_TASK"},
     [](Queued l) -> Cell { return textOr(tresPerTaskText(l.job.spec.size), "N/A"); }},
    {{"UserID", 'U', "UID"}, [](Queued l) -> Cell { return l.job.user.uid; }},
    {{"UserName", 'u', "USER"}, [](Queued l) -> Cell { return l.job.user.name; }},
    {{"WCKey", 'w', "WCKEY"}, [](Queued) -> Cell { return "(null)"; }},
    {{"WorkDir", 'Z', "WORK_DIR"}, [](Queued l) -> Cell { return l.job.spec.workDir; }},
};

constexpr Field<QueueLine> stepFieldTable[] = {
    {{"NodeList", 'N', "NODELIST"}, [](Queued l) -> Cell { return l.step->nodeList; }},
    {{"NumCPUs", 0, "CPUS"}, [](Queued l) -> Cell { return l.step->allocated.cpus; }},
    {{"NumTasks", 'A', "TASKS"}, [](Queued l) -> Cell { return l.step->tasks; }},
    {{"Partition", 'P', "PARTITION"}, [](Queued l) -> Cell { return l.job.spec.partition; }},
    {{"StartTime", 'S', "START_TIME"}, [](Queued l) -> Cell { return timeCell(l.step->start, "N/A"); }},
    {{"StepID", 'i', "STEPID"}, [](Queued l) -> Cell { return stepId(l.job, *l.step); }},
    {{"StepName", 'j', "NAME"}, [](Queued l) -> Cell { return l.step->name; }},
    {{"StepState", 0, "STATE"}, [](Queued l) -> Cell { return stateName(l.step->state); }},
    {{"TimeUsed", 'M', "TIME"}, [](Queued l) -> Cell { return durationCell(l.now - l.step->start); }},
    {{"UserID", 'U', "UID"}, [](Queued l) -> Cell { return l.job.user.uid; }},
    {{"UserName", 'u', "USER"}, [](Queued l) -> Cell { return l.job.user.name; }},
};

} // namespace

std::span<const Field<QueueLine>> queueJobFields()
{
    return jobFieldTable;
}

std::span<const Field<QueueLine>> queueStepFields()
{
    return stepFieldTable;
}

} // namespace jobdeck
