#include "IndexSet.h"

#include <QStringList>

namespace jobdeck {
namespace {

std::optional<quint32> parseIndex(QStringView text)
{
    bool isNumber = false;
    const quint32 index = text.toUInt(&isNumber);
    return isNumber && index <= IndexSet::maxIndex ? std::optional(index) : std::nullopt;
}

} // namespace

std::optional<IndexSet> IndexSet::parse(QStringView text)
{
    QList<Range> ranges;
    for (QStringView item : text.split(u',')) {
        const qsizetype colon = item.indexOf(u':');
        const auto step = colon < 0 ? 1 : parseIndex(item.mid(colon + 1));
        item = colon < 0 ? item : item.left(colon);
        const qsizetype dash = item.indexOf(u'-');
        const auto first = parseIndex(dash < 0 ? item : item.left(dash));
        const auto last = parseIndex(item.mid(dash + 1));
        if (!first || !last || !step || *step == 0 || *last < *first || ranges.size() > maxIndex)
            return std::nullopt;
        if (*step == 1)
            ranges << Range{*first, *last};
        for (quint32 index = *first; *step > 1 && index <= *last; index += *step)
            ranges << Range{index, index};
    }
    std::ranges::sort(ranges, {}, &Range::first);
    IndexSet set;
    for (const Range range : std::as_const(ranges))
        set.insert(range);
    return set;
}

qint64 IndexSet::size() const
{
    qint64 total = 0;
    for (const Range range : m_ranges)
        total += range.last - range.first + 1;
    return total;
}

bool IndexSet::contains(quint32 index) const
{
    const auto range = std::ranges::lower_bound(m_ranges, index, {}, &Range::last);
    return range != m_ranges.end() && range->first <= index;
}

QList<quint32> IndexSet::values() const
{
    QList<quint32> all;
    for (const Range range : m_ranges) {
        for (quint32 index = range.first; index <= range.last; ++index)
            all << index;
    }
    return all;
}

quint32 IndexSet::step() const
{
    if (m_ranges.size() < 2)
        return 1;
    const quint32 distance = m_ranges[1].first - first();
    for (qsizetype i = 0; i < m_ranges.size(); ++i) {
        const auto expected = quint32(first() + i * distance);
        if (m_ranges[i] != Range{expected, expected})
            return 1;
    }
    return distance;
}

void IndexSet::insert(Range range)
{
    const auto begin = std::ranges::lower_bound(m_ranges, range.first, {}, [](Range r) { return r.last + 1; });
    auto end = begin;
    for (; end != m_ranges.end() && end->first <= range.last + 1; ++end)
        range = {std::min(range.first, end->first), std::max(range.last, end->last)};
    m_ranges.insert(m_ranges.erase(begin, end), range);
}

void IndexSet::remove(quint32 index)
{
    if (!contains(index))
        return;
    const auto found = std::ranges::lower_bound(m_ranges, index, {}, &Range::last);
    const Range range = *found;
    m_ranges.erase(found);
    if (range.first < index)
        insert({range.first, index - 1});
    if (index < range.last)
        insert({index + 1, range.last});
}

QString IndexSet::toString() const
{
    QStringList items;
    for (const Range range : m_ranges)
        items << QString::number(range.first) + (range.last > range.first ? u'-' + QString::number(range.last) : "");
    return items.join(u',');
}

QString IndexSet::toSteppedString() const
{
    if (m_ranges.size() > 2 && step() > 1)
        return QString("%1-%2:%3").arg(first()).arg(last()).arg(step());
    return toString();
}

std::optional<ArrayTasks> ArrayTasks::parse(QStringView text)
{
    const qsizetype percent = text.indexOf(u'%');
    const auto throttle = percent < 0 ? 0 : parseIndex(text.mid(percent + 1));
    QStringView list = percent < 0 ? text : text.left(percent);
    if (list.startsWith(u'[') && list.endsWith(u']'))
        list = list.mid(1).chopped(1);
    const auto indices = IndexSet::parse(list);
    if (!indices || !throttle)
        return std::nullopt;
    return ArrayTasks{*indices, *throttle > 0 ? std::optional<int>(*throttle) : std::nullopt};
}

QString ArrayTasks::toString() const
{
    return indices.toSteppedString() + (throttle ? u'%' + QString::number(*throttle) : "");
}

} // namespace jobdeck
