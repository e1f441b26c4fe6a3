#pragma once

#include "JobRef.h"
#include "JobSpec.h"
#include "JobState.h"

namespace jobdeck {

struct User {
    QString name;
    quint32 uid = 0;
    QString group;
    quint32 gid = 0;

    static User current();
    JOBDECK_FIELDS(name, uid, group, gid)
    bool operator==(const User &) const = default;
};

struct ExitStatus {
    int code = 0;
    int signal = 0;

    static ExitStatus fromWaitStatus(int status);
    QString toString() const; // 3:0
    JOBDECK_FIELDS(code, signal)
    auto operator<=>(const ExitStatus &) const = default;
};

struct Usage {
    std::chrono::milliseconds userTime{};
    std::chrono::milliseconds systemTime{};
    qint64 peakKibibytes = 0; // of the largest task

    JOBDECK_FIELDS(userTime, systemTime, peakKibibytes)
    bool operator==(const Usage &) const = default;
};

struct GresShare {
    Gres gres;
    IndexSet indices; // among the node's resources of that name

    JOBDECK_FIELDS(gres, indices)
    bool operator==(const GresShare &) const = default;
};

// What a job or a step has of one node.
struct NodeShare {
    QString node;
    int tasks = 0;
    int cpus = 0;
    IndexSet cpuIds;
    Mebibytes memory;
    QList<GresShare> gres;
    int cpusPerCore = 1;

    JOBDECK_FIELDS(node, tasks, cpus, cpuIds, memory, gres, cpusPerCore)
    bool operator==(const NodeShare &) const = default;
};

struct Step {
    QString id; // 0, 1... or batch
    QString name;
    JobState state = JobState::Running;
    Time start;
    std::optional<Time> end;
    int tasks = 1;
    QString nodeList;
    Tres allocated;
    QList<NodeShare> shares;
    ExitStatus exit;
    Usage usage;
    bool overlaps = false; // shares its CPUs with other steps

    JOBDECK_FIELDS(id, name, state, start, end, tasks, nodeList, allocated, shares, exit, usage, overlaps)
    bool operator==(const Step &) const = default;
};

// Each is a factor from 0 to 1; the cluster's weights turn them into points.
struct PriorityFactors {
    double age = 0;
    double fairShare = 0;
    double jobSize = 0;
    double partition = 0;
    double qos = 0;
    double association = 0;
    double tresPoints = 0; // already weighted

    JOBDECK_FIELDS(age, fairShare, jobSize, partition, qos, association, tresPoints)
    bool operator==(const PriorityFactors &) const = default;
};

struct ArrayPlace {
    JobNumber array{};
    std::optional<quint32> task; // unset on the one record that stands for the tasks still waiting
    ArrayTasks waiting;          // the throttle is set on every record

    JOBDECK_FIELDS(array, task, waiting)
    bool operator==(const ArrayPlace &) const = default;
};

struct HetPlace {
    JobNumber leader{};
    int offset = 0;

    JOBDECK_FIELDS(leader, offset)
    bool operator==(const HetPlace &) const = default;
};

// Tells jobs of one cluster apart even after ids wrap, and orders them as their ids read.
struct JobKey {
    JobNumber shownNumber{};
    quint32 task = 0;
    JobNumber number{};
    Time submit;

    JOBDECK_FIELDS(shownNumber, task, number, submit)
    auto operator<=>(const JobKey &) const = default;
};

struct Job {
    using Key = JobKey;

    JobNumber number{}; // the raw id, which every started array task has of its own
    std::optional<ArrayPlace> array;
    std::optional<HetPlace> het;
    User user;
    JobSpec spec;
    bool isBatch = true;
    JobState state = JobState::Pending;
    std::optional<JobState> outcome; // what a Completing job will become, where known
    QString reason;                  // Slurm's code or free text; empty for None
    quint32 priority = 0;
    PriorityFactors factors;
    Time submit;
    std::optional<Time> eligible;
    std::optional<Time> start; // expected, while it waits
    std::optional<Time> end;   // expected, until it has finished
    std::optional<Time> suspendedAt;
    Seconds suspendedFor{}; // not counting a suspension that goes on
    Tres requested;
    Tres allocated;
    QString nodeList;
    QString plannedNodes;
    QString batchHost;
    QList<NodeShare> shares; // empty where the cluster does not tell
    QList<Step> steps;
    ExitStatus exit;
    std::optional<quint32> cancelledBy;
    int restarts = 0;
    bool backfilled = false;
    std::optional<Seconds> simulatedRunTime; // set on jobs for which nothing is executed
    std::optional<Time> preemptAt;           // when its grace time ends
    bool resumesWhenFree = false;            // suspended, and waiting for its CPUs
    bool requeuesWhenPreempted = false;
    std::optional<quint32> fixedPriority; // set by an administrator

    Key key() const;
    QString id() const; // as squeue's %i
    // Names exactly this record.
    JobRef ref() const;
    bool matches(const JobRef &ref) const;
    // How many jobs the record stands for: more than one for the waiting tasks of an array.
    qint64 jobCount() const;
    bool isHeld() const { return isWaiting(state) && priority == 0; }
    const Tres &resources() const { return allocated.cpus > 0 ? allocated : requested; }
    Seconds runTime(Time now) const;

    JOBDECK_FIELDS(number, array, het, user, spec, isBatch, state, outcome, reason, priority, factors, submit, eligible,
                   start, end, suspendedAt, suspendedFor, requested, allocated, nodeList, plannedNodes, batchHost,
                   shares, steps, exit, cancelledBy, restarts, backfilled, simulatedRunTime, preemptAt, resumesWhenFree,
                   requeuesWhenPreempted, fixedPriority)
    bool operator==(const Job &) const = default;
};

} // namespace jobdeck
