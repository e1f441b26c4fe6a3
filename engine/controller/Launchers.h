#pragma once

#include "ProcessWatch.h"
#include "core/JobRef.h"

#include <map>

namespace jobdeck {

// The salloc and srun processes that hold allocations and run steps. Each is noted in a file, so that a later host
// still knows when they go.
class Launchers {
public:
    // The step is empty for the holder of an allocation.
    using GoneHandler = std::function<void(JobNumber, const QString &step)>;

    Launchers(QString spoolFolder, GoneHandler gone) : m_spoolFolder(std::move(spoolFolder)), m_gone(std::move(gone)) {}

    void add(JobNumber job, const QString &step, pid_t process);
    // Reports it gone at once if it is.
    void adopt(JobNumber job, const QString &step, bool hasRebooted);
    void remove(JobNumber job, const QString &step);
    void removeAll(JobNumber job);

    bool hasSteps(JobNumber job) const;
    // To every step of the job, if none is named.
    void sendToSteps(JobNumber job, const QString &step, supervision::Command command) const;
    // The srun of each of the job's steps.
    std::map<QString, pid_t> stepProcesses(JobNumber job) const;

private:
    struct Launcher {
        pid_t process = 0;
        std::unique_ptr<ProcessWatch> watch;
    };

    QString notePath(JobNumber job, const QString &step) const;
    void watch(JobNumber job, const QString &step, pid_t process, quint64 birth);

    QString m_spoolFolder;
    GoneHandler m_gone;
    std::map<JobNumber, std::map<QString, Launcher>> m_launchers;
};

} // namespace jobdeck
