#pragma once

#include <QStringList>

namespace jobdeck::test {

// A script of tests/cases/scripts, and what Slurm 24.11 made of it on tests/cases/lab.conf.
struct ScriptCase {
    QString path;
    QByteArray bytes;
    int line = 0; // of its fault, if it has one
    QString jobName;
    int minutes = 0;
    QString refusal; // the first line that sbatch printed; empty if it accepted the script
};

QList<ScriptCase> scriptCases();

} // namespace jobdeck::test
