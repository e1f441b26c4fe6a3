#pragma once

#include "State.h"

namespace jobdeck {

// Each gives Slurm's reason for the first limit of a QOS or association that the job would break.

// Limits on the size of one job, and on what may run at once.
std::optional<QString> brokenRunLimit(const State &state, const Job &job, const Partition &partition, const Tres &tres);
// Limits on what may be queued, and those on one job that refuse it rather than let it wait.
std::optional<QString> brokenSubmitLimit(const State &state, const Job &job, const Partition &partition);

// The longest that its QOS and association let the job run.
TimeLimit wallLimit(const State &state, const Job &job, const Partition &partition);

// Slurm's reason if the partition's own rules keep the job from starting there.
std::optional<QString> brokenPartitionRule(const State &state, const Job &job, const Partition &partition);

} // namespace jobdeck
