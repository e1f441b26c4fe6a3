#include "Delimited.h"

#include <QRandomGenerator>

namespace jobdeck::slurm {

QString randomSeparator()
{
    // squeue reads a leading digit, sign, dot or blank as a width.
    return u'\x1f' + QString::number(QRandomGenerator::system()->generate64() >> 16, 36) + u'\x1e';
}

QStringList forEachRecord(QStringView text, QStringView separator, size_t fieldCount,
                          const std::function<bool(std::span<const QStringView>)> &read)
{
    QStringList unreadable;
    std::vector<QStringView> fields;
    const auto giveUp = [&] {
        QStringList start;
        for (const QStringView field : std::span(fields).first(std::min<size_t>(fields.size(), 5)))
            start << field.left(40).toString();
        unreadable << start.join(u' ');
    };
    qsizetype start = 0;
    // Looking for one character is several times faster than looking for a string.
    for (qsizetype at = 0; (at = text.indexOf(separator.front(), at)) >= 0;) {
        if (!text.sliced(at).startsWith(separator)) {
            ++at;
            continue;
        }
        const QStringView field = text.sliced(start, at - start);
        fields.push_back(fields.empty() ? field.sliced(field.lastIndexOf(u'\n') + 1) : field);
        start = at += separator.size();
        if (fields.size() == fieldCount) {
            if (!read(fields))
                giveUp();
            fields.clear();
        }
    }
    if (!fields.empty())
        giveUp();
    return unreadable;
}

QString valueText(QStringView field)
{
    static constexpr QStringView blanks[] = {u"(null)", u"N/A",     u"n/a",     u"None",
                                             u"NONE",   u"Unknown", u"NOT_SET", u"None assigned"};
    return std::ranges::find(blanks, field) == std::end(blanks) ? field.toString() : QString();
}

QString freeText(QStringView field)
{
    return field == u"(null)" ? QString() : field.toString();
}

std::optional<Time> epochTime(QStringView field)
{
    const qint64 seconds = field.toLongLong();
    return seconds > 0 ? std::optional(Time(Seconds(seconds))) : std::nullopt;
}

ExitStatus exitStatusIn(QStringView field)
{
    const qsizetype colon = field.indexOf(u':');
    if (colon < 0)
        return ExitStatus::fromWaitStatus(field.toInt());
    return {.code = field.left(colon).toInt(), .signal = field.mid(colon + 1).toInt()};
}

} // namespace jobdeck::slurm
