#include "ThreadedCluster.h"

namespace jobdeck {

ThreadedCluster::ThreadedCluster(std::unique_ptr<Cluster> inner) : m_inner(inner.release())
{
    m_thread.setObjectName("cluster");
    m_inner->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_inner, &QObject::deleteLater);
    connect(m_inner, &Cluster::updated, this,
            [this](const SnapshotPtr &snapshot, const Delta &delta) { publish(snapshot, delta); });
    connect(m_inner, &Cluster::problemChanged, this, &ThreadedCluster::setProblem);
    m_thread.start();
}

ThreadedCluster::~ThreadedCluster()
{
    m_thread.quit();
    m_thread.wait();
}

void ThreadedCluster::watch(const Interest &interest)
{
    QMetaObject::invokeMethod(m_inner, [this, interest] { m_inner->watch(interest); });
}

void ThreadedCluster::refresh()
{
    QMetaObject::invokeMethod(m_inner, &Cluster::refresh);
}

void ThreadedCluster::dispatch(Request request, ReplyHandler done)
{
    QMetaObject::invokeMethod(m_inner, [this, request = std::move(request), done = std::move(done)]() mutable {
        m_inner->dispatch(std::move(request), [this, done = std::move(done)](Result<Reply> reply) mutable {
            replyLater(std::move(done), std::move(reply));
        });
    });
}

} // namespace jobdeck
