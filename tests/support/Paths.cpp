#include "Paths.h"

#include <QFile>

namespace jobdeck::test {

QString sourcePath(const QString &relative)
{
    return JOBDECK_SOURCE_DIR "/" + relative;
}

QString jobdeckProgram()
{
    return JOBDECK_BIN_DIR "/jobdeck";
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

} // namespace jobdeck::test
