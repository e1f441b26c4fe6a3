#pragma once

#include "Session.h"
#include "script/Arguments.h"

namespace jobdeck {

struct CommandSyntax {
    const char *operands; // for the first line of --help
    std::span<const Option> options;
    QStringList missing; // Slurm's options that we lack, as "name" or "letter,name"; they are refused by name
};

// Reads the command's variables (SQUEUE_FORMAT...) and then its arguments. Acts on --help, --usage and --version.
ParsedArguments readCommandLine(const Session &session, const QStringList &arguments, const CommandSyntax &syntax);

// As it is shown in help: "-t, --time=VALUE".
QString optionSpelling(const Option &option);
// Programs parse this line, so it has the followed release and nothing else.
QString slurmVersionLine();

QByteArrayList processEnvironment();

// What is between the commas of an option's last value.
QStringList listIn(const GivenOptions &options, const char *name);
// An empty list allows everything. `values` may have commas, as a waiting job's partitions do.
bool allows(const QStringList &list, const QString &values);
// User names, from names or numeric ids.
QStringList userNames(const QStringList &namesOrIds);
bool isKnownUser(const QString &name, const Snapshot &snapshot);
bool sharesNode(const QString &hostList, const QStringList &nodes);

// Key=Value, or a bare word as a key.
Setting settingFrom(const QString &word);

// A time in the past or future as sacct and sreport take it, or `standard` if the text is empty.
Time momentOr(const QString &text, Time standard);

// Whether `word` is `keyword`, or a start of it with at least `least` letters, in any letter case.
bool abbreviates(QStringView word, QStringView keyword, qsizetype least);

// Calls `print` once, or with --iterate every so many seconds for ever.
void printRepeatedly(const GivenOptions &options, const std::function<void()> &print);

} // namespace jobdeck
