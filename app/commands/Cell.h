#pragma once

#include "core/Units.h"

#include <concepts>

namespace jobdeck {

// A value as a command prints it, with the number that it sorts by where text order would be wrong.
struct Cell {
    Cell() = default;
    Cell(QString shown) : text(std::move(shown)) {}
    Cell(const char *shown) : text(QString::fromLatin1(shown)) {}
    Cell(std::integral auto number) : text(QString::number(qint64(number))), rank(number) {}
    Cell(QString shown, qint64 order) : text(std::move(shown)), rank(order) {}

    QString text;
    std::optional<qint64> rank;
    bool overflows = false; // a column that is too narrow, rather than being cut

    bool operator<(const Cell &other) const;
};

// As SLURM_TIME_FORMAT asks.
QString shownTime(Time time);
Cell timeCell(std::optional<Time> time, const char *absent);
// The line above long listings: Sat Jan 02 14:38:14 2027.
QString dateLine();

QString textOr(const QString &text, const char *absent = "(null)");
Cell countOr(std::optional<int> count, const char *absent);
QString fixedPoint(double number, int decimals);

// The choice of --units and --noconvert.
class SizeStyle {
public:
    SizeStyle() = default;
    explicit SizeStyle(bool converts, QChar unit = {}) : m_converts(converts), m_unit(unit) {}

    QString ofMemory(Mebibytes size) const { return format(double(size.count), u'M'); }
    QString ofKibibytes(qint64 count) const { return format(double(count), u'K'); }

private:
    QString format(double count, QChar unit) const;

    bool m_converts = true;
    QChar m_unit;
};

} // namespace jobdeck
