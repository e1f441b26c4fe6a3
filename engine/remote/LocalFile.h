#pragma once

#include "core/Request.h"

namespace jobdeck {

// Answers ReadFile for a cluster whose files are on this machine.
Result<Reply> readLocalFile(const ReadFile &request);

} // namespace jobdeck
