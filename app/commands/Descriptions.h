#pragma once

#include "core/Snapshot.h"

// The lines of Key=Value that `scontrol show` prints for a record.
namespace jobdeck {

QStringList describeJob(const Job &job, const Snapshot &snapshot, bool isDetailed);
QStringList describeStep(const Job &job, const Step &step);
QStringList describeNode(const Node &node, const Snapshot &snapshot, bool isDetailed);
QStringList describePartition(const Partition &partition, const ClusterInfo &cluster);
QStringList describeReservation(const Reservation &reservation);
QStringList describeLicence(const Licence &licence);

} // namespace jobdeck
