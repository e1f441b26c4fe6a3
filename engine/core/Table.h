#pragma once

#include "Units.h"

#include <algorithm>
#include <memory>
#include <vector>

namespace jobdeck {

template <class T>
using Row = std::shared_ptr<const T>;
template <class T>
using Rows = std::vector<Row<T>>;

enum class Coverage {
    None, // not read yet, or not asked for
    Mine,
    All,
    Hidden, // by the site
};

struct TableStatus {
    Coverage coverage = Coverage::None;
    Time asOf;

    JOBDECK_FIELDS(coverage, asOf)
};

// What turns one version of a table into the next. Both lists are sorted by key.
template <class T>
struct Changes {
    Rows<T> changed; // or new
    std::vector<typename T::Key> gone;
    std::optional<TableStatus> status;

    bool isEmpty() const { return changed.empty() && gone.empty(); }
    JOBDECK_FIELDS(changed, gone, status)
};

// Immutable records sorted by key. Copies are cheap, and versions share their unchanged rows.
template <class T>
class Table {
public:
    using Key = typename T::Key;

    const Rows<T> &rows() const { return *m_rows; }
    auto begin() const { return m_rows->begin(); }
    auto end() const { return m_rows->end(); }
    qsizetype size() const { return qsizetype(m_rows->size()); }
    const TableStatus &status() const { return m_status; }

    Row<T> find(const Key &key) const
    {
        const auto row = std::lower_bound(begin(), end(), key, isBefore);
        return row != end() && (*row)->key() == key ? *row : nullptr;
    }

    Table with(const Changes<T> &changes) const
    {
        Table next = *this;
        next.m_status = changes.status.value_or(m_status);
        if (changes.isEmpty())
            return next;
        Rows<T> merged;
        merged.reserve(m_rows->size() + changes.changed.size());
        auto old = begin();
        auto gone = changes.gone.begin();
        const auto keepRowsBefore = [&](const Key &key) {
            const auto stop = std::lower_bound(old, end(), key, isBefore);
            merged.insert(merged.end(), old, stop);
            old = stop != end() && (*stop)->key() == key ? stop + 1 : stop;
        };
        for (const Row<T> &row : changes.changed) {
            for (; gone != changes.gone.end() && *gone < row->key(); ++gone)
                keepRowsBefore(*gone);
            keepRowsBefore(row->key());
            merged.push_back(row);
        }
        std::for_each(gone, changes.gone.end(), keepRowsBefore);
        merged.insert(merged.end(), old, end());
        next.m_rows = std::make_shared<const Rows<T>>(std::move(merged));
        return next;
    }

    // What makes this table hold exactly `fresh`, which may come in any order.
    Changes<T> changesTo(Rows<T> fresh, TableStatus status) const
    {
        sortByKey(fresh);
        Changes<T> changes{.status = status};
        auto old = begin();
        for (Row<T> &row : fresh) {
            for (; old != end() && isBefore(*old, row->key()); ++old)
                changes.gone.push_back((*old)->key());
            const bool isKnown = old != end() && (*old)->key() == row->key();
            if (!isKnown || (*old != row && **old != *row))
                changes.changed.push_back(std::move(row));
            if (isKnown)
                ++old;
        }
        for (; old != end(); ++old)
            changes.gone.push_back((*old)->key());
        return changes;
    }

    static void sortByKey(Rows<T> &rows)
    {
        const auto byKey = [](const Row<T> &a, const Row<T> &b) { return a->key() < b->key(); };
        if (!std::is_sorted(rows.begin(), rows.end(), byKey))
            std::sort(rows.begin(), rows.end(), byKey);
    }

private:
    static bool isBefore(const Row<T> &row, const Key &key) { return row->key() < key; }

    std::shared_ptr<const Rows<T>> m_rows = std::make_shared<const Rows<T>>();
    TableStatus m_status;
};

} // namespace jobdeck
