#pragma once

#include "Value.h"

#include <QCoreApplication>

#include <span>

namespace jobdeck {

struct ColumnInfo {
    enum Trait {
        Searched = 1 << 0, // by the plain words of a filter
        Numeric = 1 << 1,  // aligned to the right
        Ticking = 1 << 2,  // changes with the clock alone
        KeyOrder = 1 << 3, // sorts as the records' keys do
        Metered = 1 << 4,  // its values are shares
    };

    const char *key = nullptr; // stable: filters and settings use it
    const char *titleSource = nullptr;
    int width = 12; // in digits
    int traits = 0;

    QString title() const { return QCoreApplication::translate("Column", titleSource); }
    bool is(Trait trait) const { return (traits & trait) != 0; }
};

// The one description of a field, which drives its header, cell, sorting, filtering and details.
template <class T>
struct Column : ColumnInfo {
    Value (*value)(const T &record, Time now) = nullptr;
};

// In the order in which tables and details show them.
template <class T>
std::span<const Column<T>> columnsOf();

struct Fact {
    QString title;
    Value value;
};

// The fields that have something to say.
template <class T>
QList<Fact> factsOf(const T &record, Time now)
{
    QList<Fact> facts;
    for (const Column<T> &column : columnsOf<T>()) {
        if (Value value = column.value(record, now); !toText(value).isEmpty())
            facts << Fact{column.title(), std::move(value)};
    }
    return facts;
}

} // namespace jobdeck
