#pragma once

#include "core/Result.h"
#include "core/Units.h"

namespace jobdeck {

class Scheduler;

// A preset's load.conf: how busy its simulated users keep it.
struct LoadProfile {
    struct Lane {
        QString partition;
        int waiting = 1; // jobs that they keep in the queue
        int maxNodes = 1;
    };

    QList<Lane> lanes;
    QString spareNodes;
    Minutes longestRun{40};
    Minutes warmUp{60}; // how much of a past a new cluster is given

    static Result<LoadProfile> read(const QString &path);
};

// Tops the simulated queue up. Nothing of these jobs is ever executed.
void topUpLoad(Scheduler &scheduler, const LoadProfile &profile);

// Runs the load from the scheduler's time to `now`, so that the cluster looks as if it had never stopped.
void catchUpLoad(Scheduler &scheduler, const LoadProfile &profile, Time now);

} // namespace jobdeck
