#pragma once

#include "State.h"

namespace jobdeck {

// As sacctmgr adds, modifies and deletes accounts, users and QOS. Where there is nothing to do, no name is returned.
Result<Administered> administerAccounts(State &state, const Administer &request);

} // namespace jobdeck
