#pragma once

#include "Field.h"
#include "core/Snapshot.h"

namespace jobdeck {

// What sinfo prints a line of: nodes that are alike in all that it shows.
struct NodeGroup {
    const Partition *partition;
    std::vector<const Node *> nodes; // empty for a partition of which no node was selected
    const ClusterInfo *cluster;
    bool isLong;
    QString reservation; // the active one that has these nodes
};

enum class Grouping {
    Always,    // nodes that differ in this field get lines of their own
    WhenExact, // only with --exact; otherwise the line shows a range
    Never,     // the field sums up the line's nodes
};

struct NodeField {
    FieldName name;
    Cell (*cell)(const NodeGroup &group) = nullptr;
    Grouping grouping = Grouping::Always;
};

std::span<const NodeField> nodeFields();

} // namespace jobdeck
