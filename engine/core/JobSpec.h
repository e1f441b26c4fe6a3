#pragma once

#include "IndexSet.h"
#include "Tres.h"

#include <QStringList>

namespace jobdeck {

struct MemoryRequest {
    enum class Per { Node, Cpu, Gpu };

    Mebibytes amount; // zero per node means all of it
    Per per = Per::Node;

    JOBDECK_FIELDS(amount, per)
    bool operator==(const MemoryRequest &) const = default;
};

// --signal=[B:]SIGNAL[@SECONDS]
struct WarningSignal {
    int number = 0;
    Seconds beforeEnd{60};
    bool batchShellOnly = false;

    JOBDECK_FIELDS(number, beforeEnd, batchShellOnly)
    bool operator==(const WarningSignal &) const = default;
};

// How much a job or a step asks for. An unset member was not asked for.
struct JobSize {
    std::optional<int> minNodes;
    std::optional<int> maxNodes;
    std::optional<int> tasks;
    std::optional<int> cpusPerTask;
    std::optional<int> tasksPerNode;
    std::optional<int> tasksPerSocket;
    std::optional<int> tasksPerCore;
    std::optional<int> tasksPerGpu;
    std::optional<int> threadsPerCore; // 1 for --hint=nomultithread
    std::optional<int> coresPerSocket;
    std::optional<int> socketsPerNode;
    std::optional<int> minCpusPerNode;
    std::optional<int> cpusPerGpu;
    std::optional<MemoryRequest> memory;
    Mebibytes tmpDisk;
    GresList gresPerNode; // --gres and --gpus-per-node
    GresList gresPerJob;  // --gpus
    GresList gresPerTask;
    GresList gresPerSocket;
    bool exclusive = false;
    bool oversubscribe = false;
    bool overcommit = false;
    bool contiguous = false;
    bool spread = false;

    JOBDECK_FIELDS(minNodes, maxNodes, tasks, cpusPerTask, tasksPerNode, tasksPerSocket, tasksPerCore, tasksPerGpu,
                   threadsPerCore, coresPerSocket, socketsPerNode, minCpusPerNode, cpusPerGpu, memory, tmpDisk,
                   gresPerNode, gresPerJob, gresPerTask, gresPerSocket, exclusive, oversubscribe, overcommit,
                   contiguous, spread)
    bool operator==(const JobSize &) const = default;
};

// What the user asked for. On a queued job, the cluster's defaults have been filled in.
struct JobSpec {
    QString name;
    QString partition; // several, with commas, while it waits
    QString account;
    QString qos;
    QString reservation;
    QString comment;
    JobSize size;
    std::optional<TimeLimit> timeLimit;
    std::optional<TimeLimit> minTime;
    std::optional<Time> begin;
    std::optional<Time> deadline;
    QString array;      // as typed; the controller judges it
    QString dependency; // as typed; on a queued job, what is left of it: afterok:7(unfulfilled)
    QString constraint;
    QString preferred;
    QString licences;
    QString requiredNodes;
    QString excludedNodes;
    QString distribution;
    int nice = 0;
    bool hold = false;
    std::optional<bool> requeue;
    std::optional<bool> killOnInvalidDependency;
    std::optional<WarningSignal> warningSignal;
    QString mailUser;
    QStringList mailTypes; // BEGIN, END, FAIL, TIME_LIMIT_90..., with ALL spelt out
    QString workDir;
    QString command; // the script's path
    QString input;   // these three are patterns, perhaps relative; empty means the default
    QString output;
    QString error;
    std::optional<bool> appendOutput;
    QString submitLine;
    QString submitHost;

    JOBDECK_FIELDS(name, partition, account, qos, reservation, comment, size, timeLimit, minTime, begin, deadline,
                   array, dependency, constraint, preferred, licences, requiredNodes, excludedNodes, distribution, nice,
                   hold, requeue, killOnInvalidDependency, warningSignal, mailUser, mailTypes, workDir, command, input,
                   output, error, appendOutput, submitLine, submitHost)
    bool operator==(const JobSpec &) const = default;
};

} // namespace jobdeck
