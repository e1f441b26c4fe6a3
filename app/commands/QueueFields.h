#pragma once

#include "Field.h"
#include "core/Snapshot.h"

namespace jobdeck {

// What squeue prints a line of: a job, or with --steps one of its steps.
struct QueueLine {
    const Job &job;
    const Step *step;
    const Snapshot &snapshot;
    Time now;
    SizeStyle sizes;
};

std::span<const Field<QueueLine>> queueJobFields();
std::span<const Field<QueueLine>> queueStepFields();

} // namespace jobdeck
