#pragma once

#include "controller/UnixSocket.h"

#include <QHash>

namespace jobdeck {

// Version 1 of the Process Management Interface, through which the ranks of an MPICH program find each other.
class PmiServer : public QObject {
public:
    PmiServer(int size, QByteArray name, std::function<void(int exitCode)> aborted);

    // The end that the next rank is to find under PMI_FD.
    FileDescriptor addRank();

private:
    void answer(UnixSocket &rank, const QByteArray &line);

    int m_size;
    QByteArray m_name;
    std::function<void(int)> m_aborted;
    QHash<QByteArray, QByteArray> m_values;
    QList<UnixSocket *> m_atBarrier;
};

} // namespace jobdeck
