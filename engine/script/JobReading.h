#pragma once

#include "JobOptions.h"

namespace jobdeck {

// What a list of options adds up to.
struct JobReading {
    JobSpec spec;              // as far as it could be read; workDir is as typed
    QList<Complaint> problems; // the first is what the command stops with
    QList<Complaint> notices;
};

// Applies options in order (script, environment, command line) and checks that they go together.
// Names that are not among jobOptions() are the caller's business, and are passed over.
JobReading readJob(const GivenOptions &options, Time now);

// What a component of a heterogeneous job hands on to the next.
GivenOptions carriedOn(const GivenOptions &options);

// A command line cut at each lone colon into the components of a heterogeneous job.
// The operands of the last component are those of the whole command.
QList<ParsedArguments> parseComponents(const QStringList &words, std::span<const Option> table);

// What --export=`choice` lets through of NAME=VALUE entries. An empty choice means ALL.
QByteArrayList exportedEnvironment(const QByteArrayList &environment, const QString &choice);

} // namespace jobdeck
