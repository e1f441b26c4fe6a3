#pragma once

#include <QString>

namespace jobdeck::test {

QString sourcePath(const QString &relative);
QString jobdeckProgram();

} // namespace jobdeck::test
