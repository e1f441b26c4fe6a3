#pragma once

#include "Job.h"

#include <QFlags>

namespace jobdeck {

enum class NodeState { Unknown, Down, Idle, Allocated, Error, Mixed, Future };

enum class NodeFlag {
    Drain = 1 << 0,
    Fail = 1 << 1,
    Completing = 1 << 2,
    NotResponding = 1 << 3,
    Maintenance = 1 << 4,
    Reserved = 1 << 5,
    Cloud = 1 << 6,
    RebootRequested = 1 << 7,
    RebootIssued = 1 << 8,
    PowerUp = 1 << 9,
    PoweringUp = 1 << 10,
    PowerDown = 1 << 11,
    PoweringDown = 1 << 12,
    PoweredDown = 1 << 13,
    Planned = 1 << 14,
    InvalidRegistration = 1 << 15,
    Blocked = 1 << 16,
};
Q_DECLARE_FLAGS(NodeFlags, NodeFlag)
Q_DECLARE_OPERATORS_FOR_FLAGS(NodeFlags)

struct NodeStatus {
    NodeState state = NodeState::Unknown;
    NodeFlags flags;

    // From the complete form, in any letter case. Flags that mean nothing to us are passed over.
    static NodeStatus parse(QStringView complete);
    QString complete() const; // IDLE+CLOUD+POWERED_DOWN
    QString name() const;     // as sinfo's %T: draining, mixed#
    QString code() const;     // as sinfo's %t: drng, mix#
    bool isBusy() const;
    // Could take a job, perhaps after powering up.
    bool isAvailable() const;

    JOBDECK_FIELDS(state, flags)
    bool operator==(const NodeStatus &) const = default;
};

struct Node {
    using Key = QString;

    QString name;
    int position = 0; // in the cluster's own order
    NodeStatus status;
    QStringList partitions;
    int sockets = 1;
    int coresPerSocket = 1;
    int threadsPerCore = 1;
    int cpus = 1;
    int reservedCpus = 0; // kept for the system
    int allocatedCpus = 0;
    Mebibytes memory;
    Mebibytes reservedMemory;
    Mebibytes allocatedMemory;
    std::optional<Mebibytes> freeMemory; // by the operating system, which says nothing about what fits
    std::optional<double> load;
    Mebibytes tmpDisk;
    GresList gres;
    QList<GresShare> allocatedGres;
    QStringList features;
    quint32 weight = 1;
    QString reason;
    QString reasonUser;
    std::optional<Time> reasonTime;
    QString comment;
    std::optional<Time> bootTime;
    std::optional<Time> lastBusy;

    const Key &key() const { return name; }
    qint64 gpus() const { return countGres(gres, u"gpu"); }
    qint64 allocatedGpus() const;

    JOBDECK_FIELDS(name, position, status, partitions, sockets, coresPerSocket, threadsPerCore, cpus, reservedCpus,
                   allocatedCpus, memory, reservedMemory, allocatedMemory, freeMemory, load, tmpDisk, gres,
                   allocatedGres, features, weight, reason, reasonUser, reasonTime, comment, bootTime, lastBusy)
    bool operator==(const Node &) const = default;
};

} // namespace jobdeck
