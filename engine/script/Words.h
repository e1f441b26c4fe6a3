#pragma once

#include "Complaint.h"

namespace jobdeck {

struct ByteRange {
    qsizetype begin = 0;
    qsizetype end = 0;

    qsizetype size() const { return end - begin; }
    bool operator==(const ByteRange &) const = default;
};

// A word of a directive line.
struct ScriptWord {
    QString text;    // without its quotes and backslashes
    ByteRange range; // as typed
    int line = 0;    // from 1
};

// Calls `visit(number, range)` for each line, its line end left out, until that returns false.
void forEachLine(QByteArrayView script, auto visit)
{
    int number = 1;
    for (qsizetype begin = 0; begin < script.size(); ++number) {
        const qsizetype found = script.indexOf('\n', begin);
        const qsizetype end = found < 0 ? script.size() : found;
        if (!visit(number, ByteRange{begin, end}))
            return;
        begin = end + 1;
    }
}

struct LineWords {
    QList<ScriptWord> words; // an unclosed quote runs to the end of the line
    std::optional<Complaint> problem;
};

// Splits what follows a directive's keyword as sbatch does. `file` names the script in messages.
LineWords splitWords(QByteArrayView script, ByteRange rest, int line, const QString &file);

// The bytes that splitWords reads as `text`, which has no line end. Quotes are added only where needed.
QByteArray quoteWord(const QString &text);

} // namespace jobdeck
