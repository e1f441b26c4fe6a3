#include "Version.h"

namespace jobdeck {

const char *jobdeckVersion()
{
    return JOBDECK_VERSION;
}

} // namespace jobdeck
