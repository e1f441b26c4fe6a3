#pragma once

#include "Delimited.h"
#include "core/Node.h"
#include "core/Partition.h"
#include "core/Setting.h"

namespace jobdeck::slurm {

// The replies of `scontrol --oneliner show node`, `show partition` and `show config`.
Parsed<Node> parseNodes(const QByteArray &reply);
Parsed<Partition> parsePartitions(const QByteArray &reply);
Settings parseConfiguration(const QByteArray &reply);

} // namespace jobdeck::slurm
