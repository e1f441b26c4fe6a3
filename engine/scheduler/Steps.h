#pragma once

#include "State.h"

namespace jobdeck {

// Lays a step's tasks out on the job's nodes. Without --overlap, steps share neither CPUs nor devices.
Result<StepGrant> grantStep(State &state, const StartStep &request);
void closeStep(State &state, const EndStep &request);

} // namespace jobdeck
