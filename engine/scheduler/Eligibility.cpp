#include "Eligibility.h"

#include "Lifecycle.h"

namespace jobdeck {
namespace {

using DependencyKind = Dependency::Kind;

enum class Verdict { Open, Met, Failed };

// How far the jobs that a term names have got.
struct Progress {
    bool hasWaiting = false;
    bool hasUnfinished = false;
    bool hasFailure = false;
    Time lastStart;
};

Progress progressOf(const State &state, const JobRef &ref, bool needsStarts)
{
    const auto family = state.families.find(ref.number);
    if (family != state.families.end() && !ref.tasks && !needsStarts)
        return {.hasUnfinished = family->second.unfinished > 0, .hasFailure = family->second.failed > 0};
    Progress progress;
    for (const JobNumber number : state.resolve(ref)) {
        const Job &job = state.find(number)->job;
        progress.hasWaiting = progress.hasWaiting || isWaiting(job.state);
        progress.hasUnfinished = progress.hasUnfinished || !isFinished(job.state);
        progress.hasFailure = progress.hasFailure || (isFinished(job.state) && job.state != JobState::Completed);
        progress.lastStart = std::max(progress.lastStart, job.start.value_or(Time()));
    }
    return progress;
}

bool isFirstOfItsName(const State &state, const Job &job)
{
    return std::ranges::none_of(state.namesakes.at({job.user.name, job.spec.name}), [&](JobNumber number) {
        return number < job.number || (number > job.number && holdsNodes(state.find(number)->job.state));
    });
}

Verdict judge(State &state, const Job &job, const Dependency::Term &term)
{
    if (term.kind == DependencyKind::Singleton)
        return isFirstOfItsName(state, job) ? Verdict::Met : Verdict::Open;
    JobRef ref = term.job;
    if (term.kind == DependencyKind::AfterCorresponding && term.isWholeArray && job.array && job.array->task)
        ref.tasks = job.ref().tasks;
    const Progress progress = progressOf(state, ref, term.kind == DependencyKind::After);
    if (term.kind == DependencyKind::After) {
        const Time due = progress.lastStart + term.delay;
        if (!progress.hasWaiting && due > state.now)
            state.jobAlarms.emplace(due, job.number);
        return progress.hasWaiting || due > state.now ? Verdict::Open : Verdict::Met;
    }
    if (progress.hasUnfinished)
        return Verdict::Open;
    if (term.kind == DependencyKind::AfterOk || term.kind == DependencyKind::AfterCorresponding)
        return progress.hasFailure ? Verdict::Failed : Verdict::Met;
    return term.kind != DependencyKind::AfterNotOk || progress.hasFailure ? Verdict::Met : Verdict::Failed;
}

Dependency whatIsLeft(State &state, const JobEntry &entry)
{
    Dependency left{.needsAll = entry.dependency.needsAll};
    for (Dependency::Term term : entry.dependency.terms) {
        const Verdict verdict = term.hasFailed ? Verdict::Failed : judge(state, entry.job, term);
        if (verdict == Verdict::Met && !left.needsAll)
            return {};
        term.hasFailed = verdict == Verdict::Failed;
        if (verdict != Verdict::Met)
            left.terms.push_back(term);
    }
    return left;
}

// Each task of such an array waits for a different job, so each needs a record of its own.
void splitCorrespondingTasks(State &state, JobEntry &entry)
{
    const auto corresponds = [](const Dependency::Term &term) {
        return term.kind == DependencyKind::AfterCorresponding;
    };
    if (!entry.job.array || entry.job.array->task || std::ranges::none_of(entry.dependency.terms, corresponds))
        return;
    for (const quint32 task : entry.job.array->waiting.indices.values())
        state.toReview.insert(splitOffTask(state, entry, task).job.number);
}

void review(State &state, JobEntry &entry)
{
    splitCorrespondingTasks(state, entry);
    const Job &job = entry.job;
    const Dependency left = whatIsLeft(state, entry);
    const Time begin = job.spec.begin.value_or(job.submit);
    std::optional<Time> eligible;
    QString reason;
    if (job.isHeld()) {
        reason = job.reason;
    } else if (!left.terms.empty()) {
        reason = left.isHopeless() ? "DependencyNeverSatisfied" : "Dependency";
    } else if (begin > state.now) {
        eligible = begin;
        reason = "BeginTime";
        state.jobAlarms.emplace(begin, job.number);
    } else {
        eligible = std::min(job.eligible.value_or(state.now), state.now);
        reason = entry.queuedAt.empty() ? "Priority" : job.reason; // until a pass finds better
    }
    const bool becameHopeless = left.isHopeless() && !entry.dependency.isHopeless();
    const bool isQueuedAsBefore = !entry.queuedAt.empty() && eligible == job.eligible && job.spec.dependency.isEmpty();
    if (!isQueuedAsBefore) {
        state.change(entry, [&](Job &changed) {
            changed.spec.dependency = left.toString();
            changed.eligible = eligible;
            changed.reason = reason;
            changed.start = reason == "BeginTime" ? eligible : std::nullopt;
            changed.end.reset();
        });
    }
    state.needsPass = state.needsPass || !entry.queuedAt.empty();
    if (job.spec.deadline)
        state.jobAlarms.emplace(*job.spec.deadline - shortestLimit(job).minutes + Seconds(1), job.number);
    if (becameHopeless)
        sendMail(state, job, "INVALID_DEPEND");
    if (left.isHopeless() && job.spec.killOnInvalidDependency.value_or(state.policy.killsOnInvalidDependency))
        stopJob(state, entry, JobState::Cancelled);
}

bool leadsBackTo(const State &state, const Dependency &dependency, JobNumber self)
{
    std::set<JobNumber> seen;
    std::vector<const Dependency *> toVisit{&dependency};
    while (!toVisit.empty()) {
        const Dependency *next = toVisit.back();
        toVisit.pop_back();
        for (const Dependency::Term &term : next->terms) {
            if (term.job.number == self)
                return true;
            if (const JobEntry *target = state.find(term.job.number); target && seen.insert(term.job.number).second)
                toVisit.push_back(&target->dependency);
        }
    }
    return false;
}

} // namespace

Result<> settleDependency(const State &state, Job &job)
{
    const Error problem = refusal("Job dependency problem");
    auto dependency = Dependency::parse(job.spec.dependency);
    if (!dependency)
        return problem;
    for (Dependency::Term &term : dependency->terms) {
        const auto family = state.families.find(term.job.number);
        const JobEntry *target =
            state.find(family == state.families.end() ? term.job.number : *family->second.members.begin());
        const bool needsOutcome = term.kind == DependencyKind::AfterOk || term.kind == DependencyKind::AfterNotOk ||
                                  term.kind == DependencyKind::AfterCorresponding;
        if (!target && needsOutcome)
            return problem;
        term.isWholeArray =
            target && target->job.array && target->job.array->array == term.job.number && !term.job.tasks;
        term.hasFailed = false;
    }
    // Nothing can depend on a job that has no number yet.
    if (job.number != JobNumber{} && leadsBackTo(state, *dependency, familyOf(job)))
        return refusal("Circular job dependency");
    job.spec.dependency = dependency->toString();
    return {};
}

void wakeDependents(State &state, const Job &job)
{
    const auto wake = [&](JobNumber named, auto concerns) {
        if (const auto waiting = state.dependents.find(named); waiting != state.dependents.end())
            std::ranges::copy_if(waiting->second, std::inserter(state.toReview, state.toReview.end()), concerns);
    };
    const auto family = state.families.find(familyOf(job));
    const bool isFamilyOver = family == state.families.end() || family->second.unfinished == 0;
    wake(familyOf(job), [&](JobNumber number) {
        const JobEntry &other = *state.find(number);
        const bool isOtherTask =
            job.array && job.array->task && other.job.array && other.job.array->task != job.array->task;
        return isFamilyOver || !isOtherTask || other.dependency.terms.size() > 1 ||
               other.dependency.terms.front().kind != DependencyKind::AfterCorresponding;
    });
    if (job.number != familyOf(job))
        wake(job.number, [](JobNumber) { return true; });
    // Singletons name no job, so they are listed under zero.
    if (const auto sameName = state.namesakes.find({job.user.name, job.spec.name}); sameName != state.namesakes.end())
        wake(JobNumber{}, [&](JobNumber number) { return number == *sameName->second.begin(); });
}

void reviewJobs(State &state)
{
    while (!state.toReview.empty()) {
        JobEntry *entry = state.find(state.toReview.extract(state.toReview.begin()).value());
        if (entry && entry->job.state == JobState::Pending)
            review(state, *entry);
    }
}

} // namespace jobdeck
