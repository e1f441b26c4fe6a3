#include "Cell.h"

#include "core/HostList.h"

#include <cmath>
#include <ctime>

namespace jobdeck {
namespace {

std::tm localTimeOf(Time time)
{
    const std::time_t epoch = time.time_since_epoch().count();
    std::tm local{};
    localtime_r(&epoch, &local);
    return local;
}

QString formattedAs(const char *format, Time time)
{
    const std::tm local = localTimeOf(time);
    char text[256];
    return QString::fromUtf8(text, qsizetype(std::strftime(text, sizeof text, format, &local)));
}

const char *relativeFormat(Time time)
{
    const auto dayOf = [](Time moment) {
        return (moment.time_since_epoch().count() + localTimeOf(moment).tm_gmtoff) / 86400;
    };
    const qint64 days = dayOf(time) - dayOf(wallClock());
    if (std::abs(days) <= 1)
        return days == 0 ? "%H:%M:%S" : days < 0 ? "Ystday %H:%M" : "Tomorr %H:%M";
    if (std::abs(days) > 365)
        return "%-d %b %Y";
    return days < 0 || days > 6 ? "%-d %b %H:%M" : "%a %H:%M";
}

} // namespace

bool Cell::operator<(const Cell &other) const
{
    return rank || other.rank ? rank < other.rank : naturalLess(text, other.text);
}

QString shownTime(Time time)
{
    static const QByteArray format = qgetenv("SLURM_TIME_FORMAT");
    if (format == "relative")
        return formattedAs(relativeFormat(time), time);
    return format.contains('%') ? formattedAs(format.constData(), time) : formatTime(time);
}

Cell timeCell(std::optional<Time> time, const char *absent)
{
    if (!time)
        return {absent, std::numeric_limits<qint64>::max()};
    return {shownTime(*time), time->time_since_epoch().count()};
}

QString dateLine()
{
    return formattedAs("%a %b %d %H:%M:%S %Y", wallClock());
}

QString textOr(const QString &text, const char *absent)
{
    return text.isEmpty() ? QString::fromLatin1(absent) : text;
}

Cell countOr(std::optional<int> count, const char *absent)
{
    return count ? Cell(*count) : Cell(absent);
}

QString fixedPoint(double number, int decimals)
{
    return QString::number(number, 'f', decimals);
}

QString SizeStyle::format(double count, QChar unit) const
{
    constexpr QStringView units = u"KMGTP";
    if (count == 0)
        return "0";
    qsizetype power = units.indexOf(unit);
    if (!m_unit.isNull()) {
        count *= std::pow(1024.0, double(power - units.indexOf(m_unit)));
        power = units.indexOf(m_unit);
    }
    for (; m_unit.isNull() && m_converts && power < 4 && count >= 1024 && std::fmod(count, 512) == 0; ++power)
        count /= 1024;
    return fixedPoint(count, count == std::floor(count) ? 0 : 2) + units[power];
}

} // namespace jobdeck
