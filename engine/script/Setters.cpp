#include "Setters.h"

#include "Signals.h"

#include <limits>

namespace jobdeck::setters {
namespace {

Complaint unreadable(const QString &message)
{
    return {.message = message, .exitCode = badOptionExitCode};
}

Complaint invalid(const GivenOption &given)
{
    return unreadable("Invalid --" + given.name + " specification");
}

Complaint invalidGres()
{
    return {"Invalid generic resource (gres) specification"};
}

// Slurm lets K and M multiply counts.
std::optional<int> scaledCount(QStringView text)
{
    const qsizetype power = text.isEmpty() ? 0 : QStringView(u"KM").indexOf(text.back().toUpper()) + 1;
    bool isNumber = false;
    const qint64 count = qint64((power > 0 ? text.chopped(1) : text).toUInt(&isNumber)) << (10 * power);
    return isNumber && count <= std::numeric_limits<int>::max() ? std::optional(int(count)) : std::nullopt;
}

bool isAmong(QStringView word, std::initializer_list<QStringView> choices)
{
    return std::ranges::any_of(choices,
                               [&](QStringView choice) { return word.compare(choice, Qt::CaseInsensitive) == 0; });
}

OptionProblem readTimeLimit(std::optional<TimeLimit> &limit, const GivenOption &given)
{
    limit = parseTimeLimit(given.text());
    if (limit == TimeLimit{Minutes(0)})
        limit = TimeLimit::unlimited();
    return limit ? OptionProblem() : invalid(given);
}

} // namespace

OptionProblem byCommand(JobDraft & /*draft*/, const GivenOption & /*given*/)
{
    return {};
}

OptionProblem noEffect(JobDraft & /*draft*/, const GivenOption & /*given*/)
{
    return {};
}

OptionProblem readCount(std::optional<int> &count, const GivenOption &given)
{
    const int number = given.text().toInt();
    if (number <= 0)
        return Complaint{QString("Invalid numeric value \"%1\" for --%2.").arg(given.text(), given.name)};
    count = number;
    return {};
}

OptionProblem readGpus(GresList &list, const GivenOption &given)
{
    const auto parsed = parseGres("gpu:" + given.text().replace(u',', ",gpu:"));
    if (!parsed)
        return invalidGres();
    list = *parsed;
    return {};
}

OptionProblem readMemory(JobDraft &draft, const GivenOption &given, MemoryRequest::Per per)
{
    const auto amount = parseMemory(given.text());
    if (!amount)
        return invalid(given);
    draft.spec.size.memory = MemoryRequest{*amount, per};
    return {};
}

OptionProblem readMoment(std::optional<Time> &moment, Time now, const GivenOption &given)
{
    moment = parseTime(given.text(), now);
    return moment ? OptionProblem() : invalid(given);
}

OptionProblem distribution(JobDraft &draft, const GivenOption &given)
{
    const QString text = given.text();
    if (text.startsWith("arbitrary", Qt::CaseInsensitive))
        return notImplemented("--distribution=arbitrary");
    for (const QString &level : QString(text).replace(u',', u':').split(u':')) {
        const bool isPlane = level.startsWith("plane=") && level.mid(6).toInt() > 0;
        if (!isPlane && !isAmong(level, {u"*", u"block", u"cyclic", u"fcyclic", u"pack", u"nopack"}))
            return invalid(given);
    }
    draft.spec.distribution = text;
    return {};
}

OptionProblem exclusive(JobDraft &draft, const GivenOption &given)
{
    if (isAmong(given.text(), {u"user", u"mcs", u"topo"}))
        return notImplemented("--exclusive=" + given.text());
    if (given.value && !isAmong(given.text(), {u"exclusive"}))
        return invalid(given);
    draft.spec.size.exclusive = true;
    return {};
}

OptionProblem gpusPerNode(JobDraft &draft, const GivenOption &given)
{
    return readGpus(draft.gpusPerNode, given);
}

OptionProblem gres(JobDraft &draft, const GivenOption &given)
{
    const auto parsed = isAmong(given.text(), {u"none"}) ? GresList() : parseGres(given.text());
    if (!parsed)
        return invalidGres();
    draft.gres = *parsed;
    return {};
}

// Binding needs a map of which cores are near which device, and no node here has one.
OptionProblem gresFlags(JobDraft & /*draft*/, const GivenOption &given)
{
    for (const QString &word : given.text().split(u',')) {
        if (!isAmong(word, {u"enforce-binding", u"disable-binding", u"one-task-per-sharing",
                            u"multiple-tasks-per-sharing", u"allow-task-sharing"}))
            return unreadable("Invalid --gres-flags specification: " + word);
    }
    return {};
}

OptionProblem hint(JobDraft &draft, const GivenOption &given)
{
    JobSize &size = draft.spec.size;
    for (const QString &word : given.text().split(u',')) {
        if (isAmong(word, {u"nomultithread", u"compute_bound", u"memory_bound"}))
            size.threadsPerCore = 1;
        else if (isAmong(word, {u"multithread"}))
            size.threadsPerCore.reset();
        else
            return Complaint{QString("unrecognized --hint argument \"%1\", see --hint=help").arg(word)};
    }
    return {};
}

OptionProblem hold(JobDraft &draft, const GivenOption & /*given*/)
{
    draft.spec.hold = true;
    return {};
}

OptionProblem killOnInvalidDependency(JobDraft &draft, const GivenOption &given)
{
    if (!isAmong(given.text(), {u"yes", u"no"}))
        return invalid(given);
    draft.spec.killOnInvalidDependency = isAmong(given.text(), {u"yes"});
    return {};
}

// Unlike other options, repeats add up. Unknown words are passed over if any is known.
OptionProblem mailTypes(JobDraft &draft, const GivenOption &given)
{
    const QStringList all{"INVALID_DEPEND", "BEGIN", "END", "FAIL", "REQUEUE", "STAGE_OUT"};
    const QStringList known =
        all + QStringList{"TIME_LIMIT", "TIME_LIMIT_90", "TIME_LIMIT_80", "TIME_LIMIT_50", "ARRAY_TASKS"};
    const QStringList words = given.text().toUpper().split(u',');
    if (words.contains("NONE"))
        return {};
    const auto isAsked = [&](const QString &type) {
        return words.contains(type) || (words.contains("ALL") && all.contains(type));
    };
    if (std::ranges::none_of(known, isAsked))
        return invalid(given);
    QStringList types;
    for (const QString &type : known) {
        if (isAsked(type) || draft.spec.mailTypes.contains(type))
            types << type;
    }
    draft.spec.mailTypes = types;
    return {};
}

OptionProblem minTime(JobDraft &draft, const GivenOption &given)
{
    return readTimeLimit(draft.spec.minTime, given);
}

OptionProblem nice(JobDraft &draft, const GivenOption &given)
{
    constexpr qint64 widest = 2147483645;
    const qint64 adjustment = given.value ? given.value->toLongLong() : 100;
    if (adjustment > widest || adjustment < -widest)
        return unreadable(QString("Invalid --nice value, out of range (+/- %1)").arg(widest));
    draft.spec.nice = int(adjustment);
    return {};
}

OptionProblem nodeShape(JobDraft &draft, const GivenOption &given)
{
    JobSize &size = draft.spec.size;
    const std::pair<std::optional<int> *, const char *> levels[] = {
        {&size.socketsPerNode, "first"}, {&size.coresPerSocket, "second"}, {&size.threadsPerCore, "third"}};
    QStringList parts = given.text().split(u':');
    for (const auto &[level, ordinal] : levels) {
        const QString part = parts.isEmpty() ? QString() : parts.takeFirst();
        if (part.isEmpty() || part == u"*")
            continue;
        *level = scaledCount(part.section(u'-', 0, 0));
        if (level->value_or(0) == 0)
            return Complaint{QString("Invalid numeric value \"%1\" for %2 arg of -B.").arg(part, ordinal)};
    }
    return {};
}

OptionProblem nodes(JobDraft &draft, const GivenOption &given)
{
    const QString text = given.text();
    if (text.contains(u',') || text.contains(u':'))
        return notImplemented("--nodes=" + text);
    const auto least = scaledCount(text.section(u'-', 0, 0));
    const auto most = text.contains(u'-') ? scaledCount(text.section(u'-', 1)) : least;
    if (!least || !most)
        return unreadable(QString("\"%1\" is not a valid node count").arg(text));
    if (*most < *least)
        return unreadable(QString("Maximum node count %1 is less than minimum node count %2").arg(*most).arg(*least));
    draft.spec.size.minNodes = std::max(*least, 1);
    draft.spec.size.maxNodes = std::max(*most, 1);
    return {};
}

OptionProblem openMode(JobDraft &draft, const GivenOption &given)
{
    const QString initial = given.text().left(1);
    if (!isAmong(initial, {u"a", u"t"}))
        return invalid(given);
    draft.spec.appendOutput = isAmong(initial, {u"a"});
    return {};
}

OptionProblem requeue(JobDraft &draft, const GivenOption &given)
{
    draft.spec.requeue = given.name == u"requeue";
    return {};
}

OptionProblem specialisedCores(JobDraft &draft, const GivenOption &given)
{
    std::optional<int> count;
    if (auto problem = given.text() == u"0" ? OptionProblem() : readCount(count, given))
        return problem;
    draft.notices << Complaint{
        QString("Ignoring %1 since it's not allowed by configuration (AllowSpecResourcesUsage = No)")
            .arg(given.name == u"core-spec" ? "-S" : "--thread-spec")};
    return {};
}

OptionProblem timeLimit(JobDraft &draft, const GivenOption &given)
{
    return readTimeLimit(draft.spec.timeLimit, given);
}

OptionProblem tmpDisk(JobDraft &draft, const GivenOption &given)
{
    const auto amount = parseMemory(given.text());
    if (!amount)
        return invalid(given);
    draft.spec.size.tmpDisk = *amount;
    return {};
}

OptionProblem tresPerTask(JobDraft &draft, const GivenOption &given)
{
    const auto parsed = parseGres(given.text());
    if (!parsed)
        return Complaint{"Invalid Trackable RESource (TRES) specification"};
    for (const Gres &each : *parsed) {
        if (each.name.contains(u'/'))
            return notImplemented("--tres-per-task=" + each.name);
        if (each.name != u"cpu") {
            draft.spec.size.gresPerTask.removeIf([&](const Gres &earlier) { return earlier.name == each.name; });
            draft.spec.size.gresPerTask << each;
        } else if (auto problem = readCount(draft.tresCpusPerTask, {given.name, QString::number(each.count)})) {
            return problem;
        }
    }
    return {};
}

OptionProblem warningSignal(JobDraft &draft, const GivenOption &given)
{
    const QString text = given.text();
    const QString reach = text.contains(u':') ? text.section(u':', 0, 0) : QString();
    const QString rest = text.section(u':', text.contains(u':') ? 1 : 0);
    if (isAmong(reach, {u"R", u"RB", u"BR"}))
        return notImplemented("--signal=R:");
    const auto number = parseSignal(rest.section(u'@', 0, 0));
    bool isNumber = true;
    const int seconds = rest.contains(u'@') ? rest.section(u'@', 1).toUShort(&isNumber) : 60;
    if (!number || !isNumber || !isAmong(reach, {u"", u"B"}))
        return invalid(given);
    draft.spec.warningSignal = WarningSignal{*number, Seconds(seconds), !reach.isEmpty()};
    return {};
}

} // namespace jobdeck::setters
