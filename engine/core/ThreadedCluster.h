#pragma once

#include "Cluster.h"

#include <QThread>

namespace jobdeck {

// Runs another cluster on a thread of its own, so that its I/O and parsing never hold up the caller's.
class ThreadedCluster : public Cluster {
    Q_OBJECT

public:
    explicit ThreadedCluster(std::unique_ptr<Cluster> inner);
    ~ThreadedCluster() override;

    void watch(const Interest &interest) override;
    void refresh() override;
    void dispatch(Request request, ReplyHandler done) override;

private:
    QThread m_thread;
    Cluster *m_inner; // lives and dies on m_thread, and so must its timers and sockets: make them its children
};

} // namespace jobdeck
