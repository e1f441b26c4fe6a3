#include "Edits.h"

#include "core/Tr.h"

namespace jobdeck {
namespace {

ByteRange lineAround(QByteArrayView script, qsizetype offset)
{
    const qsizetype end = script.indexOf('\n', offset);
    return {script.first(offset).lastIndexOf('\n') + 1, end < 0 ? script.size() : end + 1};
}

// While a value is still to be typed, sbatch takes the next line's option for it. No edit may destroy that.
bool lacksValue(const HeaderComponent &component, const GivenOption &given)
{
    const ScriptWord &value = component.words[given.place.valueWord];
    return !given.value || (value.line != given.line && value.text.startsWith(u'-'));
}

std::optional<Error> whyNotEditable(const ScriptHeader &header, const QString &name, qsizetype component)
{
    if (!findJobOption(name) || component < 0 || component >= header.components.size())
        return failure(Tr::tr("The script has no place for --%1.").arg(name));
    const GivenOption *foreign = header.overrides.find(name);
    if (!foreign || header.components[component].options.has("ignore-pbs"))
        return std::nullopt;
    return Error{.kind = Error::Kind::BadScript,
                 .message =
                     Tr::tr("Line %1 sets this for another scheduler and overrides #SBATCH. Change or remove it.")
                         .arg(*foreign->line),
                 .line = foreign->line};
}

Edit newDirective(QByteArrayView script, const HeaderComponent &component, const QString &name, const QString &value)
{
    qsizetype at = component.end;
    if (!component.options.isEmpty()) {
        const GivenOption &last = component.options.last();
        if (!last.value && findJobOption(last.name)->syntax.argument == Argument::Required)
            at = lineAround(script, component.rangeOf(last).begin).begin;
    }
    const QByteArray lineEnd = script.first(at).endsWith("\r\n") ? "\r\n" : "\n";
    const QByteArray line = "#SBATCH --" + name.toUtf8() + (value.isEmpty() ? "" : '=' + quoteWord(value));
    return {{at, at}, at == 0 || script[at - 1] == '\n' ? line + lineEnd : lineEnd + line};
}

Edit newValue(QByteArrayView script, const HeaderComponent &component, const GivenOption &given, const QString &value)
{
    const WordPlace &place = given.place;
    const bool isLong = place.letterOffset == 0;
    const bool isDetached = place.valueWord != place.word;
    const ScriptWord &word = component.words[place.word];
    if (isDetached && !lacksValue(component, given)) {
        if (!startsComponent(value))
            return {component.words[place.valueWord].range, quoteWord(value)};
        return {{word.range.end, component.rangeOf(given).end}, (isLong ? "=" : "") + value.toUtf8()};
    }
    QString before = isDetached ? word.text : word.text.left(place.valueOffset);
    if (isLong && before.endsWith(u'='))
        before.chop(1);
    const QByteArray typed = before.toUtf8() + (isLong && !value.isEmpty() ? "=" : "") + quoteWord(value);
    const QByteArrayView old = script.sliced(word.range.begin, word.range.size());
    const qsizetype kept = old.startsWith(before.toUtf8()) ? before.size() : 0;
    return {{word.range.begin + kept, word.range.end}, typed.mid(kept)};
}

Edit withoutOption(QByteArrayView script, const HeaderComponent &component, const GivenOption &given)
{
    const ScriptWord &word = component.words[given.place.word];
    ByteRange range = lacksValue(component, given) ? word.range : component.rangeOf(given);
    if (const qsizetype letter = given.place.letterOffset; letter > 0) {
        const QString others = given.value ? word.text.left(letter) : QString(word.text).remove(letter, 1);
        if (others.size() > 1)
            return {range, quoteWord(others)};
    }
    const ByteRange line{lineAround(script, range.begin).begin, lineAround(script, range.end).end};
    const QByteArrayView before = script.sliced(line.begin, range.begin - line.begin).trimmed();
    const QByteArrayView after = script.sliced(range.end, line.end - range.end).trimmed();
    if ((before == "#SBATCH" || before == "#SLURM") && after.isEmpty())
        return {line, {}};
    range.begin = line.begin + before.size();
    return {range, {}};
}

// One replacement that turns `before` into `after`.
Edit differenceOf(QByteArrayView before, QByteArrayView after)
{
    const qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto ends = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head);
    const qsizetype tail = ends.first - before.rbegin();
    return {{head, before.size() - tail}, after.sliced(head, after.size() - head - tail).toByteArray()};
}

} // namespace

std::optional<QString> optionValue(const ScriptHeader &header, const QString &name, qsizetype component)
{
    const GivenOptions options = header.optionsOf(component);
    return options.has(name) ? std::optional(options.text(name)) : std::nullopt;
}

Result<Edit> setOption(QByteArrayView script, const ScriptHeader &header, const QString &name, const QString &value,
                       qsizetype component)
{
    if (const auto why = whyNotEditable(header, name, component))
        return *why;
    if (value.contains(u'\n') || value.contains(u'\r') || value.contains(u'\0'))
        return failure(Tr::tr("A value on an #SBATCH line cannot have a line break in it."));
    const Argument argument = findJobOption(name)->syntax.argument;
    if (argument == Argument::Required && value.isEmpty())
        return removeOption(script, header, name, component);
    if (argument == Argument::None && !value.isEmpty())
        return failure(Tr::tr("--%1 takes no value.").arg(name));
    const HeaderComponent &part = header.components[component];
    const GivenOption *given = part.options.find(name);
    if (!given)
        return newDirective(script, part, name, value);
    if (given->text() == value)
        return Edit();
    return newValue(script, part, *given, value);
}

Result<Edit> removeOption(QByteArrayView script, const ScriptHeader &header, const QString &name, qsizetype component)
{
    if (const auto why = whyNotEditable(header, name, component))
        return *why;
    // Uses can share a word or a line, so each is removed from what the one before left.
    QByteArray rest = script.toByteArray();
    for (HeaderComponent part = header.components[component]; const GivenOption *given = part.options.find(name);
         part = scanScript(rest).components.value(component))
        rest = withEdit(rest, withoutOption(rest, part, *given));
    return rest == script ? Edit() : differenceOf(script, rest);
}

QByteArray withEdit(QByteArray script, const Edit &edit)
{
    return script.replace(edit.range.begin, edit.range.size(), edit.bytes);
}

} // namespace jobdeck
