#include "LogFollower.h"

namespace jobdeck {

LogFollower::LogFollower(Cluster &cluster, QObject *parent) : QObject(parent), m_cluster(cluster)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &LogFollower::read);
}

void LogFollower::follow(const QString &path)
{
    if (path == m_path)
        return;
    m_path = path;
    restart();
    setState(State::Reading);
    read();
}

void LogFollower::setPace(Pace pace)
{
    if (std::exchange(m_pace, pace) != pace)
        read();
}

void LogFollower::read()
{
    m_timer.stop();
    if (m_isReading || m_path.isEmpty() || m_pace == Pace::Paused)
        return;
    m_isReading = true;
    const ReadFile request{m_path, m_offset, maxReadBytes};
    m_cluster.send(request, this, [this, request](const Result<FilePart> &part) {
        m_isReading = false;
        if (request.path != m_path || request.offset != m_offset)
            return read();
        m_timer.start(m_pace == Pace::Live ? 300 : 3000);
        if (part)
            return take(*part);
        m_failure = part.error().message;
        setState(State::Failed);
    });
}

void LogFollower::take(const FilePart &part)
{
    if (part.size < m_offset) {
        restart();
        return read();
    }
    QByteArrayView bytes = part.bytes;
    if (part.offset > m_offset) {
        restart();
        m_hasSkipped = true;
        // The first line is only the end of one.
        if (const qsizetype lineEnd = bytes.indexOf('\n'); lineEnd + 1 < bytes.size())
            bytes = bytes.sliced(lineEnd + 1);
    }
    m_offset = part.offset + part.bytes.size();
    if (!bytes.isEmpty()) {
        const QStringList finished = m_text.feed(bytes);
        emit grew(finished, m_text.unfinishedLine());
    }
    setState(part.exists ? State::Following : State::Missing);
}

void LogFollower::restart()
{
    m_text = LogText();
    m_offset = 0;
    m_hasSkipped = false;
    emit restarted();
}

void LogFollower::setState(State state)
{
    if (std::exchange(m_state, state) != state)
        emit stateChanged();
}

} // namespace jobdeck
