#pragma once

#include "core/Units.h"

#include <QMetaType>

#include <variant>

namespace jobdeck {

// What a state means to the user. The theme gives each a colour.
enum class Tone { Neutral, Waiting, Active, Good, Warning, Bad };

struct Status {
    QString text;
    Tone tone = Tone::Neutral;
};

// How much of something is in use.
struct Share {
    enum class Of { Things, Memory };

    qint64 used = 0;
    qint64 total = 0;
    Of of = Of::Things;

    double fraction() const { return total > 0 ? double(used) / double(total) : 0; }
    void operator+=(const Share &other)
    {
        used += other.used;
        total += other.total;
    }
    bool operator==(const Share &) const = default;
};

// One field of one record, typed, so that sorting never reads text back.
using Value = std::variant<std::monostate, QString, qint64, double, Seconds, TimeLimit, Time, Mebibytes, Status, Share>;

template <class T>
Value valueIfSet(const std::optional<T> &value)
{
    return value ? Value(*value) : Value();
}

QString toText(const Value &value);
// Nothing comes first, and names are in natural order.
bool valueLess(const Value &left, const Value &right);

} // namespace jobdeck

Q_DECLARE_METATYPE(jobdeck::Value)
