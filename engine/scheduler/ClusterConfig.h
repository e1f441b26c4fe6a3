#pragma once

#include "core/Node.h"
#include "core/Partition.h"
#include "core/Reservation.h"
#include "core/Setting.h"

#include <QSet>

#include <vector>

namespace jobdeck {

struct PriorityWeights {
    double age = 0;
    double fairShare = 0;
    double jobSize = 0;
    double partition = 0;
    double qos = 0;
    double association = 0;
    QString tres; // CPU=1000,GRES/gpu=3000
};

// The part of a slurm.conf that scheduling obeys, with Slurm 24.11's defaults.
struct Policy {
    enum class Preemption { None, ByPartition, ByQos };

    bool backfill = true;
    int backfillDepth = 500; // waiting jobs tried in each partition
    Seconds backfillWindow{86400};

    bool wholeNodes = false;
    bool wholeCores = true;
    bool tracksMemory = true;
    bool leastLoadedFirst = false;
    std::optional<MemoryRequest> defaultMemory;
    std::optional<MemoryRequest> maxMemory;
    QStringList gresTypes;

    bool multifactor = true;
    PriorityWeights weights;
    bool favourSmall = false;
    bool billsLargestTres = false;
    Seconds maxAge{7 * 86400};
    Seconds halfLife{7 * 86400};
    Seconds priorityPeriod{300};

    Preemption preemption = Preemption::None;
    QString preemptMode = "OFF";

    bool enforcesAssociations = false;
    bool enforcesLimits = false;
    bool enforcesQos = false;
    bool enforcesPartitionLimits = false;
    bool killsOnInvalidDependency = false;
    bool requeues = true;
    qint64 maxJobCount = 10000;
    quint32 maxArraySize = 1001;
    JobNumber firstJob{1};
    Seconds minJobAge{300};
    Seconds killWait{30};

    std::optional<Seconds> suspendTime;
    Seconds suspendTimeout{30};
    Seconds bootTime{10}; // of a virtual node, which has no resume program to wait for
    QSet<QString> alwaysOnNodes;

    QSet<QString> spareNodes;       // which simulated jobs leave to real ones
    std::optional<int> realTaskCap; // tasks of really running jobs at once
};

struct ClusterConfig {
    QString name = "practice";
    Policy policy;
    std::vector<Node> nodes;
    std::vector<Partition> partitions;
    std::vector<Licence> licences;
    Settings settings; // for `scontrol show config`
};

} // namespace jobdeck
