#pragma once

#include "Pmi.h"
#include "TaskPlan.h"
#include "TaskStreams.h"

namespace jobdeck {

// Opens a step's files and pipes, and starts its tasks with them.
class TaskStarter {
public:
    TaskStarter(const Allocation &allocation, const Job &job, const Step &step, const LaunchLine &line,
                TaskStreams &streams, PmiServer &pmi);

    Result<pid_t> start(Task task);

private:
    Result<int> openFile(const QString &pattern, const Task &task, int flags);
    Result<FileDescriptor> outputFor(const Task &task, const QString &pattern, int ownStream);
    Result<FileDescriptor> inputFor(const Task &task);
    [[noreturn]] void becomeTask(Task &task, const std::array<FileDescriptor, 3> &streams, int pmi, pid_t parent) const;

    const Allocation &m_allocation;
    const Job &m_job;
    const Step &m_step;
    const LaunchLine &m_line;
    TaskStreams &m_streams;
    PmiServer &m_pmi;
    std::map<QString, FileDescriptor> m_files; // tasks that name one file share it
};

} // namespace jobdeck
