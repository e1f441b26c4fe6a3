#include "SocketCluster.h"

#include "core/Tr.h"
#include "remote/LocalFile.h"

namespace jobdeck {
namespace {

using namespace std::chrono_literals;

Error hostUnreachable(const QString &message)
{
    return {Error::Kind::Unreachable, message};
}

} // namespace

SocketCluster::SocketCluster(const QString &target, std::unique_ptr<HostStarter> starter)
    : m_target(target),
      m_folder(target),
      m_starter(starter.release()),

      m_retryTimer(new QTimer(this))
{
    if (m_starter)
        m_starter->setParent(this);
    m_retryTimer->setSingleShot(true);
    m_retryTimer->callOnTimeout(this, &SocketCluster::tryToConnect);
}

void SocketCluster::watch(const Interest &interest)
{
    m_interest = interest;
    if (m_link == Link::Up)
        protocol::send(*m_socket, interest);
    else if (!m_isStopped)
        connectSoon();
}

// Changes are pushed, so only a lost host leaves anything to do.
void SocketCluster::refresh()
{
    m_isStopped = false;
    connectSoon();
}

void SocketCluster::dispatch(Request request, ReplyHandler done)
{
    if (const auto *file = std::get_if<ReadFile>(&request)) {
        replyLater(std::move(done), readLocalFile(*file));
        return;
    }
    m_pending[++m_lastSerial] = {std::move(request), std::move(done)};
    if (m_link == Link::Up)
        sendPending();
    else
        refresh();
}

void SocketCluster::connectSoon()
{
    if (m_link != Link::Idle)
        return;
    m_link = Link::Connecting;
    m_connectDeadline.setRemainingTime(20s);
    m_retryTimer->start(0);
}

void SocketCluster::tryToConnect()
{
    if (m_link == Link::Idle)
        m_connectDeadline.setRemainingTime(20s);
    m_link = Link::Connecting;
    const QString address = m_folder.socketAddress();
    if (FileDescriptor host = address.isEmpty() ? FileDescriptor() : UnixSocket::connectTo(address); host.isOpen()) {
        m_socket = new UnixSocket(std::move(host), this);
        connect(m_socket, &UnixSocket::readyRead, this, &SocketCluster::read);
        connect(m_socket, &UnixSocket::disconnected, this, &SocketCluster::lost);
        return;
    }
    if (m_isStopped) {
        giveUp(
            hostUnreachable(Tr::tr("%1 has been stopped. Refresh or submit a job to start it again.").arg(m_target)));
    } else if (!m_starter) {
        giveUp(hostUnreachable(Tr::tr("%1 is not running.").arg(m_target)));
    } else if (m_connectDeadline.hasExpired()) {
        giveUp(hostUnreachable(
            Tr::tr("The host of %1 holds its lock in %2 but does not answer.").arg(m_target, m_folder.path())));
    } else {
        const bool isFirstTry = m_connectDeadline.remainingTimeAsDuration() > 19800ms;
        m_starter->start([this, isFirstTry](const Result<> &started) {
            if (started)
                m_retryTimer->start(isFirstTry ? 0ms : 50ms);
            else
                giveUp(started.error());
        });
    }
}

void SocketCluster::giveUp(const Error &error)
{
    m_link = Link::Idle;
    if (m_interest)
        m_retryTimer->start(5s);
    setProblem(error);
    for (auto &[serial, pending] : std::exchange(m_pending, {}))
        pending.done(error);
}

void SocketCluster::lost()
{
    std::exchange(m_socket, nullptr)->deleteLater();
    const bool wasUp = std::exchange(m_link, Link::Connecting) == Link::Up;
    if (wasUp)
        m_connectDeadline.setRemainingTime(20s);
    const Error error = hostUnreachable(
        Tr::tr("The host of %1 went away before it answered, so the request may or may not have been carried out.")
            .arg(m_target));
    std::erase_if(m_pending, [&](auto &entry) {
        if (entry.second.isSent)
            replyLater(entry.second.done, error);
        return entry.second.isSent;
    });
    if (m_interest || !m_pending.empty())
        m_retryTimer->start(wasUp ? 0ms : 20ms);
    else
        m_link = Link::Idle;
}

void SocketCluster::read()
{
    const QPointer alive(this);
    while (auto message = alive && m_socket ? protocol::receiveFromHost(*m_socket) : std::nullopt) {
        if (*message) {
            std::visit([this](auto &one) { take(one); }, **message);
        } else {
            m_socket->abort();
            giveUp(message->error());
        }
    }
}

void SocketCluster::sendPending()
{
    for (auto &[serial, pending] : m_pending) {
        if (!std::exchange(pending.isSent, true))
            protocol::send(*m_socket, protocol::Ask{serial, pending.request});
    }
    m_socket->flush();
}

void SocketCluster::take(const protocol::Hello &hello)
{
    if (hello.version != protocol::version) {
        m_socket->abort();
        m_retryTimer->stop();
        giveUp(hostUnreachable(
            Tr::tr("Another release of Jobdeck hosts %1. Close its window, or wait for its jobs to end.")
                .arg(m_target)));
        return;
    }
    m_link = Link::Up;
    m_isStopped = false;
    if (m_interest)
        protocol::send(*m_socket, *m_interest);
    sendPending();
    setProblem(std::nullopt);
}

void SocketCluster::take(protocol::Answer &answer)
{
    if (auto pending = m_pending.extract(answer.serial))
        pending.mapped().done(std::move(answer.result));
}

void SocketCluster::take(protocol::Update &update)
{
    forEachTable(
        [](auto &changes, const auto &table) {
            if (changes.status)
                changes = table.changesTo(std::move(changes.changed), *changes.status);
            else // a pushed table is never older than the last word from its host
                changes.status = {table.status().coverage, wallClock()};
        },
        update.delta, *snapshot());
    publish(update.delta, update.info);
}

void SocketCluster::take(const protocol::Goodbye &goodbye)
{
    m_isStopped = goodbye.isStopped && m_pending.empty();
    for (auto &[serial, pending] : m_pending)
        pending.isSent = false;
}

} // namespace jobdeck
