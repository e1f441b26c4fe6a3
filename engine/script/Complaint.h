#pragma once

#include "core/Result.h"

namespace jobdeck {

// Something that one of Slurm's commands says on stderr, and the exit code that follows if it stops there.
struct Complaint {
    enum class Tone {
        Plain,   // printed as it is
        Usage,   // sbatch: unrecognized option '--x', then a pointer to --help
        Warning, // sbatch: warning: ...
        Error,   // sbatch: error: ...
        Fatal,   // sbatch: fatal: ...
    };

    QString message; // may have several lines
    Tone tone = Tone::Error;
    int exitCode = 1;
    std::optional<int> line; // of the script, from 1

    // As `program` prints it, without the last line end.
    QString text(const QString &program) const;
    Error toError() const { return {.kind = Error::Kind::BadScript, .message = message, .line = line}; }
};

// The exit code of sbatch, salloc and srun for an option that they cannot read.
inline constexpr int badOptionExitCode = 255;

// For what Slurm has and Jobdeck has not. `what` is spelt as the user would type it.
Complaint notImplemented(const QString &what);

} // namespace jobdeck
