#include "Cell.h"
#include "CommandLine.h"
#include "Commands.h"
#include "core/Tr.h"
#include "script/JobReading.h"
#include "script/Scanner.h"
#include "script/Submission.h"

#include <QFileInfo>

namespace jobdeck {
namespace {

void printSbatchHelp()
{
    printLine(Tr::tr("Usage: sbatch [OPTIONS] [: OPTIONS]... [SCRIPT [ARGUMENTS]]"));
    for (const JobOption &option : jobOptions()) {
        if (option.set && option.isIn(followedRelease))
            printLine("  " + optionSpelling(option.syntax).leftJustified(32) + u' ' + option.help());
    }
}

QByteArray readScriptFile(const QString &name)
{
    QFile file(name);
    if (QFileInfo(name).isDir())
        return {};
    if (!(name.isEmpty() ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        stopWith("Unable to open file " + name);
    return file.read(maxScriptBytes + 1);
}

SubmitScript submissionFrom(const QStringList &arguments, const GivenOptions &options, const QStringList &operands)
{
    const bool isWrapped = options.has("wrap");
    if (isWrapped && !operands.isEmpty())
        stopWith("Script arguments not permitted with --wrap option");
    SubmitScript request = SubmitScript::fromHere(
        isWrapped ? "#!/bin/sh\n# This script was created by sbatch --wrap.\n\n" + options.text("wrap").toUtf8() + '\n'
                  : readScriptFile(operands.value(0)));
    if (!operands.isEmpty())
        request.path = QFileInfo(operands.first()).absoluteFilePath();
    request.options = arguments.first(arguments.size() - operands.size());
    request.arguments = operands.mid(1);
    request.submitLine = "sbatch " + arguments.join(u' ');
    return request;
}

void printOptionsInForce(const GivenOptions &options)
{
    printError("sbatch: defined options");
    for (const JobOption &option : jobOptions()) {
        if (const GivenOption *given = options.find(option.syntax.name))
            printError("sbatch: " + given->name.leftJustified(20) + ": " + given->value.value_or("set"));
    }
    printError("sbatch: end of defined options");
}

[[noreturn]] void stopRefused(const Session &session, const Error &error, bool isTest)
{
    for (const QString &detail : error.details) {
        if (!isTest || !detail.endsWith("can not be satisfied"))
            session.complain(detail);
    }
    if (error.kind == Error::Kind::BadScript)
        stopWith(error.message);
    if (isTest)
        stopPlainly("allocation failure: " + error.message);
    stopWith("Batch job submission failed: " + error.message);
}

// The highest exit code among the job's tasks and components; 1 for one that a signal ended.
int waitForJob(Session &session, JobNumber number)
{
    std::fflush(stdout);
    session.read({.tables = {.jobs = true}, .onlyJobs = {number}}, [](const Snapshot &snapshot) {
        return std::ranges::all_of(snapshot.jobs, [](const Row<Job> &job) { return isFinished(job->state); });
    });
    int worst = 0;
    for (const Row<Job> &job : session.ask(ReadHistory{.jobs = {number}}).jobs)
        worst = std::max(worst, job->exit.signal != 0 ? 1 : job->exit.code);
    return worst;
}

} // namespace

int runSbatch(Session &session, const QStringList &arguments)
{
    const QList<ParsedArguments> components = parseComponents(arguments, sbatchSyntax());
    GivenOptions typed;
    for (const ParsedArguments &component : components) {
        if (!component.problems.isEmpty())
            stopWith(component.problems.first().message, Complaint::Tone::Usage, badOptionExitCode);
        typed << component.options;
    }
    if (typed.has("help") || typed.has("usage")) {
        printSbatchHelp();
        return 0;
    }
    if (typed.has("version")) {
        printLine(slurmVersionLine());
        return 0;
    }
    const SubmitScript request = submissionFrom(arguments, typed, components.last().operands);
    const SubmissionReading reading = examineSubmission(request, wallClock());
    for (const Complaint &notice : reading.notices) {
        if (notice.tone != Complaint::Tone::Warning || !reading.options.has("quiet"))
            printError(notice.text("sbatch"));
    }
    if (reading.problem)
        throw Complaint(*reading.problem);
    const GivenOptions &options = reading.options;
    if (options.has("verbose"))
        printOptionsInForce(options);

    const Result<Submitted> submitted = session.tryTo(request);
    if (!submitted)
        stopRefused(session, submitted.error(), reading.submission.testOnly);
    for (const QString &notice : submitted->notices) {
        if (!reading.submission.notices.contains(notice))
            printError(notice);
    }
    if (const auto &trial = submitted->trial) {
        printError(QString("sbatch: Job %1 to start at %2 using %3 processors on nodes %4 in partition %5")
                       .arg(toString(trial->number), timeCell(trial->start, "Unknown").text,
                            QString::number(trial->resources().cpus),
                            trial->nodeList.isEmpty() ? trial->plannedNodes : trial->nodeList, trial->spec.partition));
        return 0;
    }
    if (!options.has("quiet"))
        printLine((options.has("parsable") ? "" : "Submitted batch job ") + toString(submitted->job));
    return options.has("wait") ? waitForJob(session, submitted->job) : 0;
}

} // namespace jobdeck
