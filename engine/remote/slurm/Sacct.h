#pragma once

#include "CommandRunner.h"
#include "Delimited.h"

namespace jobdeck::slurm {

struct HistoryFormat {
    QString separator;
    bool hasLogPaths = false; // sacct knows them from 24.05
};

Command historyCommand(const ReadHistory &request, const HistoryFormat &format);
Parsed<Job> parseHistory(const QByteArray &reply, const HistoryFormat &format);

// The script in a reply of `sacct --batch-script`, if the site stores scripts.
std::optional<QByteArray> parseStoredScript(const QByteArray &reply);

} // namespace jobdeck::slurm
