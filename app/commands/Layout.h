#pragma once

#include "Field.h"
#include "Session.h"
#include "script/Arguments.h"

namespace jobdeck {

// The format languages of squeue, sinfo and sprio: -o "%.8i %j" and -O JobID:.8,Name.
class Layout {
public:
    // From whichever of --format and --Format came last, else from `standard`. As in Slurm, an unknown field draws
    // a complaint and no more.
    Layout(const Session &session, FieldNames fields, const GivenOptions &options, const QString &standard);

    bool shows(int field) const;
    void printHeadings() const;
    void print(const CellSource &cells) const;

private:
    struct Column {
        int field = -1; // none: only the suffix is printed
        int width = 0;  // zero for the whole value
        bool isRight = false;
        QString suffix;
    };

    static Column takeWidth(QStringView &text);
    void readLetters(const Session &session, const QString &format);
    void readNames(const Session &session, const QString &format);

    FieldNames m_fields;
    QList<Column> m_columns;
};

// The order that --sort=`keys` ("P,t,-p") puts `count` lines in. Ties keep their order.
std::vector<size_t> sortedOrder(const QString &keys, const FieldNames &fields, size_t count,
                                const std::function<Cell(size_t line, int field)> &cell);

// Sorts and prints the lines, under their headings unless --noheader was given.
template <class Fields, class Line>
void printListing(const Layout &layout, const Fields &fields, const std::vector<Line> &lines,
                  const GivenOptions &options, const QString &standardOrder)
{
    if (!options.has("noheader"))
        layout.printHeadings();
    const auto cell = [&](size_t line, int field) { return fields[field].cell(lines[line]); };
    const QString keys = options.has("sort") ? options.text("sort") : standardOrder;
    for (const size_t line : sortedOrder(keys, namesOf(fields), lines.size(), cell))
        layout.print(cellsOf(fields, lines[line]));
}

} // namespace jobdeck
