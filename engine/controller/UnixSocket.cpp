#include "UnixSocket.h"

#include <QFile>

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>

namespace jobdeck {
namespace {

FileDescriptor unixSocketAt(const QString &address, int (*attach)(int, const sockaddr *, socklen_t))
{
    sockaddr_un place{.sun_family = AF_UNIX};
    qstrncpy(place.sun_path, QFile::encodeName(address).constData(), sizeof place.sun_path);
    FileDescriptor handle(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (attach(handle.get(), reinterpret_cast<const sockaddr *>(&place), sizeof place) != 0)
        return FileDescriptor();
    return handle;
}

} // namespace

FileDescriptor UnixSocket::connectTo(const QString &address)
{
    return unixSocketAt(address, ::connect);
}

FileDescriptor UnixSocket::listenOn(const QString &address)
{
    QFile::remove(address);
    FileDescriptor handle = unixSocketAt(address, ::bind);
    return handle.isOpen() && listen(handle.get(), SOMAXCONN) == 0 ? std::move(handle) : FileDescriptor();
}

UnixSocket::UnixSocket(FileDescriptor connected, QObject *parent)
    : QIODevice(parent),
      m_descriptor(std::move(connected)),
      m_readable(new QSocketNotifier(m_descriptor.get(), QSocketNotifier::Read, this)),
      m_writable(new QSocketNotifier(m_descriptor.get(), QSocketNotifier::Write, this))
{
    QIODevice::open(ReadWrite | Unbuffered);
    m_writable->setEnabled(false);
    connect(m_readable, &QSocketNotifier::activated, this, &UnixSocket::receive);
    connect(m_writable, &QSocketNotifier::activated, this, &UnixSocket::flush);
}

void UnixSocket::receive()
{
    int waiting = 0;
    ioctl(m_descriptor.get(), FIONREAD, &waiting);
    QByteArray bytes(std::max(waiting, 1), Qt::Uninitialized);
    const ssize_t size = recv(m_descriptor.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size > 0) {
        m_received.append(bytes.constData(), size);
        emit readyRead();
    } else if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        abort();
    }
}

qint64 UnixSocket::readData(char *data, qint64 size)
{
    size = std::min<qint64>(size, m_received.size());
    std::copy_n(m_received.constData(), size, data);
    m_received.remove(0, size);
    if (m_received.isEmpty())
        m_received.clear(); // a snapshot's worth of memory should not be kept
    return size;
}

qint64 UnixSocket::writeData(const char *data, qint64 size)
{
    if (m_descriptor.isOpen()) {
        m_unsent.append(data, size);
        m_writable->setEnabled(true);
    }
    return size;
}

// A broken connection is left for receive() to report, after whatever the other side said last.
void UnixSocket::flush()
{
    if (m_unsent.isEmpty())
        return;
    const ssize_t sent = send(m_descriptor.get(), m_unsent.constData(), m_unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent == m_unsent.size() || (sent < 0 && errno != EAGAIN && errno != EINTR))
        m_unsent.clear();
    else if (sent > 0)
        m_unsent.remove(0, sent);
    m_writable->setEnabled(!m_unsent.isEmpty());
    if (sent > 0)
        emit bytesWritten(sent);
}

bool UnixSocket::waitForBytesWritten(int milliseconds)
{
    for (pollfd ready{m_descriptor.get(), POLLOUT, 0}; !m_unsent.isEmpty() && poll(&ready, 1, milliseconds) > 0;)
        flush();
    return m_unsent.isEmpty();
}

void UnixSocket::abort()
{
    if (!m_descriptor.isOpen())
        return;
    m_readable->setEnabled(false);
    m_writable->setEnabled(false);
    m_descriptor = FileDescriptor();
    m_unsent.clear();
    emit disconnected();
}

} // namespace jobdeck
