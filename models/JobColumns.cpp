#include "JobColumns.h"

#include "core/Tr.h"

namespace jobdeck {
namespace {

struct StateWords {
    JobState state;
    const char *source;
    Tone tone;
};

constexpr StateWords jobStateWords[] = {
    {JobState::Pending, QT_TRANSLATE_NOOP("jobdeck::Tr", "Pending"), Tone::Waiting},
    {JobState::Running, QT_TRANSLATE_NOOP("jobdeck::Tr", "Running"), Tone::Active},
    {JobState::Suspended, QT_TRANSLATE_NOOP("jobdeck::Tr", "Suspended"), Tone::Warning},
    {JobState::Completed, QT_TRANSLATE_NOOP("jobdeck::Tr", "Completed"), Tone::Good},
    {JobState::Cancelled, QT_TRANSLATE_NOOP("jobdeck::Tr", "Cancelled"), Tone::Neutral},
    {JobState::Failed, QT_TRANSLATE_NOOP("jobdeck::Tr", "Failed"), Tone::Bad},
    {JobState::Timeout, QT_TRANSLATE_NOOP("jobdeck::Tr", "Timeout"), Tone::Bad},
    {JobState::NodeFail, QT_TRANSLATE_NOOP("jobdeck::Tr", "Node failed"), Tone::Bad},
    {JobState::Preempted, QT_TRANSLATE_NOOP("jobdeck::Tr", "Preempted"), Tone::Warning},
    {JobState::BootFail, QT_TRANSLATE_NOOP("jobdeck::Tr", "Boot failed"), Tone::Bad},
    {JobState::Deadline, QT_TRANSLATE_NOOP("jobdeck::Tr", "Deadline"), Tone::Bad},
    {JobState::OutOfMemory, QT_TRANSLATE_NOOP("jobdeck::Tr", "Out of memory"), Tone::Bad},
    {JobState::Completing, QT_TRANSLATE_NOOP("jobdeck::Tr", "Completing"), Tone::Active},
    {JobState::Configuring, QT_TRANSLATE_NOOP("jobdeck::Tr", "Configuring"), Tone::Active},
    {JobState::Requeued, QT_TRANSLATE_NOOP("jobdeck::Tr", "Requeued"), Tone::Neutral},
};

Value countIfAny(qint64 count)
{
    return count > 0 ? Value(count) : Value();
}

Value exitOf(const Job &job)
{
    if (!isFinished(job.state) || job.nodeList.isEmpty())
        return {};
    return job.exit.signal != 0 ? Tr::tr("signal %1").arg(job.exit.signal) : QString::number(job.exit.code);
}

// Slurm gives a job that was cancelled while it waited a start time all the same.
bool hasStarted(const Job &job)
{
    return job.start && !isWaiting(job.state) && !job.nodeList.isEmpty();
}

// As squeue's NODELIST(REASON). Why a cancelled job used to wait no longer matters.
QString placeOrReason(const Job &job)
{
    if (hasStarted(job) || job.reason.isEmpty() || job.state == JobState::Cancelled)
        return job.nodeList;
    return u'(' + job.reason + u')';
}

QString kindOf(const Job &job)
{
    if (job.simulatedRunTime)
        return Tr::tr("Simulated");
    return job.isBatch ? QString() : Tr::tr("Interactive");
}

constexpr Column<Job> jobColumns[] = {
    {{"id", QT_TRANSLATE_NOOP("Column", "ID"), 13, ColumnInfo::Searched | ColumnInfo::KeyOrder},
     [](const Job &job, Time) -> Value { return job.id(); }},
    {{"name", QT_TRANSLATE_NOOP("Column", "Name"), 17, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return job.spec.name; }},
    {{"state", QT_TRANSLATE_NOOP("Column", "State"), 13, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return statusOf(job); }},
    {{"user", QT_TRANSLATE_NOOP("Column", "User"), 10, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return job.user.name; }},
    {{"partition", QT_TRANSLATE_NOOP("Column", "Partition"), 10, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return job.spec.partition; }},
    {{"time", QT_TRANSLATE_NOOP("Column", "Run time"), 12, ColumnInfo::Numeric | ColumnInfo::Ticking},
     [](const Job &job, Time now) -> Value { return hasStarted(job) ? Value(job.runTime(now)) : Value(); }},
    {{"limit", QT_TRANSLATE_NOOP("Column", "Time limit"), 12, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return valueIfSet(job.spec.timeLimit); }},
    {{"nodecount", QT_TRANSLATE_NOOP("Column", "Nodes"), 7, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return countIfAny(job.resources().nodes); }},
    {{"cpus", QT_TRANSLATE_NOOP("Column", "CPUs"), 7, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return countIfAny(job.resources().cpus); }},
    {{"gpus", QT_TRANSLATE_NOOP("Column", "GPUs"), 7, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return countIfAny(job.resources().gpus()); }},
    {{"memory", QT_TRANSLATE_NOOP("Column", "Memory"), 9, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value {
         return job.resources().memory.count > 0 ? Value(job.resources().memory) : Value();
     }},
    {{"exit", QT_TRANSLATE_NOOP("Column", "Exit"), 9, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return exitOf(job); }},
    {{"submitted", QT_TRANSLATE_NOOP("Column", "Submitted"), 19},
     [](const Job &job, Time) -> Value { return job.submit; }},
    {{"expected", QT_TRANSLATE_NOOP("Column", "Expected start"), 19},
     [](const Job &job, Time) -> Value { return isWaiting(job.state) ? valueIfSet(job.start) : Value(); }},
    {{"started", QT_TRANSLATE_NOOP("Column", "Started"), 19},
     [](const Job &job, Time) -> Value { return hasStarted(job) ? Value(*job.start) : Value(); }},
    {{"ended", QT_TRANSLATE_NOOP("Column", "Ended"), 19},
     [](const Job &job, Time) -> Value { return isFinished(job.state) ? valueIfSet(job.end) : Value(); }},
    {{"where", QT_TRANSLATE_NOOP("Column", "Nodes or reason"), 14, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return placeOrReason(job); }},
    {{"kind", QT_TRANSLATE_NOOP("Column", "Kind"), 12, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return kindOf(job); }},
    {{"tasks", QT_TRANSLATE_NOOP("Column", "Waiting tasks"), 13, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return job.array && !job.array->task ? Value(job.jobCount()) : Value(); }},
    {{"account", QT_TRANSLATE_NOOP("Column", "Account"), 11, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return job.spec.account; }},
    {{"qos", QT_TRANSLATE_NOOP("Column", "QOS"), 9, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return job.spec.qos; }},
    {{"priority", QT_TRANSLATE_NOOP("Column", "Priority"), 11, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return isFinished(job.state) ? Value() : Value(qint64(job.priority)); }},
    {{"dependency", QT_TRANSLATE_NOOP("Column", "Dependency"), 20},
     [](const Job &job, Time) -> Value { return job.spec.dependency; }},
    {{"reservation", QT_TRANSLATE_NOOP("Column", "Reservation"), 13},
     [](const Job &job, Time) -> Value { return job.spec.reservation; }},
    {{"constraint", QT_TRANSLATE_NOOP("Column", "Constraint"), 13},
     [](const Job &job, Time) -> Value { return job.spec.constraint; }},
    {{"gres", QT_TRANSLATE_NOOP("Column", "Generic resources"), 18},
     [](const Job &job, Time) -> Value { return formatGres(job.resources().gres); }},
    {{"licences", QT_TRANSLATE_NOOP("Column", "Licences"), 13},
     [](const Job &job, Time) -> Value { return job.spec.licences; }},
    {{"restarts", QT_TRANSLATE_NOOP("Column", "Restarts"), 9, ColumnInfo::Numeric},
     [](const Job &job, Time) -> Value { return countIfAny(job.restarts); }},
    {{"comment", QT_TRANSLATE_NOOP("Column", "Comment"), 20, ColumnInfo::Searched},
     [](const Job &job, Time) -> Value { return job.spec.comment; }},
    {{"folder", QT_TRANSLATE_NOOP("Column", "Working folder"), 28},
     [](const Job &job, Time) -> Value { return job.spec.workDir; }},
    {{"command", QT_TRANSLATE_NOOP("Column", "Script file"), 28},
     [](const Job &job, Time) -> Value { return job.spec.command; }},
};

} // namespace

Status statusOf(const Job &job)
{
    if (job.state == JobState::Pending && job.isHeld())
        return {Tr::tr("Held"), Tone::Warning};
    const auto *words = std::ranges::find(jobStateWords, job.state, &StateWords::state);
    if (words == std::end(jobStateWords))
        return {stateName(job.state), Tone::Warning};
    return {Tr::tr(words->source), words->tone};
}

template <>
std::span<const Column<Job>> columnsOf<Job>()
{
    return jobColumns;
}

} // namespace jobdeck
