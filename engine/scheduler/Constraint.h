#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace jobdeck {

// A --constraint expression: a&b, a|b, (a|b)&c, a*2, [a|b] for "all nodes alike", [a*2&b*1].
class Constraint {
public:
    // Holds on a node that has every feature of any one entry.
    using Condition = std::vector<QStringList>;

    struct Count {
        Condition condition;
        int nodes = 0;
    };

    static std::optional<Constraint> parse(QStringView text);
    static bool holds(const Condition &condition, const QStringList &features);

    std::vector<Condition> choices; // all of the job's nodes must meet the same one
    std::vector<Count> counts;      // and at least so many must meet each of these
    QStringList features;           // all that it names
};

} // namespace jobdeck
