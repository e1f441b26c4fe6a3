#pragma once

#include "Constraint.h"
#include "Demand.h"
#include "Machine.h"

#include <functional>

namespace jobdeck {

// The nodes that a job may use in one partition, whatever is running on them.
struct NodeChoices {
    std::vector<std::vector<int>> sets; // tried in turn; the job stays within one
    std::vector<int> required;
    std::vector<Constraint::Count> counts;
    bool areAlike = false; // in weight, and none is required or counted
};

// What is free on a node for this purpose: now, later, or after preemption. False if the node is not to be used.
using RoomFinder = std::function<bool(int node, Room &free)>;

// How many usable nodes to compare once those seen are enough. More packs better; one only tells whether the job fits.
inline constexpr std::size_t nodesWorthComparing = 256;

// Chooses nodes as select/cons_tres does, and shares the tasks out over them.
std::optional<Picks> place(const Demand &demand, const NodeChoices &choices, const std::vector<Machine> &machines,
                           const RoomFinder &findRoom, std::size_t compared = nodesWorthComparing);

} // namespace jobdeck
