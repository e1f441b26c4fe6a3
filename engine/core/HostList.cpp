#include "HostList.h"

namespace jobdeck {
namespace {

bool isAsciiDigit(QChar c)
{
    return c >= u'0' && c <= u'9';
}

bool isHostNumber(QStringView text)
{
    return !text.isEmpty() && text.size() <= 18 && std::ranges::all_of(text, isAsciiDigit);
}

QString paddedNumber(qint64 number, qsizetype width)
{
    return QString::number(number).rightJustified(width, u'0');
}

// The numbers of "01-03,7", if there are at most `room`.
std::optional<QStringList> expandRanges(QStringView ranges, qsizetype room)
{
    QStringList numbers;
    for (const QStringView range : ranges.split(u',')) {
        const qsizetype dash = range.indexOf(u'-');
        const QStringView low = dash < 0 ? range : range.left(dash);
        const QStringView high = range.mid(dash + 1);
        if (!isHostNumber(low) || !isHostNumber(high))
            return std::nullopt;
        const qint64 first = low.toLongLong();
        const qint64 last = high.toLongLong();
        if (last < first || last - first >= room - numbers.size())
            return std::nullopt;
        for (qint64 number = first; number <= last; ++number)
            numbers << paddedNumber(number, low.size());
    }
    return numbers;
}

std::optional<QStringList> expandPattern(QStringView pattern, qsizetype room)
{
    constexpr qsizetype maxPatternText = 255;
    QStringList hosts{QString()};
    for (qsizetype open = 0; (open = pattern.indexOf(u'[')) >= 0;) {
        const qsizetype close = pattern.indexOf(u']');
        if (close < open || hosts.first().size() + open > maxPatternText)
            return std::nullopt;
        const auto numbers = expandRanges(pattern.mid(open + 1, close - open - 1), room / hosts.size());
        if (!numbers)
            return std::nullopt;
        QStringList longer;
        for (QString &host : hosts) {
            host += pattern.left(open);
            for (const QString &number : *numbers)
                longer << host + number;
        }
        hosts = std::move(longer);
        pattern = pattern.mid(close + 1);
    }
    if (pattern.contains(u']') || pattern.size() > maxPatternText || hosts.size() > room)
        return std::nullopt;
    for (QString &host : hosts)
        host += pattern;
    return hosts;
}

struct NumberedHost {
    QStringView prefix;
    QStringView digits;
};

NumberedHost splitNumber(QStringView host)
{
    qsizetype start = host.size();
    while (start > 0 && host.size() - start < 18 && isAsciiDigit(host[start - 1]))
        --start;
    return {host.left(start), host.mid(start)};
}

} // namespace

QList<QStringView> splitOutsideBrackets(QStringView text, QStringView separators)
{
    QList<QStringView> parts;
    int depth = 0;
    qsizetype start = 0;
    for (qsizetype i = 0; i <= text.size(); ++i) {
        if (i == text.size() || (depth == 0 && separators.contains(text[i]))) {
            if (i > start)
                parts << text.mid(start, i - start);
            start = i + 1;
        } else if (text[i] == u'[' || text[i] == u'(') {
            ++depth;
        } else if (text[i] == u']' || text[i] == u')') {
            --depth;
        }
    }
    return parts;
}

std::optional<QStringList> expandHostList(QStringView list)
{
    QStringList hosts;
    for (const QStringView pattern : splitOutsideBrackets(list, u", \t\n")) {
        const auto more = expandPattern(pattern, maxHostListSize - hosts.size());
        if (!more)
            return std::nullopt;
        hosts += *more;
    }
    return hosts;
}

QString compressHostList(const QStringList &hosts)
{
    QStringList groups;
    for (qsizetype i = 0; i < hosts.size();) {
        const NumberedHost head = splitNumber(hosts[i]);
        const auto digitsAt = [&](qsizetype index) {
            const NumberedHost host = index < hosts.size() ? splitNumber(hosts[index]) : NumberedHost{};
            return host.prefix == head.prefix ? host.digits : QStringView();
        };
        if (head.digits.isEmpty() || digitsAt(i + 1).isEmpty()) {
            groups << hosts[i++];
            continue;
        }
        QStringList ranges;
        while (!digitsAt(i).isEmpty()) {
            const QStringView first = digitsAt(i);
            QStringView last = first;
            while (digitsAt(++i) == paddedNumber(last.toLongLong() + 1, first.size()))
                last = digitsAt(i);
            ranges << (first == last ? first.toString() : first.toString() + u'-' + last.toString());
        }
        groups << head.prefix.toString() + u'[' + ranges.join(u',') + u']';
    }
    return groups.join(u',');
}

bool naturalLess(QStringView left, QStringView right)
{
    const auto takeNumber = [](QStringView text, qsizetype &at) {
        while (at < text.size() && text[at] == u'0')
            ++at;
        const qsizetype start = at;
        while (at < text.size() && isAsciiDigit(text[at]))
            ++at;
        return text.mid(start, at - start);
    };
    qsizetype l = 0;
    qsizetype r = 0;
    while (l < left.size() && r < right.size()) {
        if (isAsciiDigit(left[l]) && isAsciiDigit(right[r])) {
            const QStringView a = takeNumber(left, l);
            const QStringView b = takeNumber(right, r);
            if (a != b)
                return a.size() != b.size() ? a.size() < b.size() : a < b;
        } else if (left[l++] != right[r++]) {
            return left[l - 1] < right[r - 1];
        }
    }
    if (l == left.size() && r == right.size())
        return left < right;
    return l == left.size();
}

} // namespace jobdeck
