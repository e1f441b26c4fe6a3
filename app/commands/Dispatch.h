#pragma once

#include <QByteArrayList>

namespace jobdeck {

// All of the `jobdeck` program. `words` starts with the name that it was called by, which may be a command's.
int runJobdeck(QByteArrayList words);

} // namespace jobdeck
