#pragma once

#include "core/Request.h"

namespace jobdeck {

// What sbatch makes of a script, its options and its SBATCH_* variables, before any controller sees the job.
struct Submission {
    QList<JobSpec> components;  // several for a heterogeneous job; name, workDir and command are filled in
    QByteArrayList environment; // what --export lets through
    QStringList notices;        // complaints that do not stop the job
    bool testOnly = false;
};

// Refuses, with Error::Kind::BadScript, what sbatch itself would, and any option that the engine does not implement.
Result<Submission> readSubmission(const SubmitScript &request, Time now);

} // namespace jobdeck
