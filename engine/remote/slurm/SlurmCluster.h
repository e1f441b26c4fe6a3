#pragma once

#include "CommandRunner.h"
#include "Delimited.h"
#include "LogPaths.h"
#include "Poll.h"
#include "core/Cluster.h"

#include <QDeadlineTimer>

namespace jobdeck {

// A real cluster, read and driven through Slurm's own commands. Tables are published one by one as they arrive.
class SlurmCluster : public Cluster {
    Q_OBJECT

public:
    // With the commands on this machine's PATH.
    SlurmCluster();
    explicit SlurmCluster(std::unique_ptr<slurm::CommandRunner> runner);

    void watch(const Interest &interest) override;
    void refresh() override;
    void dispatch(Request request, ReplyHandler done) override;

private:
    void readConfiguration();
    void readJobs();
    void takeJobs(slurm::Parsed<Job> parsed, bool isEveryones);
    template <class T>
    void readTable(slurm::Poll &poll, const QString &entity, slurm::Parsed<T> (*parse)(const QByteArray &),
                   Table<T> PerTable<Table>::*table, Changes<T> Delta::*changes);
    void finishRead(slurm::Poll &poll, const std::optional<Error> &error);
    void updateProblem();
    void followUpAction(const QList<JobRef> &jobs);
    void noteLogPaths();

    void answer(const SubmitScript &request, const ReplyHandler &done);
    void answer(const ReadHistory &request, const ReplyHandler &done);
    void answer(const ReadScript &request, const ReplyHandler &done);
    void actOn(const QList<JobRef> &jobs, const slurm::Command &command, const ReplyHandler &done);
    // Accounting needs the configuration, which a client that watches nothing has not had read.
    void whenConfigured(const ReplyHandler &done, const std::function<void()> &next);
    void takeConfiguration(const QByteArray &reply);

    slurm::CommandRunner *m_runner;
    slurm::Poll m_configuration{this, [this] { readConfiguration(); }};
    slurm::Poll m_jobs{this, [this] { readJobs(); }};
    slurm::Poll m_nodes;
    slurm::Poll m_partitions;
    Interest m_interest;
    ClusterInfo m_info;
    QDeadlineTimer m_wholeQueueDue; // until then, a poll of the jobs reads only the user's
    int m_followUpsLeft = 0;
    bool m_jobsArePrivate = false;
    std::optional<slurm::LogPaths> m_logPaths; // where accounting lacks them
};

} // namespace jobdeck
