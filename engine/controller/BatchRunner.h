#pragma once

#include "ProcessWatch.h"
#include "Site.h"
#include "Store.h"

#include <QTimer>

namespace jobdeck {

// Starts a supervisor for each batch job, finds them again after a restart, and reports how the jobs ended.
class BatchRunner {
public:
    using EndHandler = std::function<void(JobNumber, const Ending &)>;

    BatchRunner(const Site &site, QString spoolFolder, EndHandler ended);

    // `components` is the job, followed by the rest of it if it is heterogeneous.
    void launch(const QList<Job> &components, const QByteArray &script, const Launch &launch);
    // For a job that the store says is running. False if it never started, and is still to be launched.
    bool adopt(const Job &job, bool hasRebooted);
    void send(JobNumber job, supervision::Command command) const;
    std::optional<Usage> usageSoFar(JobNumber job) const;
    // Once their endings are safely stored, the reports of ended jobs can go.
    void discardEndedReports();

private:
    struct Run {
        QString reportPath;
        std::unique_ptr<ProcessWatch> supervisor;
    };

    QString reportPathOf(const Job &job) const;
    QByteArray orderFor(const QList<Job> &components, const QByteArray &script, const Launch &launch) const;
    bool watch(const Job &job, pid_t supervisor);
    void conclude(JobNumber job, const QString &reportPath);
    void keepWithinMemory() const;

    const Site &m_site;
    QString m_spoolFolder;
    EndHandler m_ended;
    std::map<JobNumber, Run> m_runs;
    QStringList m_endedReports;
    QTimer m_memoryTimer;
};

} // namespace jobdeck
