#pragma once

#include "Session.h"
#include "script/Arguments.h"

namespace jobdeck {

// `scontrol show WORDS`.
void showWithScontrol(Session &session, const GivenOptions &options, QStringList words);

void printControllerIsUp(Session &session);

} // namespace jobdeck
