#include "Execution.h"

#include "supervisor/ProcessTree.h"

namespace jobdeck {
namespace {

using supervision::Command;

Command terminationOf(const Job &job)
{
    switch (job.outcome.value_or(JobState::Cancelled)) {
    case JobState::Timeout: return {Command::Kind::Terminate, Command::TimeLimit};
    case JobState::Preempted: return {Command::Kind::Terminate, Command::Preemption};
    case JobState::Requeued:
    case JobState::RequeueHold: return {Command::Kind::Terminate, Command::Requeue};
    case JobState::NodeFail: return {Command::Kind::Terminate, Command::NodeFailure};
    default: return {Command::Kind::Terminate, Command::Cancelled};
    }
}

Command secondsLeftOf(const Job &job)
{
    const qint64 seconds = (job.end.value_or(Time()) - wallClock()).count();
    return {Command::Kind::SetSecondsLeft, qint32(std::clamp<qint64>(seconds, 0, std::numeric_limits<qint32>::max()))};
}

} // namespace

Execution::Execution(const Site &site, const QString &spoolFolder, Scheduler &scheduler, Store &store)
    : m_scheduler(scheduler),
      m_store(store),
      m_runner(site, spoolFolder, [this](JobNumber job, const Ending &ending) { ended(job, ending); }),
      m_launchers(spoolFolder, [this](JobNumber job, const QString &step) {
          if (step.isEmpty())
              endAllocation({job, {.signal = SIGKILL}});
          else
              endStep({job, step, JobState::Cancelled, {.signal = SIGKILL}});
      })
{
}

void Execution::adoptJobs(bool hasRebooted)
{
    std::map<JobNumber, Job> real;
    for (const auto &[number, entry] : m_scheduler.state().jobs) {
        if (!entry.job.simulatedRunTime && !isFinished(entry.job.state))
            real[number] = entry.job;
    }
    for (const auto &[number, job] : real) {
        for (const Step &step : job.steps) {
            if (!step.end && step.id != "batch")
                m_launchers.adopt(number, step.id, hasRebooted);
        }
        if (job.het && job.het->offset > 0)
            continue;
        if (!job.isBatch)
            m_launchers.adopt(number, {}, hasRebooted);
        if (!holdsNodes(job.state) || job.state == JobState::Configuring)
            continue;
        // The earlier host may have died between storing a change and acting on it, so each is acted on again.
        const bool hasStarted = !job.isBatch || m_runner.adopt(job, hasRebooted);
        if (job.state == JobState::Completing && !hasStarted)
            ended(number, {.time = wallClock()});
        else if (!hasStarted)
            launch(job);
        if (job.state == JobState::Completing)
            terminate(job);
        else if (job.state == JobState::Suspended)
            deliver(job, {Effect::Kind::Suspend});
        else if (job.suspendedFor.count() > 0)
            deliver(job, {Effect::Kind::Resume});
        if (job.state == JobState::Running)
            deliver(job, {Effect::Kind::MoveEnd});
    }
}

void Execution::carryOut(const std::vector<Effect> &effects)
{
    m_runner.discardEndedReports();
    for (const Effect &effect : effects) {
        const JobEntry *entry = m_scheduler.state().find(effect.job);
        if (entry && holdsNodes(entry->job.state))
            deliver(Job(entry->job), effect);
    }
}

void Execution::deliver(const Job &job, const Effect &effect)
{
    using Reach = SignalJobs::Reach;
    switch (effect.kind) {
    case Effect::Kind::Launch: launch(job); break;
    case Effect::Kind::Terminate: terminate(job); break;
    case Effect::Kind::Signal:
        if (effect.reach != Reach::BatchShell)
            sendToSteps(job, effect.step, {Command::Kind::SignalAll, effect.signal});
        if (effect.reach != Reach::Steps && effect.step.isEmpty())
            m_runner.send(job.number,
                          {effect.reach == Reach::BatchShell ? Command::Kind::SignalLeader : Command::Kind::SignalAll,
                           effect.signal});
        break;
    case Effect::Kind::Suspend:
    case Effect::Kind::Resume: {
        const Command command{effect.kind == Effect::Kind::Suspend ? Command::Kind::Suspend : Command::Kind::Resume};
        if (command.kind == Command::Kind::Resume)
            m_runner.send(job.number, secondsLeftOf(job));
        m_runner.send(job.number, command);
        sendToSteps(job, {}, command);
        break;
    }
    case Effect::Kind::MoveEnd: m_runner.send(job.number, secondsLeftOf(job)); break;
    case Effect::Kind::Mail: break;
    }
}

QList<Job> Execution::componentsOf(const Job &job) const
{
    if (!job.het || job.het->offset > 0)
        return {job};
    QList<Job> components;
    for (const JobNumber number : m_scheduler.state().resolve({.number = job.number}))
        components << m_scheduler.state().find(number)->job;
    return components;
}

void Execution::sendToSteps(const Job &job, const QString &step, Command command) const
{
    for (const Job &component : componentsOf(job))
        m_launchers.sendToSteps(component.number, step, command);
}

void Execution::launch(const Job &job)
{
    if (!job.isBatch)
        return;
    const auto script = m_store.script(familyOf(job));
    const auto launch = m_store.launch(familyOf(job));
    if (script && launch)
        m_runner.launch(componentsOf(job), *script, *launch);
    else
        ended(job.number, {Ending::Cause::LaunchFailed, launchFailureExit, {}, wallClock()});
}

void Execution::terminate(const Job &job)
{
    if (job.isBatch) { // its supervisor stops the steps with the rest of the tree
        m_runner.send(job.number, terminationOf(job));
        return;
    }
    sendToSteps(job, {}, terminationOf(job));
    // An allocation ends with its last step, or regardless once that has had its time to go.
    const Seconds patience =
        m_launchers.hasSteps(job.number) ? m_scheduler.state().policy.killWait + Seconds(2) : Seconds();
    QTimer::singleShot(patience, this, [this, number = job.number] { ended(number, {.time = wallClock()}); });
}

void Execution::endStep(const EndStep &request)
{
    m_launchers.remove(request.job, request.step);
    m_scheduler.advanceTo(wallClock());
    m_scheduler.endStep(request);
    const JobEntry *entry = m_scheduler.state().find(request.job);
    if (entry && !entry->job.isBatch && entry->job.state == JobState::Completing && !m_launchers.hasSteps(request.job))
        ended(request.job, {.time = wallClock()});
    emit changed();
}

void Execution::endAllocation(const EndAllocation &request)
{
    const auto cause = request.exit == outOfMemoryExit ? Ending::Cause::OutOfMemory : Ending::Cause::Exited;
    if (const JobEntry *entry = m_scheduler.state().find(request.job); entry && !entry->job.isBatch)
        ended(request.job, {.cause = cause, .exit = request.exit, .time = wallClock()});
}

void Execution::ended(JobNumber job, const Ending &ending)
{
    if (const JobEntry *entry = m_scheduler.state().find(job)) {
        sendToSteps(entry->job, {}, {Command::Kind::Terminate, Command::Cancelled});
        for (const Job &component : componentsOf(entry->job))
            m_launchers.removeAll(component.number);
    }
    m_scheduler.advanceTo(ending.time);
    m_scheduler.jobEnded(job, ending);
    emit changed();
}

void Execution::addLiveUsage(Job &job) const
{
    using std::chrono::milliseconds;
    const auto launchers = m_launchers.stepProcesses(job.number);
    for (Step &step : job.steps) {
        if (step.end)
            continue;
        if (const auto launcher = launchers.find(step.id); launcher != launchers.end()) {
            const auto usage = supervision::usageOf(supervision::descendantsOf(launcher->second));
            step.usage = {milliseconds(usage.userMilliseconds), milliseconds(usage.systemMilliseconds),
                          usage.kibibytes / step.tasks};
        } else {
            step.usage = m_runner.usageSoFar(job.number).value_or(Usage());
        }
    }
}

} // namespace jobdeck
