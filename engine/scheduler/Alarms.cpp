#include "Lifecycle.h"

namespace jobdeck {
namespace {

struct Reminder {
    Time due;
    QString mailEvent; // empty for --signal
};

std::vector<Reminder> remindersOf(const Job &job)
{
    std::vector<Reminder> reminders;
    if (job.simulatedRunTime || job.spec.timeLimit->isUnlimited())
        return reminders;
    if (job.spec.warningSignal)
        reminders.push_back({std::max(*job.end - job.spec.warningSignal->beforeEnd, *job.start + Seconds(1))});
    for (const int percent : {50, 80, 90}) {
        const QString event = "TIME_LIMIT_" + QString::number(percent);
        if (job.spec.mailTypes.contains(event))
            reminders.push_back({*job.end - Seconds(job.spec.timeLimit->minutes) * (100 - percent) / 100, event});
    }
    return reminders;
}

Time simulatedEnd(const Job &job)
{
    return *job.start + job.suspendedFor + *job.simulatedRunTime;
}

// A failed task decides what depends on its array, so it stays until the whole array is over.
void purgeIfDue(State &state, const Job &job)
{
    const auto family = state.families.find(familyOf(job));
    const bool isNeeded = family != state.families.end() && family->second.unfinished > 0 &&
                          (job.het || job.state != JobState::Completed);
    if (isNeeded)
        state.jobAlarms.emplace(state.now + std::max(state.policy.minJobAge, Seconds(60)), job.number);
    else if (*job.end + state.policy.minJobAge <= state.now && state.toReview.empty())
        state.remove(job.number);
    else
        state.jobAlarms.emplace(std::max(*job.end + state.policy.minJobAge, state.now + Seconds(1)), job.number);
}

void ringForRunningJob(State &state, JobEntry &entry, Time since)
{
    const Job &job = entry.job;
    for (const Reminder &reminder : remindersOf(job)) {
        if (reminder.due <= since || reminder.due > state.now)
            continue;
        if (!reminder.mailEvent.isEmpty()) {
            sendMail(state, job, reminder.mailEvent);
            continue;
        }
        const WarningSignal &warning = *job.spec.warningSignal;
        const auto reach = warning.batchShellOnly ? SignalJobs::Reach::BatchShell : SignalJobs::Reach::Steps;
        state.cause(job, {.kind = Effect::Kind::Signal, .signal = warning.number, .reach = reach});
    }
    if (job.simulatedRunTime && simulatedEnd(job) <= std::min(state.now, *job.end))
        endJob(state, entry, {.time = simulatedEnd(job)});
    else if (job.preemptAt && *job.preemptAt <= state.now)
        stopJob(state, entry, JobState::Preempted);
    else if (*job.end <= state.now &&
             (job.simulatedRunTime || !job.isBatch)) // a script's supervisor keeps its own time
        stopJob(state, entry, JobState::Timeout);
}

QString mailSubject(const Job &job, const QString &event, Time now)
{
    const QString task = job.array ? QString(" Array Task Job_id=%1 (%2)").arg(job.id(), toString(job.number))
                                   : " Job_id=" + toString(job.number);
    const bool isSummary = job.array && !job.spec.mailTypes.contains("ARRAY_TASKS");
    const QString summary = QString(" Array Summary Job_id=%1_* (%1)").arg(toString(familyOf(job)));
    const QString subject = "Slurm" + (isSummary ? summary : task) + " Name=" + job.spec.name;
    const QString runTime = ", Run time " + formatPaddedDuration(job.runTime(now));
    if (event == "BEGIN")
        return subject + " Began, Queued time " + formatPaddedDuration(std::max(*job.start - job.submit, Seconds()));
    if (event == "REQUEUE")
        return subject + " Requeued" + runTime;
    if (event == "INVALID_DEPEND")
        return subject + " Invalid dependency";
    if (event.startsWith("TIME_LIMIT_"))
        return subject + " Reached " + event.right(2) + "% of time limit" + runTime;
    if (event == "TIME_LIMIT")
        return subject + " Reached time limit" + runTime;
    const QString ending = subject + (event == "FAIL" ? " Failed" : " Ended");
    return isSummary ? ending
                     : ending + runTime + ", " + stateName(job.state) + ", ExitCode " + QString::number(job.exit.code);
}

} // namespace

void setAlarms(State &state, const Job &job)
{
    const auto set = [&](Time due) { state.jobAlarms.emplace(due, job.number); };
    if (isFinished(job.state))
        set(*job.end + state.policy.minJobAge);
    if (job.state != JobState::Running)
        return;
    if (job.simulatedRunTime || !job.isBatch)
        set(job.simulatedRunTime ? std::min(*job.end, simulatedEnd(job)) : *job.end);
    if (job.preemptAt)
        set(*job.preemptAt);
    for (const Reminder &reminder : remindersOf(job))
        set(reminder.due);
}

void ringJobAlarm(State &state, JobEntry &entry)
{
    const Job &job = entry.job;
    const Time since = std::exchange(entry.lastAlarm, state.now);
    if (isFinished(job.state))
        purgeIfDue(state, job);
    else if (job.state == JobState::Running)
        ringForRunningJob(state, entry, since);
    else if (isWaiting(job.state) && job.spec.deadline && state.now + shortestLimit(job).minutes > *job.spec.deadline)
        stopJob(state, entry, JobState::Deadline);
    else
        state.toReview.insert(job.number);
}

// END stands for any ending; which mail that is depends on how the job went and what it asked for.
void sendMail(State &state, const Job &job, const QString &event)
{
    const QStringList &wanted = job.spec.mailTypes;
    if (wanted.isEmpty())
        return;
    bool hasFailed = job.state != JobState::Completed;
    if (job.array && !wanted.contains("ARRAY_TASKS")) {
        const Family &family = state.families.at(job.array->array);
        const auto indices = ArrayTasks::parse(job.spec.array)->indices;
        if (event == "END" ? family.unfinished > 0 : event == "BEGIN" && job.array->task != indices.first())
            return;
        hasFailed = family.failed > 0;
    }
    QString sent = event;
    if (event == "END" && job.state == JobState::Timeout && wanted.contains("TIME_LIMIT"))
        sent = "TIME_LIMIT";
    else if (event == "END" && hasFailed && wanted.contains("FAIL") &&
             (job.state != JobState::Cancelled || !wanted.contains("END")))
        sent = "FAIL";
    if (wanted.contains(sent))
        state.cause(job, {.kind = Effect::Kind::Mail, .subject = mailSubject(job, sent, state.now)});
}

} // namespace jobdeck
