#pragma once

#include "Arguments.h"

namespace jobdeck {

// The sbatch options that a script's #BSUB lines or, failing those, its #PBS lines stand for.
// What has no equivalent is passed over, as sbatch does.
GivenOptions readForeignDirectives(QByteArrayView script);

} // namespace jobdeck
