#pragma once

#include "CommandRunner.h"

namespace jobdeck::slurm {

// The script goes in on stdin, so what is submitted is what the editor shows, saved or not.
Command submitCommand(const SubmitScript &request);
Result<Submitted> parseSubmission(const CommandOutput &output);

} // namespace jobdeck::slurm
