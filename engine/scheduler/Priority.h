#pragma once

#include "State.h"

namespace jobdeck {

// Sets the job's factors and priority as priority/multifactor or priority/basic would.
void setPriority(const State &state, Job &job);

// Ranks the accounts anew, and reorders the waiting jobs.
void refreshPriorities(State &state);

} // namespace jobdeck
