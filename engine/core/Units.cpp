#include "Units.h"

#include <QDateTime>
#include <QRegularExpression>

#include <cmath>
#include <ctime>

namespace jobdeck {
namespace {

// Twelve digits keep every later multiplication within 64 bits.
std::optional<qint64> wholeNumber(QStringView text)
{
    const auto isDigit = [](QChar c) { return c >= u'0' && c <= u'9'; };
    if (text.isEmpty() || text.size() > 12 || !std::ranges::all_of(text, isDigit))
        return std::nullopt;
    return text.toLongLong();
}

// Removes a unit from the end of `text` and returns its size in MiB.
double takeMemoryUnit(QStringView &text)
{
    const QStringView unit = text.endsWith(u'b', Qt::CaseInsensitive) ? text.chopped(1) : text;
    const qsizetype power = unit.isEmpty() ? -1 : QStringView(u"KMGTP").indexOf(unit.back().toUpper());
    if (power < 0)
        return 1;
    text = unit.chopped(1);
    return std::pow(1024.0, double(power - 1));
}

std::optional<Mebibytes> roundedUp(double mebibytes)
{
    constexpr double exbibyte = 1LL << 40;
    if (mebibytes >= 0 && mebibytes <= exbibyte)
        return Mebibytes{qint64(std::ceil(mebibytes))};
    return std::nullopt;
}

std::optional<Seconds> parseOffset(const QString &count, const QString &unit)
{
    static constexpr std::pair<QStringView, int> units[] = {
        {u"seconds", 1}, {u"minutes", 60}, {u"hours", 3600}, {u"days", 86400}, {u"weeks", 604800}};
    for (const auto &[name, length] : units) {
        if (unit.isEmpty() || unit == name || unit == name.chopped(1))
            return Seconds(count.toLongLong() * length);
    }
    return std::nullopt;
}

QDate takeDate(QString &text, QDate today)
{
    static const QRegularExpression named("today|tomorrow");
    static const QRegularExpression iso(R"((\d{4})-(\d\d?)-(\d\d?)t?)");
    static const QRegularExpression american(R"((?<![:\d])(\d\d)[/.]?(\d\d)(?:[/.]?(\d\d))?(?![:\d])-?)");
    QRegularExpressionMatch match;
    QDate date;
    const auto part = [&](int index) { return match.captured(index).toInt(); };
    if (text.contains(named, &match))
        date = today.addDays(match.captured() == "today" ? 0 : 1);
    else if (text.contains(iso, &match))
        date = QDate(part(1), part(2), part(3));
    else if (text.contains(american, &match))
        date = QDate(match.hasCaptured(3) ? 2000 + part(3) : today.year(), part(1), part(2));
    if (date.isValid())
        text.remove(match.capturedStart(), match.capturedLength());
    return date;
}

QTime parseTimeOfDay(const QString &text)
{
    static constexpr std::pair<QStringView, int> names[] = {
        {u"midnight", 0}, {u"elevenses", 11}, {u"noon", 12}, {u"fika", 15}, {u"teatime", 16}};
    for (const auto &[name, hour] : names) {
        if (text == name)
            return {hour, 0};
    }
    static const QRegularExpression clock(R"(^(\d\d?):(\d\d)(?::(\d\d))? *([ap]m)?$)");
    const auto match = clock.match(text);
    if (!match.hasMatch())
        return {};
    int hour = match.captured(1).toInt();
    if (match.hasCaptured(4) && hour <= 12)
        hour = hour % 12 + (match.captured(4) == "pm" ? 12 : 0);
    return {hour, match.captured(2).toInt(), match.captured(3).toInt()};
}

} // namespace

Time wallClock()
{
    return std::chrono::floor<Seconds>(std::chrono::system_clock::now());
}

std::optional<Seconds> parseDuration(QStringView text)
{
    const qsizetype dash = text.indexOf(u'-');
    const auto days = dash < 0 ? 0 : wholeNumber(text.left(dash));
    const auto parts = text.mid(dash + 1).split(u':');
    if (!days || parts.size() > 3)
        return std::nullopt;
    qint64 total = *days * 86400;
    qint64 unit = dash >= 0 || parts.size() == 3 ? 3600 : 60;
    for (const QStringView part : parts) {
        const auto count = wholeNumber(part);
        if (!count)
            return std::nullopt;
        total += *count * unit;
        unit /= 60;
    }
    return Seconds(total);
}

std::optional<TimeLimit> parseTimeLimit(QStringView text)
{
    for (const QStringView word : {QStringView(u"-1"), QStringView(u"INFINITE"), QStringView(u"UNLIMITED")}) {
        if (text.compare(word, Qt::CaseInsensitive) == 0)
            return TimeLimit::unlimited();
    }
    const auto duration = parseDuration(text);
    if (!duration || *duration >= TimeLimit::unlimited().minutes)
        return std::nullopt;
    return TimeLimit{std::chrono::ceil<Minutes>(*duration)};
}

QString formatDuration(Seconds duration)
{
    const long long total = duration.count();
    if (total >= 86400)
        return formatPaddedDuration(duration);
    if (total >= 3600)
        return QString::asprintf("%lld:%02lld:%02lld", total / 3600, total / 60 % 60, total % 60);
    return QString::asprintf("%lld:%02lld", total / 60, total % 60);
}

QString formatPaddedDuration(Seconds duration)
{
    const long long total = duration.count();
    const QString clock = QString::asprintf("%02lld:%02lld:%02lld", total / 3600 % 24, total / 60 % 60, total % 60);
    return total >= 86400 ? QString::number(total / 86400) + u'-' + clock : clock;
}

QString formatTimeLimit(TimeLimit limit)
{
    return limit.isUnlimited() ? "UNLIMITED" : formatDuration(limit.minutes);
}

std::optional<Mebibytes> parseMemory(QStringView text)
{
    const double unit = takeMemoryUnit(text);
    const auto count = wholeNumber(text);
    return count ? roundedUp(double(*count) * unit) : std::nullopt;
}

std::optional<Mebibytes> parsePrintedMemory(QStringView text)
{
    const double unit = takeMemoryUnit(text);
    bool isNumber = false;
    const double count = text.toDouble(&isNumber);
    return isNumber ? roundedUp(count * unit) : std::nullopt;
}

QString formatMemory(Mebibytes size)
{
    if (size.count == 0)
        return "0";
    auto count = double(size.count);
    const char *unit = "MGTP";
    for (; unit[1] && count >= 1024 && std::fmod(count, 512) == 0; ++unit)
        count /= 1024;
    return QString::number(count, 'f', count == std::floor(count) ? 0 : 2) + QLatin1Char(*unit);
}

QString formatTime(Time time)
{
    // Several times quicker than QDateTime, which counts when a command prints 100,000 rows.
    const std::time_t epoch = time.time_since_epoch().count();
    std::tm local{};
    localtime_r(&epoch, &local);
    char text[40];
    return QString::fromLatin1(text, qsizetype(std::strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &local)));
}

