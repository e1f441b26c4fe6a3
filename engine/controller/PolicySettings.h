#pragma once

#include "core/Result.h"
#include "scheduler/ClusterConfig.h"

namespace jobdeck {

// Slurm's defaults for the keys that scheduling obeys, in their usual spelling.
Settings defaultPolicySettings();

// Passes over keys that do not affect scheduling.
Result<> applyPolicySetting(ClusterConfig &config, const Setting &setting);

} // namespace jobdeck
