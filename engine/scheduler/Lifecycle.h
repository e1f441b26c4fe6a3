#pragma once

#include "State.h"

namespace jobdeck {

// How a job's processes ended.
struct Ending {
    enum class Cause { Exited, TimeLimit, OutOfMemory, LaunchFailed, Lost };

    Cause cause = Cause::Exited;
    ExitStatus exit;
    Usage usage;
    Time time;
};

// The exit codes by which Slurm marks these endings.
inline constexpr ExitStatus outOfMemoryExit{.signal = 125};
inline constexpr ExitStatus launchFailureExit{.signal = 53};

// Gives one waiting task of an array a record of its own. The last task keeps the array's.
JobEntry &splitOffTask(State &state, JobEntry &waiting, quint32 task);

Tres resourcesOf(const State &state, const Job &job, const Partition &partition, const Picks &picks);
void startJob(State &state, JobEntry &entry, const Partition &partition, const Picks &picks, TimeLimit limit,
              bool backfilled);
void launchIfBooted(State &state, JobEntry &entry);

// Ends a job against its will. One with processes is Completing until endJob(). An outcome of Requeued queues it
// again, and so does NodeFail if the job allows that.
void stopJob(State &state, JobEntry &entry, JobState outcome);
void endJob(State &state, JobEntry &entry, const Ending &ending);
// Queues a finished job for another run.
void requeueJob(State &state, JobEntry &entry, bool holds);

void suspendJob(State &state, JobEntry &entry, bool resumesWhenFree);
// False while others have its CPUs.
bool resumeJob(State &state, JobEntry &entry);

// Sets the alarms of a job that has started, changed its end or been restored.
void setAlarms(State &state, const Job &job);
void ringJobAlarm(State &state, JobEntry &entry);

void sendMail(State &state, const Job &job, const QString &event);

} // namespace jobdeck
