#include "Admission.h"
#include "Eligibility.h"
#include "JobControl.h"
#include "Lifecycle.h"
#include "Priority.h"
#include "SettingValues.h"

namespace jobdeck {
namespace {

// 30, or with a sign, as TimeLimit+=30 or TimeLimit=+30, that much more or less.
bool readNewTimeLimit(const Setting &setting, std::optional<TimeLimit> &limit)
{
    const bool isSigned = setting.value.startsWith(u'+') || (setting.value.startsWith(u'-') && setting.value != "-1");
    const QChar sign = isSigned ? setting.value.front() : setting.key.back();
    const auto given = parseTimeLimit(QStringView(setting.value).mid(isSigned ? 1 : 0));
    if (!given || (sign == u'-' && *given >= *limit))
        return false;
    if (sign != u'+' && sign != u'-')
        limit = given->minutes.count() == 0 ? TimeLimit::unlimited() : given;
    else if (!limit->isUnlimited())
        limit = std::min(TimeLimit{limit->minutes + (sign == u'+' ? given->minutes : -given->minutes)},
                         TimeLimit::unlimited());
    return true;
}

SettingReader readAnyTimeSetting(Job &job, const Setting &setting)
{
    JobSpec &spec = job.spec;
    const auto limit = [&](const QString &) { return readNewTimeLimit(setting, spec.timeLimit); };
    const auto requeue = [&](const QString &text) { return readValue(text, spec.requeue.emplace()); };
    const auto mailTypes = [&](const QString &text) {
        spec.mailTypes = text.toUpper().replace("ALL", "INVALID_DEPEND,BEGIN,END,FAIL,REQUEUE,STAGE_OUT").split(u',');
        spec.mailTypes.removeAll("NONE");
        return true;
    };
    const auto nice = [&](const QString &text) {
        bool isNumber = true;
        spec.nice = text.isEmpty() ? 100 : text.toInt(&isNumber);
        return isNumber;
    };
    const auto priority = [&](const QString &text) { return readValue(text, job.fixedPriority.emplace()); };
    const auto throttle = [&](const QString &text) {
        int count = 0;
        if (!job.array || !readValue(text, count))
            return false;
        job.array->waiting.throttle = count > 0 ? std::optional(count) : std::nullopt;
        return true;
    };
    SettingReader read(setting);
    read(u"TimeLimit", limit)(u"TimeLimit+", limit)(u"TimeLimit-", limit)(u"Name", spec.name)(u"JobName", spec.name);
    read(u"Comment", spec.comment)(u"Requeue", requeue)(u"MailUser", spec.mailUser)(u"MailType", mailTypes);
    read(u"Nice", nice)(u"Priority", priority)(u"ArrayTaskThrottle", throttle);
    return read;
}

SettingReader readWaitingSetting(JobSpec &spec, const Setting &setting, Time now)
{
    JobSize &size = spec.size;
    const auto time = [&](std::optional<Time> &into) {
        return [&](const QString &text) { return (into = parseTime(text, now)).has_value(); };
    };
    const auto count = [](std::optional<int> &into) {
        return [&](const QString &text) { return readValue(text, into) && into.value_or(1) > 0; };
    };
    const auto memory = [&](MemoryRequest::Per per) {
        return [&, per](const QString &text) {
            return readValue(text, size.memory.emplace(MemoryRequest{{}, per}).amount);
        };
    };
    const auto nodes = [&](const QString &text) {
        return count(size.minNodes)(text.section(u'-', 0, 0)) && count(size.maxNodes)(text.section(u'-', -1)) &&
               size.minNodes <= size.maxNodes;
    };
    const auto gres = [&](const QString &text) {
        const auto list = parseGres(text);
        size.gresPerNode = list.value_or(GresList());
        return list.has_value();
    };
    SettingReader read(setting);
    read(u"Partition", spec.partition)(u"Account", spec.account)(u"QOS", spec.qos)(u"Dependency", spec.dependency);
    read(u"Reservation", spec.reservation)(u"ReservationName", spec.reservation)(u"Licenses", spec.licences);
    read(u"StartTime", time(spec.begin))(u"EligibleTime", time(spec.begin))(u"Deadline", time(spec.deadline));
    read(u"TimeMin", spec.minTime)(u"Features", spec.constraint)(u"Prefer", spec.preferred);
    read(u"ReqNodeList", spec.requiredNodes)(u"NodeList", spec.requiredNodes)(u"ExcNodeList", spec.excludedNodes);
    read(u"NumNodes", nodes)(u"NumTasks", count(size.tasks))(u"NumCPUs", count(size.tasks));
    read(u"CPUsPerTask", count(size.cpusPerTask))(u"TasksPerNode", count(size.tasksPerNode));
    read(u"MinCPUsNode", count(size.minCpusPerNode))(u"Gres", gres)(u"TresPerNode", gres);
    read(u"MinMemoryNode", memory(MemoryRequest::Per::Node))(u"MinMemoryCPU", memory(MemoryRequest::Per::Cpu));
    read(u"MinTmpDiskNode", size.tmpDisk)(u"Contiguous", size.contiguous)(u"WorkDir", spec.workDir);
    read(u"StdOut", spec.output)(u"StdErr", spec.error)(u"StdIn", spec.input);
    return read;
}

Result<> updateJob(State &state, JobEntry &entry, const Settings &settings)
{
    if (isFinished(entry.job.state) || entry.job.state == JobState::Completing)
        return refusal("Job has already finished");
    Job next = entry.job;
    const bool isQueued = isWaiting(next.state);
    for (const Setting &setting : settings) {
        const SettingReader anyTime = readAnyTimeSetting(next, setting);
        const SettingReader read = anyTime.isKnown() ? anyTime : readWaitingSetting(next.spec, setting, state.now);
        if (auto result = read.result(); !result)
            return result;
        if (!anyTime.isKnown() && !isQueued)
            return refusal("Job is no longer pending execution");
        if (auto settled = setting.is(u"Dependency") ? settleDependency(state, next) : Result<>(); !settled)
            return settled;
    }
    if (auto settled = isQueued ? settleSpec(state, next) : Result<>(); !settled)
        return settled;
    if (next.priority > 0 || next.fixedPriority != entry.job.fixedPriority)
        setPriority(state, next);
    if (next.fixedPriority == 0U)
        next.reason = "JobHeldAdmin";
    if (!isQueued)
        next.end = limitEnd(next, *next.start + next.suspendedFor);
    const bool hasNewEnd = next.state == JobState::Running && next.end != entry.job.end;
    state.change(entry, [&](Job &job) { job = next; });
    if (hasNewEnd) {
        state.cause(entry.job, {Effect::Kind::MoveEnd});
        setAlarms(state, entry.job);
    }
    state.toReview.insert(next.number);
    state.needsPass = true;
    return {};
}

} // namespace

JobFailures updateJobs(State &state, const UpdateJobs &request)
{
    return forEachNamedJob(state, request.jobs,
                           [&](JobEntry &entry, const JobRef &) { return updateJob(state, entry, request.settings); });
}

} // namespace jobdeck
