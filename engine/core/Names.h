#pragma once

#include <QString>

#include <optional>
#include <span>

namespace jobdeck {

// A row of a table that spells an enumeration as Slurm does.
template <class Enum>
struct Name {
    Enum value;
    QStringView full;
    QStringView brief;
};

template <class Enum>
const Name<Enum> &nameIn(std::span<const Name<Enum>> names, Enum value)
{
    for (const Name<Enum> &name : names) {
        if (name.value == value)
            return name;
    }
    return names.back();
}

// Takes either spelling, in any letter case.
template <class Enum>
std::optional<Enum> valueIn(std::span<const Name<Enum>> names, QStringView text)
{
    for (const Name<Enum> &name : names) {
        if (text.compare(name.full, Qt::CaseInsensitive) == 0 ||
            (!name.brief.isEmpty() && text.compare(name.brief, Qt::CaseInsensitive) == 0))
            return name.value;
    }
    return std::nullopt;
}

} // namespace jobdeck
