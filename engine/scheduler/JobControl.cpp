#include "JobControl.h"

#include "Eligibility.h"
#include "Lifecycle.h"
#include "Priority.h"

#include <csignal>

namespace jobdeck {
namespace {

using JobAction = ControlJobs::Action;

constexpr const char *alreadyDone = "Job/step already completing or completed";
constexpr const char *alreadyFinished = "Job has already finished";
constexpr const char *stillPending = "Job is pending execution";

std::vector<JobNumber> recordsFor(State &state, const JobRef &ref)
{
    std::vector<JobNumber> numbers;
    for (const JobNumber number : state.resolve(ref)) {
        JobEntry &entry = *state.find(number);
        const bool isWaitingTasks = entry.job.array && !entry.job.array->task && isWaiting(entry.job.state);
        if (!ref.tasks || !isWaitingTasks || entry.job.array->waiting.indices == *ref.tasks) {
            numbers.push_back(number);
            continue;
        }
        for (const quint32 task : ref.tasks->values()) {
            if (!entry.job.array->task && entry.job.array->waiting.indices.contains(task))
                numbers.push_back(splitOffTask(state, entry, task).job.number);
        }
    }
    return numbers;
}

Result<> cancelJob(State &state, JobEntry &entry, const User &by)
{
    if (isFinished(entry.job.state))
        return refusal(alreadyDone);
    JobEntry &leader = entry.job.het ? *state.find(entry.job.het->leader) : entry;
    state.change(leader, [&](Job &job) {
        job.cancelledBy = by.uid;
        if (job.state == JobState::Completing && job.outcome != JobState::Timeout) // it must not come back
            job.outcome = JobState::Cancelled;
    });
    stopJob(state, leader, JobState::Cancelled);
    return {};
}

Result<> holdJob(State &state, JobEntry &entry, const QString &reason)
{
    if (isFinished(entry.job.state))
        return refusal(alreadyFinished);
    state.change(entry, [&](Job &job) {
        job.priority = 0;
        job.reason = reason;
    });
    state.toReview.insert(entry.job.number);
    state.needsPass = true;
    return {};
}

Result<> releaseJob(State &state, JobEntry &entry)
{
    if (isFinished(entry.job.state))
        return refusal(alreadyFinished);
    if (entry.job.priority == 0) {
        state.change(entry, [&](Job &job) {
            job.reason.clear();
            job.spec.hold = false;
            job.fixedPriority.reset();
            setPriority(state, job);
        });
        state.toReview.insert(entry.job.number);
    }
    return {};
}

Result<> requeueOnRequest(State &state, JobEntry &entry, bool holds)
{
    const Job &job = entry.job;
    if (!job.isBatch)
        return refusal("Only batch jobs are accepted or processed");
    if (!job.spec.requeue.value_or(false))
        return refusal("Requested operation is presently disabled");
    if (isWaiting(job.state) || job.state == JobState::Completing)
        return refusal(stillPending);
    if (isFinished(job.state))
        requeueJob(state, entry, holds);
    else
        stopJob(state, entry, holds ? JobState::RequeueHold : JobState::Requeued);
    return {};
}

Result<> suspendOrResume(State &state, JobEntry &entry, bool suspends)
{
    const JobState now = entry.job.state;
    if (isWaiting(now))
        return refusal(stillPending);
    if (isFinished(now) || now == JobState::Completing)
        return refusal(alreadyDone);
    if (now != (suspends ? JobState::Running : JobState::Suspended))
        return refusal(suspends ? "Job is not running" : "Job is not suspended");
    if (suspends)
        suspendJob(state, entry, false);
    else if (!resumeJob(state, entry))
        state.change(entry, [](Job &job) { job.resumesWhenFree = true; });
    return {};
}

Result<> signalJob(State &state, const Job &job, Effect effect)
{
    const auto isNamedAndLive = [&](const Step &step) { return step.id == effect.step && !step.end; };
    if (isFinished(job.state))
        return refusal(alreadyDone);
    if (isWaiting(job.state))
        return refusal(stillPending);
    if (!effect.step.isEmpty() && std::ranges::none_of(job.steps, isNamedAndLive))
        return refusal("Invalid job id specified");
    if (effect.step == "batch")
        effect = {.kind = effect.kind, .signal = effect.signal, .reach = SignalJobs::Reach::BatchShell};
    state.cause(job, effect);
    return {};
}

} // namespace

JobFailures forEachNamedJob(State &state, const QList<JobRef> &refs,
                            const std::function<Result<>(JobEntry &, const JobRef &)> &act)
{
    JobFailures failures;
    for (const JobRef &ref : refs) {
        std::optional<Error> failed = refusal("Invalid job id specified");
        for (const JobNumber number : recordsFor(state, ref)) {
            const Result<> result = act(*state.find(number), ref);
            if (result)
                failed.reset();
            else if (failed)
                failed = result.error();
        }
        if (failed)
            failures.failures << JobFailure{ref, failed->text()};
    }
    reviewJobs(state);
    return failures;
}

JobFailures controlJobs(State &state, const ControlJobs &request, const User &by)
{
    return forEachNamedJob(state, request.jobs, [&](JobEntry &entry, const JobRef &ref) -> Result<> {
        switch (request.action) {
        case JobAction::Cancel:
            if (ref.step.isEmpty())
                return cancelJob(state, entry, by);
            return signalJob(state, entry.job, {.kind = Effect::Kind::Signal, .signal = SIGKILL, .step = ref.step});
        case JobAction::Hold:
            return holdJob(state, entry,
                           by.uid == 0 || by.name != entry.job.user.name ? "JobHeldAdmin" : "JobHeldUser");
        case JobAction::UserHold: return holdJob(state, entry, "JobHeldUser");
        case JobAction::Release: return releaseJob(state, entry);
        case JobAction::Requeue: return requeueOnRequest(state, entry, false);
        case JobAction::RequeueHold: return requeueOnRequest(state, entry, true);
        case JobAction::Suspend: return suspendOrResume(state, entry, true);
        case JobAction::Resume: return suspendOrResume(state, entry, false);
        }
        return refusal("Requested operation is presently disabled");
    });
}

JobFailures signalJobs(State &state, const SignalJobs &request, const User &by)
{
    return forEachNamedJob(state, request.jobs, [&](JobEntry &entry, const JobRef &ref) {
        if (request.signal == SIGKILL && ref.step.isEmpty() &&
            (request.reach != SignalJobs::Reach::BatchShell || isWaiting(entry.job.state)))
            return cancelJob(state, entry, by);
        return signalJob(
            state, entry.job,
            {.kind = Effect::Kind::Signal, .signal = request.signal, .reach = request.reach, .step = ref.step});
    });
}

} // namespace jobdeck
