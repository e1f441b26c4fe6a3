#include "Protocol.h"

#include "core/Codec.h"
#include "core/Tr.h"

#include <QIODevice>
#include <QtEndian>

namespace jobdeck::protocol {
namespace {

void sendFrame(QIODevice &socket, const QByteArray &bytes)
{
    const quint32_be size(quint32(bytes.size()));
    socket.write(reinterpret_cast<const char *>(&size), sizeof size);
    socket.write(bytes);
}

template <class Message>
std::optional<Result<Message>> receive(QIODevice &socket, qint64 maxBytes)
{
    quint32_be size(0);
    if (socket.peek(reinterpret_cast<char *>(&size), sizeof size) < qint64(sizeof size))
        return std::nullopt;
    if (size > maxBytes)
        return failure(Tr::tr("A message is longer than %1 MiB.").arg(maxBytes >> 20));
    if (socket.bytesAvailable() < qint64(sizeof size) + size)
        return std::nullopt;
    socket.skip(sizeof size);
    auto message = codec::decode<Message>(socket.read(size));
    if (!message)
        return failure(Tr::tr("A message is malformed."));
    return Result<Message>(std::move(*message));
}

} // namespace

void send(QIODevice &socket, const ClientMessage &message)
{
    sendFrame(socket, codec::encode(message));
}

void send(QIODevice &socket, const HostMessage &message)
{
    sendFrame(socket, codec::encode(message));
}

std::optional<Result<ClientMessage>> receiveFromClient(QIODevice &socket)
{
    return receive<ClientMessage>(socket, maxRequestBytes);
}

std::optional<Result<HostMessage>> receiveFromHost(QIODevice &socket)
{
    return receive<HostMessage>(socket, std::numeric_limits<qint32>::max());
}

} // namespace jobdeck::protocol