std::optional<Time> parseTime(const QString &text, Time now, bool lookBack)
{
    QString rest = text.trimmed().toLower();
    if (rest.startsWith("uts")) {
        const auto epoch = wholeNumber(QStringView(rest).mid(3));
        return epoch ? std::optional(Time(Seconds(*epoch))) : std::nullopt;
    }
    static const QRegularExpression relative(R"(^now(?: *([+-]) *(\d{1,9}) *([a-z]*))?$)");
    if (const auto match = relative.match(rest); match.hasMatch()) {
        const auto offset = parseOffset(match.captured(2), match.captured(3));
        if (!offset)
            return std::nullopt;
        return match.captured(1) == "-" ? now - *offset : now + *offset;
    }
    const QDateTime current = QDateTime::fromSecsSinceEpoch(now.time_since_epoch().count());
    QDate date = takeDate(rest, current.date());
    rest = rest.trimmed();
    const QTime timeOfDay = rest.isEmpty() && date.isValid() ? QTime(0, 0) : parseTimeOfDay(rest);
    if (!timeOfDay.isValid())
        return std::nullopt;
    if (!date.isValid())
        date = current.date().addDays(!lookBack && timeOfDay <= current.time() ? 1 : 0);
    return Time(Seconds(QDateTime(date, timeOfDay).toSecsSinceEpoch()));
}

} // namespace jobdeck
