#pragma once

#include "BackgroundLoad.h"
#include "scheduler/ClusterConfig.h"

namespace jobdeck {

// All that a host knows of its cluster before it opens the store.
struct Site {
    QString target; // what its jobs get as JOBDECK_CLUSTER
    QString description;
    ClusterConfig config;
    LoadProfile load;
    QString mailProgram;

    bool isVirtual() const { return target != u"local"; }
};

// `target` is local, practice:NAME or practice:/PATH.
Result<Site> loadSite(const QString &target);

// These two read a cluster's configuration, so that srun keeps to the same bounds as a supervisor.
// On `local`, the kernel's number for each CPU of the node; empty for virtual nodes.
QList<int> realCpusIn(const Settings &configuration);
// How much of this computer's memory a job or step with that allocation may really use.
Mebibytes memoryLimitOf(Mebibytes allocated, const Settings &configuration);

// Work on virtual nodes is niced, and may use half of the computer's memory in all.
inline constexpr int practiceNice = 10;
Mebibytes practiceMemoryCap();

QStringList presetNames();
// Empty unless the target is a preset.
QString presetFolder(const QString &target);

} // namespace jobdeck
