#pragma once

#include <QStringList>

namespace jobdeck {

// All of the `jobdeck` program. `words` starts with the name that it was called by, which may be a command's.
int runJobdeck(QStringList words);

} // namespace jobdeck
