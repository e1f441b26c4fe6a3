#pragma once

#include "Cell.h"

#include <functional>
#include <span>
#include <vector>

namespace jobdeck {

struct FieldName {
    const char *name = "";
    char letter = 0;             // in a format with percent signs
    const char *title = nullptr; // null if it is the name
    int width = 0;               // in a report; negative for text at the left

    QString heading() const { return QString::fromLatin1(title ? title : name); }
};

// A row of the one table that a kind of record has. Formats, headings and sorting all read it.
template <class Line>
struct Field {
    FieldName name;
    Cell (*cell)(const Line &line) = nullptr; // null for what the engine does not measure, which prints as nothing
};

using FieldNames = std::vector<FieldName>;
using CellSource = std::function<Cell(int field)>;

template <class Fields>
FieldNames namesOf(const Fields &fields)
{
    FieldNames names;
    for (const auto &field : fields)
        names.push_back(field.name);
    return names;
}

template <class Fields, class Line>
CellSource cellsOf(const Fields &fields, const Line &line)
{
    return [&](int field) { return fields[field].cell ? fields[field].cell(line) : Cell(); };
}

} // namespace jobdeck
