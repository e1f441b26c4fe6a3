#pragma once

#include "Names.h"

namespace jobdeck {

// What squeue's %T shows. From Completing on, these are flags that Slurm shows instead of the base state.
// The order is Slurm's, which `squeue --sort=t` exposes, and is stored: new states go last.
enum class JobState {
    Pending,
    Running,
    Suspended,
    Completed,
    Cancelled,
    Failed,
    Timeout,
    NodeFail,
    Preempted,
    BootFail,
    Deadline,
    OutOfMemory,
    Completing,
    Configuring,
    StageOut,
    Expediting,
    Resizing,
    Requeued,
    RequeueFed,
    RequeueHold,
    SpecialExit,
    Stopped,
    Revoked,
    ReservationDeletedHold,
    Signaling,
    Unknown,
};

std::span<const Name<JobState>> jobStateNames();
QString stateName(JobState state); // PENDING
QString stateCode(JobState state); // PD
std::optional<JobState> parseJobState(QStringView nameOrCode);

bool isWaiting(JobState state);
bool isFinished(JobState state);
// Has nodes: running, suspended, configuring, completing and the like.
bool holdsNodes(JobState state);

} // namespace jobdeck
