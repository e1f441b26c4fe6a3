#pragma once

#include "Target.h"
#include "core/Cluster.h"

namespace jobdeck {

// Who hosts an embedded cluster that has no host yet.
enum class Hosting {
    Windowless, // a detached process, for commands
    Here,       // a thread of this process, which hands unfinished work on when the cluster object goes
    Never,      // requests fail as unreachable
};

// Returns at once; trouble shows as the cluster's problem(), and in the replies to requests.
std::unique_ptr<Cluster> openCluster(const Target &target, Hosting hosting);

// `jobdeck serve`: hosts an embedded cluster until it is stopped or, if `untilIdle`, has nothing left to do.
Result<> serveCluster(const Target &target, bool untilIdle);

} // namespace jobdeck
