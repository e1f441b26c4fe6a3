#pragma once

#include "app/wiring/Target.h"
#include "core/Cluster.h"
#include "script/Complaint.h"

namespace jobdeck {

// A command ends early by throwing a Complaint, which runCommand() prints.
[[noreturn]] void stopWith(const QString &message, Complaint::Tone tone = Complaint::Tone::Error, int exitCode = 1);
[[noreturn]] void stopPlainly(const QString &message);
// For the failures that Slurm reports on standard output.
[[noreturn]] void stopOnStdout(const QString &message);

void printLine(const QString &line);
void printError(const QString &line); // after all that was printed before it

// One run of a command. It reaches its cluster on first use, and waits for each answer.
class Session {
public:
    Session(QString program, Target target) : m_program(std::move(program)), m_target(std::move(target)) {}

    const QString &program() const { return m_program; }
    const Target &target() const { return m_target; }
    void complain(const QString &message) const; // and go on

    // The first snapshot under this interest that `isWanted`, or simply the first.
    SnapshotPtr read(const Interest &interest, const std::function<bool(const Snapshot &)> &isWanted = {});

    // A refusal is returned, since each command words it in its own way. No answer at all stops the command.
    template <class R>
    Result<typename R::Reply> tryTo(R request)
    {
        Result<Reply> reply = exchange(std::move(request));
        if (!reply)
            return reply.error();
        return std::get<typename R::Reply>(std::move(*reply));
    }

    template <class R>
    typename R::Reply ask(R request)
    {
        auto reply = tryTo(std::move(request));
        if (!reply)
            stopWith(reply.error().text());
        return std::move(*reply);
    }

private:
    Cluster &cluster();
    Result<Reply> exchange(Request request);

    QString m_program;
    Target m_target;
    std::unique_ptr<Cluster> m_cluster;
};

} // namespace jobdeck
