#include "Paths.h"

namespace jobdeck::test {

QString sourcePath(const QString &relative)
{
    return JOBDECK_SOURCE_DIR "/" + relative;
}

QString jobdeckProgram()
{
    return JOBDECK_BIN_DIR "/jobdeck";
}

} // namespace jobdeck::test
