#include "JobControl.h"

#include <QRegularExpression>

namespace jobdeck::slurm {
namespace {

constexpr qsizetype jobsPerCall = 500;

void runOnRemainingJobs(CommandRunner &runner, const Command &command, const QList<JobRef> &jobs,
                        const JobFailures &earlier, const std::function<void(Result<Reply>)> &done)
{
    Command call = command;
    for (const JobRef &job : jobs.mid(0, jobsPerCall))
        call.arguments << job.toString();
    runner.run(call, [&runner, command, rest = jobs.mid(jobsPerCall), earlier, done](const CommandOutput &output) {
        const auto latest = parseJobFailures(output);
        if (!latest)
            return done(latest.error());
        const JobFailures all{earlier.failures + latest->failures};
        if (rest.isEmpty())
            return done(Reply(all));
        runOnRemainingJobs(runner, command, rest, all, done);
    });
}

} // namespace

Command controlCommand(const ControlJobs &request)
{
    using enum ControlJobs::Action;
    switch (request.action) {
    case Hold: return {"scontrol", {"hold"}};
    case UserHold: return {"scontrol", {"uhold"}};
    case Release: return {"scontrol", {"release"}};
    case Requeue: return {"scontrol", {"requeue"}};
    case RequeueHold: return {"scontrol", {"requeuehold"}};
    case Suspend: return {"scontrol", {"suspend"}};
    case Resume: return {"scontrol", {"resume"}};
    case Cancel: break;
    }
    return {"scancel", {"--verbose"}}; // or it is silent about unknown and finished jobs
}

Command controlCommand(const SignalJobs &request)
{
    Command command{"scancel", {"--verbose", "--signal=" + QString::number(request.signal)}};
    if (request.reach != SignalJobs::Reach::Steps)
        command.arguments << (request.reach == SignalJobs::Reach::BatchShell ? "--batch" : "--full");
    command.timeout = Seconds(120); // it tries a waiting job again for 95 seconds
    return command;
}

void runOnJobs(CommandRunner &runner, const Command &command, const QList<JobRef> &jobs,
               const std::function<void(Result<Reply>)> &done)
{
    runOnRemainingJobs(runner, command, jobs, {}, done);
}

Result<JobFailures> parseJobFailures(const CommandOutput &output)
{
    static const QRegularExpression spellings[] = {
        QRegularExpression(R"(^Kill job error on job (?:step )?id (?<job>\S+): (?<why>.+)$)"),
        QRegularExpression(R"(^(?<why>.+) for job (?<job>\d\S*)$)"),
        QRegularExpression(R"(^(?<job>\d\S*): (?<why>.+)$)")};
    if (const Error error = errorOf(output); output.interruption || error.kind == Error::Kind::Unreachable)
        return error;
    JobFailures found;
    for (const QString &line : complaintsIn(output.err)) {
        for (const QRegularExpression &spelling : spellings) {
            const auto match = spelling.match(line);
            if (const auto job = JobRef::parse(match.capturedView(u"job"))) {
                found.failures << JobFailure{*job, match.captured(u"why")};
                break;
            }
        }
    }
    if (found.failures.isEmpty() && !output.succeeded())
        return errorOf(output);
    return found;
}

} // namespace jobdeck::slurm
