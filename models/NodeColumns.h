#pragma once

#include "Column.h"
#include "core/Node.h"

namespace jobdeck {

template <>
std::span<const Column<Node>> columnsOf<Node>();

// Of what jobs can have, which leaves out what is kept for the system.
Share cpusOf(const Node &node);
Share memoryOf(const Node &node);
Share gpusOf(const Node &node);

// Slurm's many states and flags, reduced to what a glance can take in.
enum class NodeCondition { Idle, PartlyUsed, Full, PoweringUp, PoweredDown, Closed, Down };
inline constexpr int nodeConditionCount = int(NodeCondition::Down) + 1;

NodeCondition conditionOf(const Node &node);
Status meaningOf(NodeCondition condition);

} // namespace jobdeck
