#pragma once

#include <QStringList>

#include <optional>

namespace jobdeck {

inline constexpr qsizetype maxHostListSize = 1'000'000;

// "c[1-3],g1" gives c1, c2, c3, g1. Nothing if it is malformed or names more than maxHostListSize hosts.
std::optional<QStringList> expandHostList(QStringView list);

// The reverse, keeping the order given.
QString compressHostList(const QStringList &hosts);

// Orders runs of digits by value: c2 before c10.
bool naturalLess(QStringView left, QStringView right);

// Splits at separators outside brackets and parentheses, leaving out empty parts.
QList<QStringView> splitOutsideBrackets(QStringView text, QStringView separators = u",");

} // namespace jobdeck
