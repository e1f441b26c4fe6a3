#pragma once

#include "Column.h"

#include <algorithm>

namespace jobdeck {

// A word of a filter: `gpu`, `"two words"` or `user:ann`.
struct FilterTerm {
    std::optional<size_t> column; // unset for a plain word, which any searched column may hold
    QString text;
};

// `keys` are those of the columns. A word whose start is not one of them, such as 10:30, is a plain word.
QList<FilterTerm> parseFilter(const QString &text, const QStringList &keys);

// Lets through the records that match every term, in any letter case.
template <class T>
class Filter {
public:
    Filter() = default;

    explicit Filter(const QString &text)
    {
        QStringList keys;
        for (const Column<T> &column : columnsOf<T>())
            keys << column.key;
        m_terms = parseFilter(text, keys);
    }

    bool matches(const T &record, Time now) const
    {
        return std::ranges::all_of(m_terms, [&](const FilterTerm &term) {
            const auto holdsText = [&](const Column<T> &column) {
                return toText(column.value(record, now)).contains(term.text, Qt::CaseInsensitive);
            };
            if (term.column)
                return holdsText(columnsOf<T>()[*term.column]);
            return std::ranges::any_of(columnsOf<T>(), [&](const Column<T> &column) {
                return column.is(ColumnInfo::Searched) && holdsText(column);
            });
        });
    }

private:
    QList<FilterTerm> m_terms;
};

} // namespace jobdeck
