#pragma once

#include "State.h"

namespace jobdeck {

// One key of a PartitionName line or of `scontrol update PartitionName=...`.
Result<> applyPartitionSetting(Partition &partition, const Setting &setting);

// Adds or replaces a partition. Its nodes must exist.
void putPartition(State &state, Partition partition);

Result<Administered> administerPartition(State &state, const Administer &request);

// What TRESBillingWeights makes of these resources.
qint64 billingOf(const Tres &tres, const Partition &partition, const Policy &policy);

// Calls `visit` with each resource and weight of a list such as CPU=1,Mem=0.25G,GRES/gpu=8.
void forEachTresWeight(const QString &weights, const std::function<void(const QString &tres, double weight)> &visit);

} // namespace jobdeck
