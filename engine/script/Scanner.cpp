#include "Scanner.h"

#include "ForeignDirectives.h"
#include "core/Tr.h"

namespace jobdeck {
namespace {

int lineAt(QByteArrayView script, qsizetype offset)
{
    return int(script.first(offset).count('\n')) + 1;
}

void collectWords(ScriptHeader &header, QByteArrayView script, const QString &file)
{
    forEachLine(script, [&](int number, ByteRange range) {
        const QByteArrayView line = script.sliced(range.begin, range.size());
        const qsizetype next = std::min(range.end + 1, script.size());
        const bool isOld = line.startsWith("#SLURM");
        if (!isOld && !line.startsWith("#SBATCH")) {
            if (number == 1 && line.startsWith("#!"))
                header.components.last().end = next;
            return line.trimmed().isEmpty() || line.trimmed().startsWith('#');
        }
        if (isOld && header.notices.isEmpty())
            header.notices << Complaint{
                .message = "Change from #SLURM to #SBATCH in your script and verify the options are valid in sbatch",
                .line = number};
        const LineWords split = splitWords(script, {range.begin + (isOld ? 6 : 7), range.end}, number, file);
        if (split.problem)
            header.problems << *split.problem;
        for (const ScriptWord &word : split.words) {
            if (startsComponent(word.text))
                header.components.emplaceBack();
            else
                header.components.last().words << word;
        }
        header.components.last().end = next;
        return true;
    });
}

QList<Complaint> readOptions(HeaderComponent &component, std::span<const Option> table)
{
    QStringList texts;
    for (const ScriptWord &word : std::as_const(component.words))
        texts << word.text;
    const ParsedArguments parsed = parseArguments(texts, table, Operands::Anywhere);
    component.options = parsed.options;
    for (GivenOption &given : component.options)
        given.line = component.words[given.place.word].line;

    QList<Complaint> problems;
    for (const BadWord &bad : parsed.problems)
        problems << Complaint{bad.message, Complaint::Tone::Usage, badOptionExitCode, component.words[bad.word].line};
    if (!parsed.operands.isEmpty()) {
        const auto before = [&](const BadWord &bad) { return bad.word < parsed.firstOperand; };
        problems.insert(std::ranges::count_if(parsed.problems, before),
                        {"Invalid directive found in batch script: " + parsed.operands.first(), Complaint::Tone::Error,
                         badOptionExitCode, component.words[parsed.firstOperand].line});
    }
    return problems;
}

} // namespace

bool startsComponent(QStringView word)
{
    return word.compare(u"hetjob", Qt::CaseInsensitive) == 0 || word.compare(u"packjob", Qt::CaseInsensitive) == 0;
}

ByteRange HeaderComponent::rangeOf(const GivenOption &given) const
{
    return {words[given.place.word].range.begin, words[given.place.valueWord].range.end};
}

GivenOptions ScriptHeader::optionsOf(qsizetype component, bool ignorePbs) const
{
    GivenOptions options = components.value(component).options;
    if (!ignorePbs && !options.has("ignore-pbs"))
        options << overrides;
    return options;
}

ScriptHeader scanScript(QByteArrayView script, const QString &file, Release release)
{
    ScriptHeader header{.components = {HeaderComponent()}, .overrides = readForeignDirectives(script)};
    collectWords(header, script, file);
    const std::vector<Option> table = sbatchSyntax(release);
    for (HeaderComponent &component : header.components)
        header.problems << readOptions(component, table);
    return header;
}

std::optional<Complaint> checkScriptBytes(QByteArrayView script)
{
    const auto at = [&](qsizetype offset, const QString &message) {
        return Complaint{.message = message, .line = lineAt(script, offset)};
    };
    if (script.size() > maxScriptBytes)
        return Complaint{Tr::tr("The script is larger than the limit of %1 MiB").arg(maxScriptBytes >> 20)};
    if (script.isEmpty())
        return at(0, "Batch script is empty!");
    if (script.trimmed().isEmpty())
        return at(0, "Batch script contains only whitespace!");
    if (!script.startsWith("#!"))
        return at(0, "This does not look like a batch script.  The first\n"
                     "line must start with #! followed by the path to an interpreter.\n"
                     "For instance: #!/bin/sh");
    if (const qsizetype nul = script.indexOf('\0'); nul >= 0)
        return at(nul, "The Slurm controller does not allow scripts that\ncontain a NULL character '\\0'.");
    if (const qsizetype crlf = script.indexOf("\r\n"); crlf >= 0)
        return at(crlf, "Batch script contains DOS line breaks (\\r\\n)\ninstead of expected UNIX line breaks (\\n).");
    return std::nullopt;
}

} // namespace jobdeck
