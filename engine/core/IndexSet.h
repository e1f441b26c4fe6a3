#pragma once

#include "Fields.h"

#include <QList>
#include <QString>

#include <optional>

namespace jobdeck {

// Ascending whole numbers kept as ranges: array tasks, core numbers, GPU indices.
class IndexSet {
public:
    struct Range {
        quint32 first = 0;
        quint32 last = 0;

        JOBDECK_FIELDS(first, last)
        bool operator==(const Range &) const = default;
    };

    // Slurm's own ceiling on an array index.
    static constexpr quint32 maxIndex = 4'000'000;

    // "1,3,8-12" or "0-15:4". Nothing if it is malformed, descends or passes maxIndex.
    static std::optional<IndexSet> parse(QStringView text);

    bool isEmpty() const { return m_ranges.isEmpty(); }
    qint64 size() const;
    quint32 first() const { return m_ranges.first().first; }
    quint32 last() const { return m_ranges.last().last; }
    bool contains(quint32 index) const;
    QList<quint32> values() const;
    // The distance between members if it is always the same, else 1.
    quint32 step() const;

    void insert(quint32 index) { insert({index, index}); }
    void insert(Range range);
    void remove(quint32 index);

    QString toString() const;
    // As Slurm prints array tasks, which spells evenly spaced ones as 0-12:4.
    QString toSteppedString() const;

    JOBDECK_FIELDS(m_ranges)
    bool operator==(const IndexSet &) const = default;

private:
    QList<Range> m_ranges; // ascending, with gaps between them
};

// The tasks of an array, as in 1-50%4.
struct ArrayTasks {
    IndexSet indices;
    std::optional<int> throttle;

    static std::optional<ArrayTasks> parse(QStringView text);
    QString toString() const;

    JOBDECK_FIELDS(indices, throttle)
    bool operator==(const ArrayTasks &) const = default;
};

} // namespace jobdeck
