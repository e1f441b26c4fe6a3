#pragma once

#include "controller/ClusterFolder.h"
#include "controller/Protocol.h"
#include "controller/UnixSocket.h"
#include "core/Cluster.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <map>

namespace jobdeck {

// Gives an embedded cluster a host when it has none.
class HostStarter : public QObject {
public:
    // `done` is called from the event loop. Success also covers having lost the race to another host.
    virtual void start(std::function<void(Result<>)> done) = 0;
};

// An embedded cluster, through its host's socket. It finds or starts a new host when one goes.
class SocketCluster : public Cluster {
    Q_OBJECT

public:
    // Without a starter, a cluster that has no host is unreachable.
    SocketCluster(const QString &target, std::unique_ptr<HostStarter> starter);

    void watch(const Interest &interest) override;
    void refresh() override;
    void dispatch(Request request, ReplyHandler done) override;

private:
    enum class Link { Idle, Connecting, Up };

    struct Pending {
        Request request;
        ReplyHandler done;
        bool isSent = false;
    };

    void connectSoon();
    void tryToConnect();
    void read();
    void lost();
    void giveUp(const Error &error);
    void sendPending();

    void take(const protocol::Hello &hello);
    void take(protocol::Answer &answer);
    void take(protocol::Update &update);
    void take(const protocol::Goodbye &goodbye);

    QString m_target;
    ClusterFolder m_folder;
    HostStarter *m_starter;
    UnixSocket *m_socket = nullptr; // null between hosts
    QTimer *m_retryTimer;
    Link m_link = Link::Idle;
    QDeadlineTimer m_connectDeadline;
    bool m_isStopped = false; // by `jobdeck stop`: only a new request starts it again
    std::optional<Interest> m_interest;
    std::map<quint64, Pending> m_pending;
    quint64 m_lastSerial = 0;
};

} // namespace jobdeck
