#pragma once

#include "core/Request.h"

#include <QObject>

#include <functional>

namespace jobdeck::slurm {

// What a job inherits from sbatch.
struct Submitter {
    QByteArrayList environment;
    QString workDir;
    int umask = 022;
};

struct Command {
    QString program; // one of Slurm's, by name
    QStringList arguments;
    QByteArray input;
    std::optional<Submitter> submitter; // without one, the command runs in queryEnvironment()
    std::chrono::milliseconds timeout = Seconds(60);
};

struct CommandOutput {
    int exitCode = 0;
    QByteArray out;
    QString err;
    std::optional<Error> interruption; // it did not start, crashed or ran out of time; the output is what came before

    bool succeeded() const { return exitCode == 0 && !interruption; }
};

// The way to the machine that has Slurm's commands and the jobs' files.
class CommandRunner : public QObject {
public:
    // Both call `done` once, from the event loop, unless the runner has gone.
    virtual void run(const Command &command, std::function<void(const CommandOutput &)> done) = 0;
    virtual void readFile(const ReadFile &request, std::function<void(Result<Reply>)> done) = 0;
    virtual QString userName() const = 0;
};

// The user's environment less what would filter or redirect a query, plus the spellings that our parsers expect.
QByteArrayList queryEnvironment(QByteArrayList environment);

// --jobs=1,2,3
QString jobsOption(const QList<JobNumber> &jobs);

// Why a command failed, in Slurm's words without their prefixes.
Error errorOf(const CommandOutput &output);

// The lines of `err` without "sbatch: error: " and the like.
QStringList complaintsIn(const QString &err);

} // namespace jobdeck::slurm
