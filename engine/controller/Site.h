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
    QList<int> realCpus; // on `local`, the kernel's number for each CPU of the node; empty for virtual nodes
    bool enforcesJobMemory = false;
    QString mailProgram;

    bool isVirtual() const { return realCpus.isEmpty(); }
};

// `target` is local, practice:NAME or practice:/PATH.
Result<Site> loadSite(const QString &target);

QStringList presetNames();
// Empty unless the target is a preset.
QString presetFolder(const QString &target);

} // namespace jobdeck
