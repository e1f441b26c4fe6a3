#pragma once

#include "app/wiring/Target.h"

namespace jobdeck {

// srun and salloc on an embedded cluster. Each returns its exit code.
int runSrun(const Target &target, const QStringList &arguments);
int runSalloc(const Target &target, const QStringList &arguments);

} // namespace jobdeck
