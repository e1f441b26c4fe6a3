#pragma once

#include "Scanner.h"

namespace jobdeck {

// Options are named in full and without dashes: "job-name". `header` is scanScript() of the same bytes.

// Replaces a range of bytes. With nothing to change, both are empty.
struct Edit {
    ByteRange range;
    QByteArray bytes;
};

// The value that sbatch would use: nothing if the option is not there, and empty if it has no value.
std::optional<QString> optionValue(const ScriptHeader &header, const QString &name, qsizetype component = 0);

// Changes only the value of the option that is in force, or adds a line. An empty value sets an option that
// needs none and removes one that does. Fails if a directive cannot hold the value, or a #PBS line would beat it.
Result<Edit> setOption(QByteArrayView script, const ScriptHeader &header, const QString &name, const QString &value,
                       qsizetype component = 0);

// Removes every use of the option, and its line if nothing else is left there.
Result<Edit> removeOption(QByteArrayView script, const ScriptHeader &header, const QString &name,
                          qsizetype component = 0);

QByteArray withEdit(QByteArray script, const Edit &edit);

} // namespace jobdeck
