#include "JobHistory.h"

namespace jobdeck {

JobHistory::JobHistory(Cluster &cluster, QObject *parent) : QObject(parent), m_cluster(cluster)
{
    m_soon.setSingleShot(true);
    m_soon.setInterval(5000); // accounting hears of a change a little after the controller
    connect(&m_soon, &QTimer::timeout, this, &JobHistory::refresh);
    connect(&cluster, &Cluster::updated, this, &JobHistory::noticeChanges);
}

void JobHistory::watch(std::optional<std::chrono::days> period)
{
    m_period = period;
    refresh();
}

void JobHistory::refresh()
{
    const QString user = m_cluster.snapshot()->info.user;
    m_isStale = m_isReading;
    if (!m_period || m_isReading || user.isEmpty())
        return;
    m_isReading = true;
    m_cluster.send(
        ReadHistory{.from = wallClock() - *m_period, .users = {user}}, this, [this](Result<History> history) {
            m_isReading = false;
            m_error = history ? std::nullopt : std::optional(history.error());
            if (history)
                m_jobs = Table<Job>().with({std::move(history->jobs), {}, TableStatus{Coverage::Mine, wallClock()}});
            emit changed();
            if (m_isStale)
                refresh();
        });
}

void JobHistory::noticeChanges(const SnapshotPtr &snapshot, const Delta &delta)
{
    const auto isNews = [&](const Row<Job> &job) {
        if (job->user.name != snapshot->info.user)
            return false;
        const Row<Job> known = m_jobs.find(job->key());
        return !known || known->state != job->state;
    };
    if (m_period && !m_soon.isActive() && std::ranges::any_of(delta.jobs.changed, isNews))
        m_soon.start();
}

} // namespace jobdeck
