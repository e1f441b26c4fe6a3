#pragma once

#include "CommandRunner.h"

namespace jobdeck::slurm {

// The command that does it, still without the jobs' ids.
Command controlCommand(const ControlJobs &request);
Command controlCommand(const SignalJobs &request);

// Runs `command` on the jobs, a few hundred at a time, and gathers what Slurm says of each.
void runOnJobs(CommandRunner &runner, const Command &command, const QList<JobRef> &jobs,
               const std::function<void(Result<Reply>)> &done);

Result<JobFailures> parseJobFailures(const CommandOutput &output);

} // namespace jobdeck::slurm
