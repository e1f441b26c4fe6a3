#pragma once

#include "State.h"

namespace jobdeck {

struct NewJob {
    QList<JobSpec> components;
    User user;
    bool isBatch = true;
    std::optional<Seconds> simulatedRunTime;
};

// Queues the job, or refuses it in Slurm's words.
Result<JobNumber> admit(State &state, const NewJob &request);

// Checks the job as admit() does and gives it an id, but queues nothing.
Result<Job> admitOnTrial(State &state, const NewJob &request);

// Fills in the cluster's defaults and checks what the job names. For new jobs, and for changed ones.
Result<> settleSpec(const State &state, Job &job);

// Refuses a job that would fit in none of its partitions even if they were empty.
Result<> checkItCouldRun(const State &state, const Job &job);

// Where the job would go on an empty partition.
std::optional<Picks> placeOnEmpty(const State &state, const JobSpec &spec, const PartitionEntry &partition);

} // namespace jobdeck
