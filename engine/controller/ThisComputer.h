#pragma once

#include "core/Tres.h"

namespace jobdeck {

// The processors, memory and GPUs that this process may use.
struct ThisComputer {
    QString name;
    int sockets = 1;
    int coresPerSocket = 1;
    int threadsPerCore = 1;
    QList<int> cpus; // the kernel's number for each of Slurm's, which count core by core
    Mebibytes memory;
    GresList gpus;

    // `root` stands before /proc and /sys.
    static ThisComputer detect(const QString &root = {});
    QString slurmConf() const;
};

Mebibytes physicalMemory();
QString shortHostName();
// Stays the same when the computer is renamed.
QString machineIdentity();
QString bootIdentity();

} // namespace jobdeck
