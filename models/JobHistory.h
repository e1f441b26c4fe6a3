#pragma once

#include "core/Cluster.h"

#include <QTimer>

namespace jobdeck {

// The user's jobs of the last few days. Accounting hears of a change some time after the controller, so what the
// queue says of a job goes over it.
class JobHistory : public QObject {
    Q_OBJECT

public:
    JobHistory(Cluster &cluster, QObject *parent);

    // Nothing is read without a period.
    void watch(std::optional<std::chrono::days> period);
    void refresh();

    const Table<Job> &jobs() const { return m_jobs; }
    const std::optional<Error> &error() const { return m_error; }

signals:
    void changed();

private:
    void noticeChanges(const SnapshotPtr &snapshot, const Delta &delta);
    bool overlay(const Rows<Job> &liveJobs);

    Cluster &m_cluster;
    std::optional<std::chrono::days> m_period;
    Table<Job> m_jobs;
    std::optional<Error> m_error;
    QTimer m_soon;
    bool m_isReading = false;
    bool m_isStale = false; // the reply under way is already out of date
};

} // namespace jobdeck
