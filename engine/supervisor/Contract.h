#pragma once

// What a host and a job's supervisor tell each other. A supervisor outlives its host, which may come back as a later
// release: add to these, and change nothing.

#include <csignal>
#include <cstdint>

namespace jobdeck::supervision {

// The host passes the job as NUL-ended KEY=VALUE entries on this descriptor, since a command line is public.
inline constexpr int orderDescriptor = 0;
// The report file. It is locked for as long as the supervisor lives, which proves whose process id it holds.
inline constexpr int reportDescriptor = 3;

// Written whole, in one call, at the start of the file.
struct Report {
    enum class Phase : std::int32_t { NotStarted, Running, Exited, TimedOut, OutOfMemory, LaunchFailed };

    std::int32_t version = 1;
    Phase phase = Phase::NotStarted;
    std::int32_t pid = 0;
    std::int32_t waitStatus = 0;
    std::int64_t endTime = 0; // since the epoch
    std::int64_t userMilliseconds = 0;
    std::int64_t systemMilliseconds = 0;
    std::int64_t peakKibibytes = 0;
    std::int64_t kibibytes = 0;
};

// Sent with a queued signal, to a supervisor or to srun.
struct Command {
    enum class Kind : std::int32_t { Terminate, SignalLeader, SignalAll, Suspend, Resume, SetSecondsLeft, OutOfMemory };
    enum Why : std::int32_t { Cancelled, TimeLimit, Preemption, Requeue, NodeFailure };

    Kind kind = Kind::Terminate;
    std::int32_t value = 0; // a Why, a signal or seconds
};
static_assert(sizeof(Command) == sizeof(sigval));

inline int commandSignal()
{
    return SIGRTMIN;
}

} // namespace jobdeck::supervision
