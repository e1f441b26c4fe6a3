#pragma once

#include "Field.h"
#include "script/Arguments.h"

namespace jobdeck {

// The tables of sacct, sacctmgr, sstat, sshare and sreport: -o JobID,State%20, ruled or with --parsable2.
class Report {
public:
    // Fields may be abbreviated. An unknown one stops the command.
    Report(FieldNames fields, const QString &format, const GivenOptions &options);

    void printHeadings() const; // unless --noheader was given
    void print(const CellSource &cells) const;

    template <class Fields, class Line>
    void printAll(const Fields &fields, const std::vector<Line> &lines) const
    {
        printHeadings();
        for (const Line &line : lines)
            print(cellsOf(fields, line));
    }

private:
    struct Column {
        int field = 0;
        int width = 0;
    };

    void printRow(const std::function<QString(const Column &)> &text, bool marksCuts) const;

    FieldNames m_fields;
    QList<Column> m_columns;
    bool m_hasHeadings;
    bool m_isParsable;
    bool m_endsInDelimiter;
    QString m_delimiter;
};

// For --helpformat.
void printFieldNames(const FieldNames &fields);

} // namespace jobdeck
