#pragma once

#include "remote/slurm/CommandRunner.h"

#include <QHash>

namespace jobdeck::test {

using FieldValues = QHash<QString, QByteArray>;

// The line that squeue or sacct would print for `command`, with these values and otherwise those of a running job.
inline QByteArray rowFor(const slurm::Command &command, const FieldValues &values)
{
    static const FieldValues usual{{"JobID", "7"},       {"JobIDRaw", "7"},   {"ArrayTaskID", "N/A"},
                                   {"State", "RUNNING"}, {"UserName", "ann"}, {"Partition", "batch"},
                                   {"Account", "lab"},   {"NumNodes", "1"},   {"WorkDir", "/home/ann"}};
    const auto option = [&](const QString &name) { return command.arguments.filter(name).value(0).mid(name.size()); };
    const bool isQueue = command.program == "squeue";
    QByteArray row;
    for (const QString &field : option(isQueue ? "--Format=" : "--format=").split(u',')) {
        const QString name = field.section(u':', 0, 0);
        row += values.value(name, usual.value(name));
        row += (isQueue ? field.section(u':', 1) : option("--delimiter=")).toUtf8();
    }
    return row + '\n';
}

} // namespace jobdeck::test
