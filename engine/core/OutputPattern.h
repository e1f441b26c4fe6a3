#pragma once

#include "Job.h"

namespace jobdeck {

enum class Stream { Input, Output, Error };

// Which process a file is for. The default is the batch script.
struct PatternPlace {
    QString step = "batch";
    QString node; // empty for the job's batch host
    int nodeIndex = 0;
    int task = 0;
};

// Fills in %j, %A, %3a, %x and the rest.
QString expandPattern(const QString &pattern, const Job &job, const PatternPlace &place = {});

// The absolute file of a batch job's stream, defaults included.
QString streamPath(const Job &job, Stream stream);

} // namespace jobdeck
