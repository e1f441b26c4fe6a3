#include "Host.h"

#include "Updates.h"
#include "core/Tr.h"

#include <QFile>
#include <QLocalServer>
#include <QLocalSocket>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace jobdeck {

struct Host::Session {
    QLocalSocket *socket = nullptr;
    pid_t peer = 0;
    std::optional<Interest> interest;
    bool needsEverything = false;
    bool asksToStop = false;
    std::vector<protocol::Answer> answers; // held until what they report is stored
};

Host::Host(const QString &target) : m_folder(target)
{
    m_settleTimer.setSingleShot(true);
    m_settleTimer.setTimerType(Qt::PreciseTimer);
    m_settleTimer.callOnTimeout(this, &Host::settle);
    m_idleTimer.setSingleShot(true);
    m_idleTimer.callOnTimeout(this, [this] { finish(std::nullopt); });
}

Result<std::unique_ptr<Host>> Host::start(const QString &target)
{
    auto site = loadSite(target);
    if (!site)
        return site.error();
    std::unique_ptr<Host> host(new Host(target));
    if (const Result<> created = host->m_folder.create(); !created)
        return created.error();
    const QString lockPath = host->m_folder.path() + "/lock";
    host->m_lock = FileDescriptor(::open(QFile::encodeName(lockPath).constData(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (!host->m_lock.isOpen() || flock(host->m_lock.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            return std::unique_ptr<Host>();
        return failure(Tr::tr("Cannot lock %1: %2").arg(lockPath, qt_error_string(errno)));
    }
    // Listening comes first, so that clients queue up while a large cluster loads.
    const QString address = host->m_folder.socketAddress();
    host->m_server = std::make_unique<QLocalServer>();
    host->m_server->setListenBacklogSize(SOMAXCONN);
    QLocalServer::removeServer(address);
    if (!host->m_server->listen(address))
        return failure(Tr::tr("Cannot listen in %1: %2").arg(host->m_folder.path(), host->m_server->errorString()));
    auto engine = Engine::open(std::move(*site), host->m_folder.path());
    if (!engine)
        return engine.error();
    const auto news = (*engine)->settle();
    if (!news)
        return news.error();
    host->m_engine = std::move(*engine);
    connect(host->m_server.get(), &QLocalServer::newConnection, host.get(), &Host::accept);
    connect(host->m_engine.get(), &Engine::unsettled, host.get(), &Host::settleSoon);
    host->planNextWake();
    host->m_engine->act(*news);
    return host;
}

Host::~Host()
{
    if (m_engine && m_server)
        settle();
    m_server.reset();
    m_engine.reset();
    m_lock = FileDescriptor();
    closeSessions(false);
}

void Host::finishWhenIdleFor(std::chrono::milliseconds patience)
{
    m_idlePatience = patience;
    settleSoon();
}

bool Host::hasWorkLeft() const
{
    return m_engine && m_engine->state().realJobsUnderWay > 0;
}

void Host::accept()
{
    while (QLocalSocket *socket = m_server->nextPendingConnection()) {
        socket->setParent(this);
        ucred peer{};
        socklen_t size = sizeof peer;
        if (getsockopt(int(socket->socketDescriptor()), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 ||
            peer.uid != getuid()) {
            socket->deleteLater();
            continue;
        }
        const auto session = m_sessions.insert(m_sessions.end(), {socket, peer.pid});
        connect(socket, &QLocalSocket::readyRead, this, [this, session] { read(*session); });
        connect(socket, &QLocalSocket::bytesWritten, this, [this, session] {
            if (session->needsEverything && session->socket->bytesToWrite() == 0)
                settleSoon();
        });
        connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QObject::destroyed, this, [this, session] {
            m_sessions.erase(session);
            if (m_server && !isSettleDue())
                planNextWake();
        });
        protocol::send(*socket, protocol::Hello{protocol::version});
        socket->flush();
    }
    m_idleTimer.stop();
}

void Host::read(Session &session)
{
    while (auto message = m_server ? protocol::receiveFromClient(*session.socket) : std::nullopt) {
        if (!*message) {
            session.socket->abort();
            return;
        }
        if (const auto *ask = std::get_if<protocol::Ask>(&**message)) {
            session.answers.push_back({ask->serial, m_engine->handle(ask->request, session.peer)});
            session.asksToStop = session.asksToStop || std::holds_alternative<StopCluster>(ask->request);
        } else {
            session.interest = std::get<Interest>(**message);
            session.needsEverything = true;
        }
        settleSoon();
    }
}

// Whatever else arrives in this turn of the event loop shares the pass and the commit.
void Host::settleSoon()
{
    if (!isSettleDue())
        m_settleTimer.start(0);
}

void Host::settle()
{
    const auto news = m_engine->settle();
    if (!news) {
        for (Session &session : m_sessions) {
            for (protocol::Answer &answer : session.answers)
                answer.result = news.error();
        }
        finish(news.error());
        return;
    }
    for (Session &session : m_sessions) {
        // A client that does not keep up gets no more changes, but everything afresh once it has.
        constexpr qint64 maxBacklog = 16 << 20;
        const qint64 backlog = session.socket->bytesToWrite();
        session.needsEverything = session.needsEverything || (session.interest && backlog > maxBacklog);
        if (session.interest && (!session.needsEverything || backlog == 0)) {
            if (const auto update = updateFor(*m_engine, *session.interest,
                                              std::exchange(session.needsEverything, false) ? nullptr : &*news))
                protocol::send(*session.socket, *update);
        }
        for (protocol::Answer &answer :
             session.asksToStop ? std::vector<protocol::Answer>() : std::exchange(session.answers, {}))
            protocol::send(*session.socket, std::move(answer));
        session.socket->flush();
    }
    planNextWake();
    m_engine->act(*news);
    if (m_engine->isStopping() && !hasWorkLeft() && m_engine->state().journal.jobsToStore.empty())
        finish(std::nullopt);
}

void Host::planNextWake()
{
    using namespace std::chrono;
    // With nobody to see it, simulated work is caught up with later instead of waking anything.
    const bool isIdle = m_sessions.empty() && !hasWorkLeft();
    const auto wake = isIdle ? std::nullopt : m_engine->nextWake();
    if (wake)
        m_settleTimer.start(
            std::clamp(ceil<milliseconds>(*wake - system_clock::now()), milliseconds(1), milliseconds(hours(1))));
    else
        m_settleTimer.stop();
    if (isIdle && m_idlePatience.count() > 0)
        m_idleTimer.start(m_idlePatience);
    else
        m_idleTimer.stop();
}

void Host::finish(const std::optional<Error> &problem)
{
    const bool isStopped = m_engine->isStopping();
    m_settleTimer.stop();
    m_idleTimer.stop();
    m_server.reset();
    m_engine.reset();
    m_lock = FileDescriptor();
    closeSessions(isStopped);
    emit finished(problem);
}

void Host::closeSessions(bool isStopped)
{
    for (Session &session : m_sessions) {
        session.socket->disconnect(this);
        for (const protocol::Answer &answer : session.answers)
            protocol::send(*session.socket, answer);
        protocol::send(*session.socket, protocol::Goodbye{isStopped});
        if (session.socket->state() == QLocalSocket::ConnectedState)
            session.socket->waitForBytesWritten(200);
        session.socket->abort();
    }
    m_sessions.clear();
}

} // namespace jobdeck
