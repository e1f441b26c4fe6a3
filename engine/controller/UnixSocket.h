#pragma once

#include "ProcessWatch.h"

#include <QIODevice>

namespace jobdeck {

// A connected unix socket that never blocks. QLocalSocket does the same, but merely loading Qt Network and the dozen
// libraries behind it takes a fifth of a short command's time.
class UnixSocket : public QIODevice {
    Q_OBJECT

public:
    // Each is closed, with errno set, if it fails.
    static FileDescriptor connectTo(const QString &address);
    static FileDescriptor listenOn(const QString &address);

    UnixSocket(FileDescriptor connected, QObject *parent);

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return m_received.size() + QIODevice::bytesAvailable(); }
    qint64 bytesToWrite() const override { return m_unsent.size(); }
    bool canReadLine() const override { return m_received.contains('\n') || QIODevice::canReadLine(); }
    bool waitForBytesWritten(int milliseconds) override;

    // Sends what it can now; the rest follows from the event loop.
    void flush();
    // Closes it and emits disconnected(), once.
    void abort();

signals:
    void disconnected();

protected:
    qint64 readData(char *data, qint64 size) override;
    qint64 writeData(const char *data, qint64 size) override;

private:
    void receive();

    FileDescriptor m_descriptor;
    QSocketNotifier *m_readable;
    QSocketNotifier *m_writable;
    QByteArray m_received;
    QByteArray m_unsent;
};

} // namespace jobdeck
