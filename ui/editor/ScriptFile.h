#pragma once

#include "core/Result.h"

namespace jobdeck {

Result<QByteArray> readScriptFile(const QString &path);
// The file holds either what it did or all of `script`, whatever happens. It keeps its permissions.
Result<> writeScriptFile(const QString &path, const QByteArray &script);

// What a new tab holds. It runs as it is, on any cluster.
QByteArray starterScript();

} // namespace jobdeck
