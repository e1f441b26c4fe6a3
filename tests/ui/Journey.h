#pragma once

#include "Driver.h"
#include "core/ThreadedCluster.h"
#include "tests/support/Sandbox.h"

namespace jobdeck::test {

// What a new user does, which must go the same way on every kind of cluster. Subclasses say which.
class Journey : public QObject {
    Q_OBJECT

protected:
    static constexpr int patience = 90'000;

    // Closes the window if it is open, and opens it as the program does.
    void start();

    Sandbox m_sandbox;
    std::unique_ptr<ThreadedCluster> m_cluster;
    std::unique_ptr<Driver> m_user;

private slots:
    void aTypedScriptRunsAndIsFollowed();
    void theStarterScriptRunsAsItIs();
    void aGuidesSampleRunsAndIsThereAfterARestart();
    void aJobIsHeldReleasedAndCancelled();
    void aRefusalIsShownBesideTheScript();
    void nodesAndPartitionsAreListed();
};

} // namespace jobdeck::test
