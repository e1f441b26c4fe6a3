#pragma once

#include "BatchRunner.h"
#include "Launchers.h"

namespace jobdeck {

// The real side of jobs: carries out the scheduler's effects on processes, and tells it what became of them.
class Execution : public QObject {
    Q_OBJECT

public:
    Execution(const Site &site, const QString &spoolFolder, Scheduler &scheduler, Store &store);

    // Finds the processes of the jobs that an earlier host left running.
    void adoptJobs(bool hasRebooted);
    // Call it only once the state that caused the effects is stored: a job must not run unless it is on record.
    void carryOut(const std::vector<Effect> &effects);

    void allocationGranted(JobNumber job, pid_t holder) { m_launchers.add(job, {}, holder); }
    void stepGranted(JobNumber job, const QString &step, pid_t launcher) { m_launchers.add(job, step, launcher); }
    void endStep(const EndStep &request);
    void endAllocation(const EndAllocation &request);

    // Fills in what its running steps have used so far.
    void addLiveUsage(Job &job) const;

signals:
    void changed();

private:
    void launch(const Job &job);
    void terminate(const Job &job);
    void deliver(const Job &job, const Effect &effect);
    void sendToSteps(const Job &job, const QString &step, supervision::Command command) const;
    void ended(JobNumber job, const Ending &ending);
    QList<Job> componentsOf(const Job &job) const;

    Scheduler &m_scheduler;
    Store &m_store;
    BatchRunner m_runner;
    Launchers m_launchers;
};

} // namespace jobdeck
