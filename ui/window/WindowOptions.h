#pragma once

#include "core/Snapshot.h"
#include "ui/jobs/JobScope.h"

namespace jobdeck {

// What the window is told by whoever knows which kind of cluster it is on.
struct WindowOptions {
    QString settingsKey;                  // under which choices that belong to this cluster are kept
    JobScope firstScope = JobScope::Mine; // until the user has chosen one
    bool needsConsent = false;            // before the first script really runs

    JobScope savedScope() const;
    void saveScope(JobScope scope) const;
    // What the window will watch, so that reading can begin while it is being built.
    Interest firstInterest() const;
};

} // namespace jobdeck
