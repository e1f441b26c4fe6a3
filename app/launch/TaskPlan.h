#pragma once

#include "Allocation.h"

namespace jobdeck {

struct Task {
    int rank = 0;
    int nodeIndex = 0;
    int localRank = 0;
    QString node;
    QList<quint32> cpus; // that it is bound to, in the node's numbering; empty if it is not bound
    Environment environment;
};

// Why --cpu-bind's value cannot be followed.
std::optional<Complaint> checkCpuBinding(const QString &text);

// Gives each task of a step its node, its CPUs and its variables.
std::vector<Task> planTasks(const Allocation &allocation, const Job &job, const Step &step, const LaunchLine &line);

} // namespace jobdeck
