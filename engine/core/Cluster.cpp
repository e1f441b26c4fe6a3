#include "Cluster.h"

namespace jobdeck {

void Cluster::publish(const Delta &delta, const ClusterInfo &info)
{
    auto next = std::make_shared<Snapshot>(m_snapshot->with(delta));
    next->info = info;
    publish(next, delta);
}

void Cluster::publish(const SnapshotPtr &snapshot, const Delta &delta)
{
    m_snapshot = snapshot;
    emit updated(snapshot, delta);
}

void Cluster::setProblem(const std::optional<Error> &problem)
{
    if (problem == m_problem)
        return;
    m_problem = problem;
    emit problemChanged(problem);
}

void Cluster::replyLater(ReplyHandler done, Result<Reply> reply)
{
    QMetaObject::invokeMethod(
        this, [done = std::move(done), reply = std::move(reply)]() mutable { done(std::move(reply)); },
        Qt::QueuedConnection);
}

} // namespace jobdeck
