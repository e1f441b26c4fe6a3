#include "Sbatch.h"

#include "core/Tr.h"
#include "script/Scanner.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace jobdeck::slurm {
namespace {

// On the command line a name would beat the script's and the environment's, so it is given only if they have none.
bool needsName(const SubmitScript &request)
{
    const auto namesJob = [](const QByteArray &variable) { return variable.startsWith("SBATCH_JOB_NAME="); };
    return !request.path.isEmpty() && std::ranges::none_of(request.environment, namesJob) &&
           !scanScript(request.script).optionsOf(0).has("job-name");
}

QRegularExpressionMatch lastMatch(const QRegularExpression &pattern, const QString &text)
{
    QRegularExpressionMatch last;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text))
        last = match;
    return last;
}

std::optional<Job> trialIn(const QString &err)
{
    static const QRegularExpression forecast(
        R"(Job (\d+) to start at (\S+) (?:a )?using (\d+) processors on nodes (\S+) in partition (\S+))");
    const auto match = forecast.match(err);
    if (!match.hasMatch())
        return std::nullopt;
    Job job{.number = JobNumber(match.captured(1).toUInt()), .spec = {.partition = match.captured(5)}};
    job.start = parseTime(match.captured(2), wallClock());
    job.requested.cpus = match.captured(3).toLongLong();
    job.plannedNodes = match.captured(4);
    return job;
}

Error submissionError(const CommandOutput &output)
{
    Error error = errorOf(output);
    if (error.kind == Error::Kind::Unreachable && !error.message.contains("connect failure"))
        error.details << Tr::tr("The job may have been queued all the same. Look for it before you submit it again.");
    else if (error.kind == Error::Kind::Refused && !output.err.contains("submission failed"))
        error.kind = Error::Kind::BadScript;
    return error;
}

} // namespace

Command submitCommand(const SubmitScript &request)
{
    QStringList arguments;
    if (needsName(request))
        arguments << "--job-name=" + QFileInfo(request.path).fileName();
    arguments << request.options;
    if (!request.arguments.isEmpty())
        arguments << "/dev/stdin" << request.arguments;
    // With a full queue, sbatch itself tries again for two minutes.
    return {"sbatch", arguments, request.script, Submitter{request.environment, request.workDir, request.umask},
            Seconds(180)};
}

Result<Submitted> parseSubmission(const CommandOutput &output)
{
    static const QRegularExpression sentence(R"(^Submitted batch job (\d+)(?: on cluster (\S+))?)",
                                             QRegularExpression::MultilineOption);
    static const QRegularExpression parsable(R"(^(\d+)(?:;(\S+))?$)", QRegularExpression::MultilineOption);
    const QString out = QString::fromUtf8(output.out);
    QRegularExpressionMatch match = lastMatch(sentence, out);
    // The sentence is proof even if sbatch then failed, as it does under --wait when the job does.
    if (!match.hasMatch() && !output.succeeded())
        return submissionError(output);
    if (const auto trial = trialIn(output.err))
        return Submitted{.job = trial->number, .trial = trial};
    if (!match.hasMatch())
        match = lastMatch(parsable, out);
    Submitted submitted{.job = JobNumber(match.captured(1).toUInt()), .notices = complaintsIn(output.err)};
    if (!match.hasMatch())
        submitted.notices << Tr::tr("sbatch accepted the job without printing its id.");
    else if (match.hasCaptured(2))
        submitted.notices << Tr::tr("The job was queued on cluster %1.").arg(match.captured(2));
    return submitted;
}

} // namespace jobdeck::slurm
