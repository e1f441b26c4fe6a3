#pragma once

#include "Fields.h"

#include <QString>

#include <chrono>
#include <compare>
#include <optional>

namespace jobdeck {

using Seconds = std::chrono::seconds;
using Minutes = std::chrono::minutes;
using Time = std::chrono::sys_seconds;

Time wallClock();

struct Mebibytes {
    qint64 count = 0;

    Mebibytes operator+(Mebibytes other) const { return {count + other.count}; }
    Mebibytes operator-(Mebibytes other) const { return {count - other.count}; }
    Mebibytes operator*(qint64 factor) const { return {count * factor}; }
    Mebibytes &operator+=(Mebibytes other) { return *this = *this + other; }
    Mebibytes &operator-=(Mebibytes other) { return *this = *this - other; }
    auto operator<=>(const Mebibytes &) const = default;
    JOBDECK_FIELDS(count)
};

// Slurm counts limits in whole minutes. No limit sorts after every other.
struct TimeLimit {
    Minutes minutes = Minutes(0xffffffffLL);

    static constexpr TimeLimit unlimited() { return {}; }
    bool isUnlimited() const { return *this == unlimited(); }
    auto operator<=>(const TimeLimit &) const = default;
    JOBDECK_FIELDS(minutes)
};

// M, M:S, H:M:S, D-H, D-H:M or D-H:M:S.
std::optional<Seconds> parseDuration(QStringView text);
// A duration rounded up to minutes, or -1, INFINITE or UNLIMITED. Zero stays zero: its meaning is the caller's.
std::optional<TimeLimit> parseTimeLimit(QStringView text);

// As squeue prints: 0:07, 1:02:03, 3-00:00:00.
QString formatDuration(Seconds duration);
// As sacct and scontrol print: 00:00:07, 3-00:00:00.
QString formatPaddedDuration(Seconds duration);
QString formatTimeLimit(TimeLimit limit);

// As sbatch takes it: a whole number of MiB, or of K, M, G or T with an optional B.
std::optional<Mebibytes> parseMemory(QStringView text);
// As Slurm prints it, fractions included: 62.50G.
std::optional<Mebibytes> parsePrintedMemory(QStringView text);
// The largest unit that loses nothing, halves allowed, as Slurm does: 4G, 62.50G, 1000M.
QString formatMemory(Mebibytes size);

// Local time: 2027-01-02T14:00:46.
QString formatTime(Time time);
// What --begin and sacct -S take: now+1hour, tomorrow, noon, 16:00, 2027-01-02T14:00, 01/02/27, uts1798898446.
// A time of day that has passed means tomorrow's, unless `lookBack`.
std::optional<Time> parseTime(const QString &text, Time now, bool lookBack = false);

} // namespace jobdeck
