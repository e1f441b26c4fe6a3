#pragma once

#include "Column.h"
#include "core/Node.h"
#include "core/Partition.h"
#include "core/Table.h"

namespace jobdeck {

// A partition with how busy its nodes are.
struct PartitionUse : Partition {
    Share cpus;
    Share gpus;
    qint64 idleNodes = 0; // powered down or not

    bool operator==(const PartitionUse &) const = default;
};

Rows<PartitionUse> partitionUse(const Table<Partition> &partitions, const Table<Node> &nodes);

template <>
std::span<const Column<PartitionUse>> columnsOf<PartitionUse>();

} // namespace jobdeck
