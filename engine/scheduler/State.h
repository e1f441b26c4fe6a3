#pragma once

#include "Accounting.h"
#include "Dependency.h"
#include "Journal.h"
#include "Placement.h"

#include <QHash>

#include <unordered_map>

namespace jobdeck {

// A job's place in a partition's queue. Less goes first.
struct QueuePlace {
    bool lacksReservation = true;
    int negatedTier = 0;
    qint64 negatedPriority = 0;
    JobKey job;

    auto operator<=>(const QueuePlace &) const = default;
};

struct PartitionEntry {
    Partition record;
    std::vector<int> nodes;         // ascending
    std::set<QueuePlace> queue;     // only jobs that wait for nothing but their turn
    std::set<QueuePlace> realQueue; // where nodes are spared for them, the real ones among those
};

struct JobEntry {
    Job job;
    Dependency dependency;
    std::vector<std::pair<QString, QueuePlace>> queuedAt;
    Time lastAlarm; // alarms up to here have been acted on
};

// The records of one array, or the components of one heterogeneous job.
struct Family {
    std::set<JobNumber> members;
    std::map<quint32, JobNumber> byTask; // tasks that have a record of their own
    qint64 unfinished = 0;
    qint64 running = 0;
    qint64 failed = 0;
};

// All that the scheduler knows. A plain value, so a forecast can run on a copy.
struct State {
    Policy policy;
    Time now;
    JobNumber nextJob{1};

    std::vector<Machine> machines;
    QHash<QString, int> machineByName;
    std::map<QString, PartitionEntry> partitions;
    std::map<QString, Reservation> reservations;
    std::map<QString, Licence> licences;
    Accounting accounting;
    qint64 totalCpus = 0;

    std::unordered_map<JobNumber, JobEntry> jobs;
    std::map<JobNumber, Family> families;
    std::map<JobNumber, std::set<JobNumber>> dependents;                  // by the id that they name
    std::map<std::pair<QString, QString>, std::set<JobNumber>> namesakes; // unfinished, by user and name
    std::set<JobNumber> toReview; // waiting jobs whose eligibility may have changed
    std::set<JobNumber> toResume;
    std::set<JobNumber> planned; // have an expected start from the last pass
    std::set<int> plannedNodes;
    qint64 unfinishedJobs = 0;
    qint64 realTasks = 0;
    qint64 realJobsUnderWay = 0; // running, or sure to start with no one's help

    std::set<std::pair<Time, JobNumber>> jobAlarms;
    std::set<std::pair<Time, int>> nodeAlarms;
    Time prioritiesDue;
    bool needsPass = true;
    Journal journal;
    mutable QHash<QStringList, std::shared_ptr<const NodeChoices>> choiceCache;

    JobEntry *find(JobNumber number);
    const JobEntry *find(JobNumber number) const;
    // The records that `ref` names, in the order of their ids.
    std::vector<JobNumber> resolve(const JobRef &ref) const;
    const PartitionEntry *findPartition(const QString &name) const;
    // The job's first partition, or an empty one if that has gone.
    const Partition &partitionOf(const Job &job) const;
    // Ascending; nothing if a name is unknown.
    std::optional<std::vector<int>> findMachines(QStringView hostList) const;
    QString hostListOf(const std::vector<int> &nodes) const;
    Tres totalOf(const std::vector<int> &nodes) const;
    JobNumber takeJobNumber();

    void add(Job job);
    void remove(JobNumber number);
    // The one way to change a job, which keeps every tally, queue and node in step with it.
    void change(JobEntry &entry, const std::function<void(Job &)> &edit);
    // For what is worked out anew after a restart, and so need not be stored.
    void setReason(JobEntry &entry, const QString &reason);
    void requeueInOrder(JobEntry &entry);
    void recountAccounts();
    void cause(const Job &job, Effect effect);

private:
    void count(JobEntry &entry, int sign);
    void countInAccounts(const Job &job, int sign);
    void occupy(const Job &job, int sign);
};

// When the job must end if it starts at `start`. With no limit that is a year on, as in Slurm's plans.
Time limitEnd(TimeLimit limit, Time start);
Time limitEnd(const Job &job, Time start);
// Its --time-min, else its limit.
TimeLimit shortestLimit(const Job &job);
JobNumber familyOf(const Job &job);

} // namespace jobdeck
