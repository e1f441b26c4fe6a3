#pragma once

#include <QString>

#include <optional>

namespace jobdeck {

// A number, or a name in any letter case with or without SIG.
std::optional<int> parseSignal(QStringView text);

} // namespace jobdeck
