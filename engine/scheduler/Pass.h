#pragma once

#include "State.h"

namespace jobdeck {

// Goes down the queue once: starts what can start without delaying a job ahead of it, and gives the rest a reason and,
// where it can, an expected start. Slurm's main and backfill schedulers are this one loop.
void runPass(State &state);

// The job as it would start, for --test-only. Nothing if it never could.
std::optional<Job> forecastStart(const State &state, const Job &job);

} // namespace jobdeck
