#pragma once

#include "Arguments.h"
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

// The same in full, for the sbatch command, which has more to print and to act on.
struct SubmissionReading {
    Submission submission;
    GivenOptions options; // of the last component, from all sources
    QList<Complaint> notices;
    std::optional<Complaint> problem;
};
SubmissionReading examineSubmission(const SubmitScript &request, Time now);

} // namespace jobdeck
