#include "Host.h"

#include "UnixSocket.h"
#include "Updates.h"
#include "core/Tr.h"

#include <QFile>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace jobdeck {

struct Host::Session {
    UnixSocket *socket = nullptr;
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
    host->m_listener = UnixSocket::listenOn(host->m_folder.socketAddress());
    if (!host->m_listener.isOpen()) {
        const QString cause = qt_error_string(errno);
        return failure(Tr::tr("Cannot listen in %1: %2").arg(host->m_folder.path(), cause));
    }
    auto engine = Engine::open(std::move(*site), host->m_folder.path());
    if (!engine)
        return engine.error();
    const auto news = (*engine)->settle();
    if (!news)
        return news.error();
    host->m_engine = std::move(*engine);
    host->m_callers = std::make_unique<QSocketNotifier>(host->m_listener.get(), QSocketNotifier::Read);
    connect(host->m_callers.get(), &QSocketNotifier::activated, host.get(), &Host::accept);
    connect(host->m_engine.get(), &Engine::unsettled, host.get(), &Host::settleSoon);
    host->planNextWake();
    host->m_engine->act(*news);
    return host;
}

Host::~Host()
{
    if (m_engine)
        settle();
    shutDown();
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
    for (FileDescriptor caller;
         (caller = FileDescriptor(accept4(m_listener.get(), nullptr, nullptr, SOCK_CLOEXEC))).isOpen();) {
        ucred peer{};
        socklen_t size = sizeof peer;
        if (getsockopt(caller.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != getuid())
            continue;
        auto *socket = new UnixSocket(std::exchange(caller, FileDescriptor()), this);
        const auto session = m_sessions.insert(m_sessions.end(), {socket, peer.pid});
        connect(socket, &UnixSocket::readyRead, this, [this, session] { read(*session); });
        connect(socket, &UnixSocket::bytesWritten, this, [this, session] {
            if (session->needsEverything && session->socket->bytesToWrite() == 0)
                settleSoon();
        });
        connect(socket, &UnixSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QObject::destroyed, this, [this, session] {
            m_sessions.erase(session);
            if (m_engine && !isSettleDue())
                planNextWake();
        });
        protocol::send(*socket, protocol::Hello{protocol::version});
        socket->flush();
    }
    m_idleTimer.stop();
}

void Host::read(Session &session)
{
    while (auto message = m_engine ? protocol::receiveFromClient(*session.socket) : std::nullopt) {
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
    shutDown();
    emit finished(problem);
}

// The lock goes before the clients are told, so that one of them can start the next host at once.
void Host::shutDown()
{
    const bool isStopped = m_engine && m_engine->isStopping();
    m_settleTimer.stop();
    m_idleTimer.stop();
    m_callers.reset();
    if (std::exchange(m_listener, FileDescriptor()).isOpen())
        QFile::remove(m_folder.path() + "/socket");
    m_engine.reset();
    m_lock = FileDescriptor();
    for (Session &session : m_sessions) {
        session.socket->disconnect(this);
        for (const protocol::Answer &answer : session.answers)
            protocol::send(*session.socket, answer);
        protocol::send(*session.socket, protocol::Goodbye{isStopped});
        session.socket->waitForBytesWritten(200);
        session.socket->abort();
    }
    m_sessions.clear();
}

} // namespace jobdeck
