#pragma once

#include "core/Folders.h"

#include <QSettings>

namespace jobdeck {

// How the user left the window.
class WindowSettings : public QSettings {
public:
    WindowSettings() : QSettings(configFolder() + "/window.conf", IniFormat) { makePrivateFolder(configFolder()); }
};

} // namespace jobdeck
