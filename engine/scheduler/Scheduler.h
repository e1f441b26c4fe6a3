#pragma once

#include "Admission.h"
#include "Lifecycle.h"

namespace jobdeck {

// What outlasts a host, besides the configuration.
struct SavedState {
    Time time;
    JobNumber nextJob{};
    std::vector<Job> jobs;
    std::vector<Node> nodes;                          // those that an administrator changed
    std::optional<std::vector<Partition>> partitions; // unset where the configuration has changed since
    std::vector<Reservation> reservations;
    std::vector<Association> associations;
    std::vector<Qos> qos;
};

// The front of engine/scheduler. It does no I/O and reads no clock, so the same calls give the same schedule.
class Scheduler {
public:
    Scheduler(const ClusterConfig &config, SavedState saved);

    const State &state() const { return m_state; }

    // Moves the clock on, acting on everything that falls due on the way. It never moves back.
    void advanceTo(Time now);
    // Starts what can start. Call it after any change.
    void schedule();
    std::optional<Time> nextWake() const;
    Journal takeJournal() { return std::exchange(m_state.journal, {}); }

    Result<JobNumber> submit(const NewJob &job) { return admit(m_state, job); }
    Result<Job> tryOut(const NewJob &job);
    JobFailures control(const ControlJobs &request, const User &by);
    JobFailures signal(const SignalJobs &request, const User &by);
    JobFailures update(const UpdateJobs &request);
    Result<Administered> administer(const Administer &request, const User &by);
    Result<StepGrant> startStep(const StartStep &request);
    void endStep(const EndStep &request);
    void jobEnded(JobNumber job, const Ending &ending);

private:
    void restoreNodes(const ClusterConfig &config, const std::vector<Node> &saved);
    void restoreJob(Job job);

    State m_state;
};

} // namespace jobdeck
