#pragma once

#include <QString>

namespace jobdeck::test {

QString sourcePath(const QString &relative);
QString jobdeckProgram();
// Ends the test program if the file cannot be read.
QByteArray readFile(const QString &path);

} // namespace jobdeck::test
