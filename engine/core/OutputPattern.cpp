#include "OutputPattern.h"

namespace jobdeck {
namespace {

std::optional<QString> patternValue(QChar letter, int width, const Job &job, const PatternPlace &place)
{
    constexpr quint32 noTask = 4294967294;
    const auto padded = [&](auto number) { return QString::number(quint32(number)).rightJustified(width, u'0'); };
    const quint32 task = job.array ? job.array->task.value_or(noTask) : noTask;
    const bool isBatchStep = place.step == "batch";
    switch (letter.unicode()) {
    case 'A': return padded(job.array ? job.array->array : job.number);
    case 'a': return padded(task);
    case 'b': return padded(task % 10);
    case 'J': return padded(job.number) + (isBatchStep ? "" : u'.' + place.step);
    case 'j': return padded(job.number);
    case 'N': return place.node.isEmpty() ? job.batchHost : place.node;
    case 'n': return padded(place.nodeIndex);
    case 's': return isBatchStep ? place.step : padded(place.step.toUInt());
    case 't': return padded(place.task);
    case 'u': return job.user.name;
    case 'x': return job.spec.name;
    case '%': return "%";
    default: return std::nullopt;
    }
}

} // namespace

QString expandPattern(const QString &pattern, const Job &job, const PatternPlace &place)
{
    if (pattern.contains(u'\\'))
        return QString(pattern).remove(u'\\');
    QString name;
    for (qsizetype i = 0; i < pattern.size(); ++i) {
        qsizetype letter = i + 1;
        std::optional<QString> value;
        if (pattern[i] == u'%') {
            while (letter < pattern.size() && pattern[letter].isDigit())
                ++letter;
            const int width = std::min(pattern.mid(i + 1, letter - i - 1).toInt(), 10);
            if (letter < pattern.size())
                value = patternValue(pattern[letter], width, job, place);
        }
        name += value.value_or(pattern[i]);
        if (value)
            i = letter;
    }
    return name;
}

QString streamPath(const Job &job, Stream stream)
{
    const JobSpec &spec = job.spec;
    QString pattern = stream == Stream::Input ? spec.input : spec.output;
    if (stream == Stream::Error && !spec.error.isEmpty())
        pattern = spec.error;
    if (pattern.compare("none", Qt::CaseInsensitive) == 0 || (pattern.isEmpty() && stream == Stream::Input))
        return "/dev/null";
    if (pattern.isEmpty())
        pattern = job.array ? "slurm-%A_%a.out" : "slurm-%j.out";
    const QString name = expandPattern(pattern, job);
    return name.startsWith(u'/') ? name : spec.workDir + (spec.workDir.endsWith(u'/') ? "" : "/") + name;
}

} // namespace jobdeck
