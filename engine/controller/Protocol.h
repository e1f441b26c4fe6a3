#pragma once

// The messages on an embedded cluster's socket: each is a 32-bit big-endian length and a record in core/Codec.h's
// format.

#include "core/Request.h"
#include "core/Snapshot.h"

class QIODevice;

namespace jobdeck::protocol {

// Raise it when a message changes in any way but a new last member.
inline constexpr int version = 1;
inline constexpr qint64 maxRequestBytes = 64 << 20;

struct Ask {
    quint64 serial = 0;
    Request request;

    JOBDECK_FIELDS(serial, request)
};
using ClientMessage = std::variant<Ask, Interest>;

// Sent first. A client asks nothing before it, so a host that is just leaving loses no request.
struct Hello {
    int version = 0;

    JOBDECK_FIELDS(version)
};

struct Answer {
    quint64 serial = 0;
    Result<Reply> result;

    JOBDECK_FIELDS(serial, result)
};

// A table that has a status is sent whole, and replaces the client's; the others hold changes.
struct Update {
    Delta delta;
    ClusterInfo info;

    JOBDECK_FIELDS(delta, info)
};

// What has not been answered has not been done, and may be asked of the next host.
struct Goodbye {
    bool isStopped = false; // on request, so nobody should start another host unasked

    JOBDECK_FIELDS(isStopped)
};
using HostMessage = std::variant<Hello, Answer, Update, Goodbye>;

void send(QIODevice &socket, const ClientMessage &message);
void send(QIODevice &socket, const HostMessage &message);

// Nothing until a whole message has arrived; an error if it is too long or malformed.
std::optional<Result<ClientMessage>> receiveFromClient(QIODevice &socket);
std::optional<Result<HostMessage>> receiveFromHost(QIODevice &socket);

} // namespace jobdeck::protocol
