#pragma once

#include "remote/socket/SocketCluster.h"

namespace jobdeck {

// Starts `jobdeck serve --until-idle`, detached.
std::unique_ptr<HostStarter> windowlessHostStarter(const QString &target);

// Hosts on a thread of this process. When it goes, unfinished real work passes to a windowless host.
std::unique_ptr<HostStarter> threadHostStarter(const QString &target);

} // namespace jobdeck
