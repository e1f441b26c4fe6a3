#include "JobRef.h"

namespace jobdeck {

std::optional<JobRef> JobRef::parse(QStringView text)
{
    const auto takeSuffix = [&](QChar mark) -> std::optional<QStringView> {
        const qsizetype at = text.indexOf(mark);
        if (at < 0)
            return std::nullopt;
        return std::exchange(text, text.left(at)).mid(at + 1);
    };
    JobRef ref;
    bool isValid = true;
    if (const auto step = takeSuffix(u'.')) {
        ref.step = step->toString();
        isValid = !step->isEmpty();
    }
    if (const auto component = takeSuffix(u'+'); component && isValid)
        ref.component = component->toUShort(&isValid);
    if (const auto tasks = takeSuffix(u'_'); tasks && *tasks != u"*") {
        const bool isBracketed = tasks->startsWith(u'[') && tasks->endsWith(u']');
        const auto parsed = ArrayTasks::parse(isBracketed ? tasks->mid(1).chopped(1) : *tasks);
        if (!parsed)
            return std::nullopt;
        ref.tasks = parsed->indices;
    }
    ref.number = JobNumber(text.toUInt());
    return isValid && ref.number != JobNumber{} ? std::optional(ref) : std::nullopt;
}

QString JobRef::toString() const
{
    QString text = jobdeck::toString(number);
    if (tasks)
        text += tasks->size() == 1 ? u'_' + tasks->toString() : "_[" + tasks->toString() + u']';
    if (component)
        text += u'+' + QString::number(*component);
    return step.isEmpty() ? text : text + u'.' + step;
}

} // namespace jobdeck
