#pragma once

#include "Plan.h"

namespace jobdeck {

// Makes room for the job by preempting as few others as it can. Gives where the job will run once they have left,
// or nothing if preempting would not help.
std::optional<Slot> preemptFor(State &state, const Plan &plan, const Job &job, const PartitionEntry &partition);

} // namespace jobdeck
