#pragma once

#include "JobSpec.h"
#include "Names.h"

namespace jobdeck {

enum class PartitionState { Up, Down, Drain, Inactive };

inline constexpr Name<PartitionState> partitionStateNames[] = {{PartitionState::Up, u"UP", u"up"},
                                                               {PartitionState::Down, u"DOWN", u"down"},
                                                               {PartitionState::Drain, u"DRAIN", u"drain"},
                                                               {PartitionState::Inactive, u"INACTIVE", u"inact"}};

struct Partition {
    using Key = QString;

    QString name;
    int position = 0; // in the cluster's own order
    PartitionState state = PartitionState::Up;
    bool isDefault = false;
    bool isHidden = false;
    QString nodeList;
    Tres total;
    TimeLimit maxTime;
    std::optional<TimeLimit> defaultTime;
    int minNodes = 0;
    std::optional<int> maxNodes;
    std::optional<int> maxCpusPerNode;
    std::optional<MemoryRequest> defaultMemory;
    std::optional<MemoryRequest> maxMemory;
    int priorityTier = 1;
    int priorityJobFactor = 1;
    QStringList allowAccounts; // an empty list allows all
    QStringList denyAccounts;
    QStringList allowQos;
    QStringList denyQos;
    QStringList allowGroups;
    QString qos;
    QString oversubscribe = "NO";
    QString preemptMode; // empty for the cluster's
    Seconds graceTime{};
    QString billingWeights;
    bool rootOnly = false;
    bool leastLoadedFirst = false;

    const Key &key() const { return name; }

    JOBDECK_FIELDS(name, position, state, isDefault, isHidden, nodeList, total, maxTime, defaultTime, minNodes,
                   maxNodes, maxCpusPerNode, defaultMemory, maxMemory, priorityTier, priorityJobFactor, allowAccounts,
                   denyAccounts, allowQos, denyQos, allowGroups, qos, oversubscribe, preemptMode, graceTime,
                   billingWeights, rootOnly, leastLoadedFirst)
    bool operator==(const Partition &) const = default;
};

} // namespace jobdeck
