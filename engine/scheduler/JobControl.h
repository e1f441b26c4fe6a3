#pragma once

#include "State.h"

namespace jobdeck {

JobFailures controlJobs(State &state, const ControlJobs &request, const User &by);
JobFailures signalJobs(State &state, const SignalJobs &request, const User &by);
JobFailures updateJobs(State &state, const UpdateJobs &request);

// Calls `act` on each record that the refs name, first giving named tasks that still wait records of their own.
// For a whole array, a failure counts only if it failed for every task.
JobFailures forEachNamedJob(State &state, const QList<JobRef> &refs,
                            const std::function<Result<>(JobEntry &, const JobRef &)> &act);

} // namespace jobdeck
