#include "ScriptCases.h"

#include "Paths.h"

namespace jobdeck::test {

QList<ScriptCase> scriptCases()
{
    const QString folder = sourcePath("tests/cases/scripts/");
    QList<ScriptCase> cases;
    for (const QString &row : QString::fromUtf8(readFile(folder + "expected.tsv")).trimmed().split(u'\n').mid(1)) {
        const QStringList cells = row.split(u'\t');
        cases << ScriptCase{folder + cells[0], readFile(folder + cells[0]),
                            cells[2].toInt(),  cells[3],
                            cells[5].toInt(),  cells[7] == u"accepted" ? QString() : cells[7]};
    }
    return cases;
}

} // namespace jobdeck::test
