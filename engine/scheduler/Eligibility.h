#pragma once

#include "State.h"

namespace jobdeck {

// Checks a newly given --dependency, and rewrites it as Slurm shows it.
Result<> settleDependency(const State &state, Job &job);

// Notes that this job has started or ended, so that those waiting for it are reviewed.
void wakeDependents(State &state, const Job &job);

// Decides for each job in State::toReview whether a hold, a begin time or a dependency still keeps it from the queue.
void reviewJobs(State &state);

} // namespace jobdeck
