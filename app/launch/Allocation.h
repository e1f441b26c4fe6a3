#pragma once

#include "LaunchLine.h"
#include "app/wiring/Target.h"
#include "controller/JobEnvironment.h"
#include "core/Cluster.h"

#include <QEventLoop>

namespace jobdeck {

// The job that salloc or srun works in, followed until it ends. Its calls block, with the event loop turning.
class Allocation : public QObject {
    Q_OBJECT

public:
    Allocation(const Target &target, QString program);

    // Queues a job and waits for it to start, saying so as Slurm does. Gives an exit code if there is nothing to run.
    std::optional<int> obtain(const LaunchLine &line);
    Result<> join(JobNumber job);
    // Ends a job that obtain() made.
    void release(ExitStatus exit);

    // Empty once the cluster has forgotten the job.
    QList<Job> components() const;
    bool isOver() const;
    bool isOurs() const { return m_isOurs; }
    JobNumber number() const { return m_number; }
    const Target &target() const { return m_target; }
    const ClusterInfo &info() const { return m_cluster->snapshot()->info; }
    // This process's, with what tells a program that it is in the job.
    Environment environment(const QByteArrayList &base) const;

    template <class R>
    Result<typename R::Reply> ask(const R &request)
    {
        QEventLoop loop;
        Result<typename R::Reply> result;
        m_cluster->send(request, &loop, [&](Result<typename R::Reply> reply) {
            result = std::move(reply);
            loop.quit();
        });
        loop.exec();
        return result;
    }

    // Fails if the cluster is lost first, or `patience` runs out.
    Result<> waitUntil(const std::function<bool()> &condition, std::optional<Seconds> patience = std::nullopt);

signals:
    void changed();

private:
    int refuse(const Error &error, bool isImmediate) const;

    Target m_target;
    QString m_program;
    std::unique_ptr<Cluster> m_cluster;
    JobNumber m_number{};
    bool m_isOurs = false;
};

} // namespace jobdeck
