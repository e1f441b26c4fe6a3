#pragma once

#include "Signals.h"
#include "TaskStarter.h"

#include <QElapsedTimer>
#include <QTimer>

namespace jobdeck {

// Runs a step's tasks to their end: passes signals on, keeps the step to its limits, and reports failures as srun does.
class StepRun : public QObject {
public:
    StepRun(const Allocation &allocation, Job job, Step step, const LaunchLine &line);

    // Gives how the step ended, and srun's exit code.
    std::pair<EndStep, int> run();

private:
    void receive(const signalfd_siginfo &info);
    void obey(supervision::Command command);
    void interrupt();
    void reap();
    void reportFailures();
    static void signalTasks(int signal);
    void terminate(int why, bool signalsTasks = true);
    void checkMemory();
    QString name() const { return toString(m_job.number) + u'.' + m_step.id; }
    Seconds killWait() const;

    const Allocation &m_allocation;
    Job m_job;
    Step m_step;
    const LaunchLine &m_line;
    QEventLoop m_loop;
    TaskStreams m_streams;
    std::map<pid_t, std::pair<int, QString>> m_running;       // rank and node
    std::map<std::pair<QString, int>, IndexSet> m_unreported; // ranks, by node and wait status
    QTimer m_reportTimer;
    QTimer m_memoryTimer;
    QElapsedTimer m_sinceInterrupt;
    int m_worstStatus = 0;
    std::optional<JobState> m_forcedState;
    Usage m_usage;
};

} // namespace jobdeck
