#include "JobHistory.h"

namespace jobdeck {

JobHistory::JobHistory(Cluster &cluster, QObject *parent) : QObject(parent), m_cluster(cluster)
{
    m_soon.setSingleShot(true);
    m_soon.setInterval(5000);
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
            if (history) {
                m_jobs = Table<Job>().with({std::move(history->jobs), {}, TableStatus{Coverage::Mine, wallClock()}});
                overlay(m_cluster.snapshot()->jobs.rows());
            }
            emit changed();
            if (m_isStale)
                refresh();
        });
}

bool JobHistory::overlay(const Rows<Job> &liveJobs)
{
    Changes<Job> news;
    for (const Row<Job> &job : liveJobs) {
        if (job->user.name != m_cluster.snapshot()->info.user)
            continue;
        if (const Row<Job> known = m_jobs.find(job->key()); !known || !isFinished(known->state))
            news.changed.push_back(job);
    }
    m_jobs = m_jobs.with(news);
    return !news.isEmpty();
}

void JobHistory::noticeChanges(const SnapshotPtr & /*snapshot*/, const Delta &delta)
{
    if (!m_period || m_jobs.status().coverage == Coverage::None)
        return;
    const auto leftUnfinished = [this](const JobKey &key) {
        const Row<Job> known = m_jobs.find(key);
        return known && !isFinished(known->state);
    };
    if (!m_soon.isActive() && std::ranges::any_of(delta.jobs.gone, leftUnfinished))
        m_soon.start();
    if (overlay(delta.jobs.changed))
        emit changed();
}

} // namespace jobdeck
