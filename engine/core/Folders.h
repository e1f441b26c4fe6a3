#pragma once

#include <QString>

namespace jobdeck {

// Jobdeck's folders under the XDG ones. Asking does not create them.
QString configFolder();
QString stateFolder();

// Creates the folder and any missing parents for this user alone. False if that fails or someone else owns it.
bool makePrivateFolder(const QString &path);

// The `jobdeck` program, and what is installed beside it: jobdeck-window, jobdeck-supervisor, commands/.
QString commandLineProgram();
QString helperPath(const QString &name);
// Presets and other files that are installed with it.
QString resourcePath(const QString &name);

} // namespace jobdeck
