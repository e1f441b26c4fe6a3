#pragma once

#include "core/Request.h"
#include "core/Snapshot.h"

#include <set>

namespace jobdeck {

// Something that the scheduler needs done in the real world. Simulated jobs cause none.
struct Effect {
    enum class Kind { Launch, Terminate, Signal, Suspend, Resume, MoveEnd, Mail };

    Kind kind = Kind::Launch;
    JobNumber job{};
    int signal = 0;
    SignalJobs::Reach reach = SignalJobs::Reach::Steps;
    QString step;    // for a signal to one step
    QString subject; // of a mail
};

// What has changed since the journal was last taken.
struct Journal {
    std::set<JobNumber> jobs;
    std::set<JobNumber> jobsToStore; // not those where only a forecast or a reason moved
    Rows<Job> retired;               // no longer in the queue under this key: purged, or the run before a requeue
    std::vector<JobKey> renamed;     // the record of an array's waiting tasks, which has become its last task
    std::set<int> nodes;
    std::set<int> nodesToStore; // changed by an administrator
    bool partitions = false;
    bool reservations = false;
    bool licences = false;
    bool accounts = false;
    bool accountsToStore = false; // changed by an administrator
    std::vector<Effect> effects;
};

} // namespace jobdeck
