#include "Pmi.h"

#include <sys/socket.h>

namespace jobdeck {

PmiServer::PmiServer(int size, QByteArray name, std::function<void(int)> aborted)
    : m_size(size), m_name(std::move(name)), m_aborted(std::move(aborted))
{
    // Whatever their virtual nodes, the ranks share one computer, and so can share memory.
    m_values["PMI_process_mapping"] = "(vector,(0,1," + QByteArray::number(size) + "))";
}

FileDescriptor PmiServer::addRank()
{
    std::array<int, 2> ends{-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return FileDescriptor();
    auto *rank = new UnixSocket(FileDescriptor(ends[0]), this);
    connect(rank, &UnixSocket::readyRead, this, [this, rank] {
        while (rank->canReadLine())
            answer(*rank, rank->readLine().trimmed());
    });
    return FileDescriptor(ends[1]);
}

void PmiServer::answer(UnixSocket &rank, const QByteArray &line)
{
    QHash<QByteArray, QByteArray> fields;
    for (const QByteArray &field : line.split(' '))
        fields[field.left(field.indexOf('='))] = field.mid(field.indexOf('=') + 1);
    const QByteArray command = fields["cmd"];
    const QHash<QByteArray, QByteArray> fixedReplies{
        {"init", "response_to_init pmi_version=1 pmi_subversion=1 rc=0"},
        {"get_maxes", "maxes kvsname_max=256 keylen_max=64 vallen_max=1024"},
        {"get_appnum", "appnum appnum=0"},
        {"get_my_kvsname", "my_kvsname kvsname=" + m_name},
        {"get_universe_size", "universe_size size=" + QByteArray::number(m_size)},
        {"put", "put_result rc=0 msg=success"},
        {"finalize", "finalize_ack"}};
    if (command == "put")
        m_values[fields["key"]] = fields["value"];
    if (fixedReplies.contains(command)) {
        rank.write("cmd=" + fixedReplies[command] + '\n');
    } else if (command == "get") {
        const auto found = m_values.constFind(fields["key"]);
        rank.write(
            "cmd=get_result " +
            (found == m_values.cend() ? "rc=-1 msg=not_found value=unknown" : "rc=0 msg=success value=" + *found) +
            '\n');
    } else if (command == "barrier_in") {
        m_atBarrier << &rank;
        for (UnixSocket *waiting :
             m_atBarrier.size() == m_size ? std::exchange(m_atBarrier, {}) : QList<UnixSocket *>())
            waiting->write("cmd=barrier_out\n");
    } else if (command == "abort") {
        m_aborted(fields["exitcode"].toInt());
    } else {
        rank.write("cmd=unsupported rc=-1 msg=" + command + "_is_not_implemented\n");
    }
}

} // namespace jobdeck
