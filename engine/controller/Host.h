#pragma once

#include "ClusterFolder.h"

#include <QTimer>

#include <list>

namespace jobdeck {

class Engine;

// Serves one embedded cluster on its socket. Only one can exist for a cluster, which a lock ensures.
class Host : public QObject {
    Q_OBJECT

public:
    // Null if another host has the cluster.
    static Result<std::unique_ptr<Host>> start(const QString &target);
    ~Host() override;

    // Makes it finish once it has had neither clients nor real jobs for that long.
    void finishWhenIdleFor(std::chrono::milliseconds patience);
    // Whether real jobs need a host in order to start, or to have their end recorded.
    bool hasWorkLeft() const;

signals:
    // It has stopped serving, and should be destroyed.
    void finished(const std::optional<jobdeck::Error> &problem);

private:
    struct Session;

    explicit Host(const QString &target);

    void accept();
    void read(Session &session);
    bool isSettleDue() const { return m_settleTimer.isActive() && m_settleTimer.interval() == 0; }
    void settleSoon();
    void settle();
    void planNextWake();
    void finish(const std::optional<Error> &problem);
    void shutDown();

    ClusterFolder m_folder;
    FileDescriptor m_lock;
    std::unique_ptr<Engine> m_engine;
    FileDescriptor m_listener;
    std::unique_ptr<QSocketNotifier> m_callers;
    std::list<Session> m_sessions;
    QTimer m_settleTimer;
    QTimer m_idleTimer;
    std::chrono::milliseconds m_idlePatience{};
};

} // namespace jobdeck
