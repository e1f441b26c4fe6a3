#pragma once

#include "Column.h"
#include "core/Snapshot.h"

namespace jobdeck {

template <>
std::span<const Column<Mail>> columnsOf<Mail>();

} // namespace jobdeck
