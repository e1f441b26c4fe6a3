#pragma once

#include "core/Result.h"
#include "core/Setting.h"

namespace jobdeck {

// One line of a file in slurm.conf's syntax, with its continuations.
struct ConfLine {
    QString file;
    int number = 0;
    Settings settings;

    Error blame(const QString &message) const;
};

// Follows Include lines. Nothing that the file names is run or contacted.
Result<QList<ConfLine>> readConfFile(const QString &path);
Result<QList<ConfLine>> parseConfText(const QString &text, const QString &path);

} // namespace jobdeck
