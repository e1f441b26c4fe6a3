#pragma once

#include "Column.h"
#include "core/Job.h"

namespace jobdeck {

template <>
std::span<const Column<Job>> columnsOf<Job>();

// The state in words: "Held", "Out of memory".
Status statusOf(const Job &job);

} // namespace jobdeck
