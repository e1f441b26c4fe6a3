#pragma once

#include "core/Job.h"
#include "core/Table.h"

#include <functional>
#include <span>

namespace jobdeck::slurm {

// What a reply held. Nothing in it is passed over silently: what is not in `rows` is in `unreadable`.
template <class T>
struct Parsed {
    Rows<T> rows;
    QStringList unreadable;
};

// Slurm escapes nothing and any byte may be in a job's name, so each call gets a separator that nobody can foresee.
QString randomSeparator();

// Calls `read` for each run of `fieldCount` fields, every one ended by `separator`. The first field must be a single
// line: what precedes it, such as a login banner, is not data. Returns the records that were cut short or refused.
QStringList forEachRecord(QStringView text, QStringView separator, size_t fieldCount,
                          const std::function<bool(std::span<const QStringView>)> &read);

// Empty for Slurm's words for nothing: (null), N/A, None, Unknown and the like. Not for text that users choose.
QString valueText(QStringView field);
// For text that users choose, where only "(null)" means nothing.
QString freeText(QStringView field);
// Seconds since 1970.
std::optional<Time> epochTime(QStringView field);
// "3:0", or the raw wait status that squeue printed before 23.02.
ExitStatus exitStatusIn(QStringView field);

// One field of a job: Slurm's name for it, and where its value goes.
template <class Record>
struct FieldReader {
    const char *name;
    void (*read)(Record &record, QStringView value);
};

} // namespace jobdeck::slurm
