#pragma once

#include "LogText.h"
#include "core/Cluster.h"

#include <QTimer>

namespace jobdeck {

// Follows a growing file by asking the cluster for what is new. File notifications would not come over NFS.
class LogFollower : public QObject {
    Q_OBJECT

public:
    enum class Pace { Paused, Slow, Live };
    enum class State { Reading, Missing, Following, Failed };

    // Of a longer file, or a longer burst, only the end is read.
    static constexpr qint64 maxReadBytes = 256 << 10;

    LogFollower(Cluster &cluster, QObject *parent);

    // An empty path follows nothing.
    void follow(const QString &path);
    void setPace(Pace pace);

    State state() const { return m_state; }
    const QString &failure() const { return m_failure; }
    bool hasSkipped() const { return m_hasSkipped; }

signals:
    // What came before no longer applies: it is another file, or was cut short, or has been left far behind.
    void restarted();
    void grew(const QStringList &finishedLines, const QString &unfinishedLine);
    void stateChanged();

private:
    void read();
    void take(const FilePart &part);
    void restart();
    void setState(State state);

    Cluster &m_cluster;
    QTimer m_timer;
    QString m_path;
    Pace m_pace = Pace::Paused;
    State m_state = State::Reading;
    QString m_failure;
    LogText m_text;
    qint64 m_offset = 0;
    bool m_hasSkipped = false;
    bool m_isReading = false;
};

} // namespace jobdeck
