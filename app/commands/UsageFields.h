#pragma once

#include "Field.h"
#include "core/Snapshot.h"

namespace jobdeck {

// What sacct and sstat print a line of: a job, or one of its steps.
struct UsageLine {
    const Job &job;
    const Step *step;
    const QString &cluster;
    Time now;
    SizeStyle sizes;
};

std::span<const Field<UsageLine>> usageFields();

} // namespace jobdeck
