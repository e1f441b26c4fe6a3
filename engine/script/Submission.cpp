#include "Submission.h"

#include "JobReading.h"
#include "Scanner.h"
#include "core/Tr.h"

#include <QDir>

namespace jobdeck {
namespace {

constexpr qsizetype maxComponents = 128;

// sbatch stops at the first word that it cannot read, be it an option's name or its value, and checks the
// options against each other only afterwards.
Complaint firstProblem(const QList<Complaint> &ofSpelling, const QList<Complaint> &ofValues)
{
    if (ofSpelling.isEmpty() || ofValues.isEmpty())
        return (ofSpelling + ofValues).first();
    const Complaint &word = ofSpelling.first();
    const Complaint &value = ofValues.first();
    const bool isValueFirst = word.tone != Complaint::Tone::Fatal && value.exitCode == badOptionExitCode &&
                              value.line && value.line <= word.line && !word.message.contains("requires an argument");
    return isValueFirst ? value : word;
}

std::optional<Complaint> commandLineProblem(const QList<ParsedArguments> &components)
{
    for (const ParsedArguments &component : components) {
        if (!component.problems.isEmpty())
            return Complaint{component.problems.first().message, Complaint::Tone::Usage, badOptionExitCode};
        if (!component.operands.isEmpty())
            return Complaint{Tr::tr("\"%1\" is not an option of sbatch").arg(component.operands.first())};
    }
    return std::nullopt;
}

void fillFromRequest(JobSpec &spec, const SubmitScript &request, const QString &defaultName)
{
    if (spec.name.isEmpty())
        spec.name = defaultName;
    spec.workDir =
        QDir::cleanPath(spec.workDir.startsWith(u'/') ? spec.workDir : request.workDir + u'/' + spec.workDir);
    spec.command = request.path;
    spec.submitLine = request.submitLine;
}

} // namespace

SubmissionReading examineSubmission(const SubmitScript &request, Time now)
{
    const std::vector<Option> table = sbatchSyntax();
    const QList<ParsedArguments> typed = parseComponents(request.options, table);
    if (const auto problem = commandLineProblem(typed))
        return {.problem = problem};
    if (const auto problem = checkScriptBytes(request.script))
        return {.problem = problem};

    const QString fileName = request.path.section(u'/', -1);
    const bool isWrapped = typed.first().options.has("wrap") || typed.last().options.has("wrap");
    const ScriptHeader header = scanScript(isWrapped ? "#!" : request.script, fileName.isEmpty() ? "stdin" : fileName);
    const qsizetype count = std::max(header.components.size(), typed.size());
    if (count > maxComponents)
        return {.problem = Complaint{Tr::tr("A job can have at most %1 components").arg(maxComponents)}};

    const GivenOptions inherited = optionsFromEnvironment(table, "SBATCH_", request.environment);
    SubmissionReading reading{.notices = header.notices};
    QList<Complaint> problems;
    for (qsizetype index = 0; index < count; ++index) {
        const GivenOptions own = typed.value(index).options;
        reading.options = carriedOn(reading.options);
        reading.options << header.optionsOf(index, own.has("ignore-pbs") || inherited.has("ignore-pbs")) << inherited
                        << own;
        JobReading job = readJob(reading.options, now);
        fillFromRequest(job.spec, request, isWrapped ? "wrap" : fileName.isEmpty() ? "sbatch" : fileName);
        reading.submission.components << job.spec;
        reading.notices << job.notices;
        problems << job.problems;
    }
    if (!header.problems.isEmpty() || !problems.isEmpty())
        reading.problem = firstProblem(header.problems, problems);
    for (const Complaint &notice : std::as_const(reading.notices))
        reading.submission.notices << notice.text("sbatch");
    reading.submission.environment = exportedEnvironment(request.environment, reading.options.text("export"));
    reading.submission.testOnly = reading.options.has("test-only");
    return reading;
}

Result<Submission> readSubmission(const SubmitScript &request, Time now)
{
    SubmissionReading reading = examineSubmission(request, now);
    if (reading.problem)
        return reading.problem->toError();
    return std::move(reading.submission);
}

} // namespace jobdeck
