#pragma once

#include "CommandRunner.h"
#include "Delimited.h"

namespace jobdeck::slurm {

// `filters` are squeue's own options, such as --me.
Command queueCommand(const QString &separator, const QStringList &filters);
Parsed<Job> parseQueue(const QByteArray &reply, const QString &separator);

} // namespace jobdeck::slurm
