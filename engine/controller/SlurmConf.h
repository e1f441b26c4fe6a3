#pragma once

#include "ConfFile.h"
#include "scheduler/ClusterConfig.h"

namespace jobdeck {

// Reads a slurm.conf, and the gres.conf beside it if there is one.
Result<ClusterConfig> readSlurmConf(const QString &path);
Result<ClusterConfig> configFrom(const QList<ConfLine> &slurmConf, const QList<ConfLine> &gresConf = {});

} // namespace jobdeck
