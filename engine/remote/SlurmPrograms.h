#pragma once

#include <QString>

namespace jobdeck {

// The real Slurm command of that name on PATH, passing over Jobdeck's own. Empty if there is none.
QString findSlurmProgram(const QString &name);

// Whether Slurm's commands are on PATH and have a configuration. Runs nothing, since without one they query DNS.
bool isSlurmSetUp();

} // namespace jobdeck
