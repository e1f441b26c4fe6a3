#include "CommandLine.h"

#include "core/HostList.h"
#include "core/Tr.h"
#include "core/Version.h"

#include <pwd.h>
#include <unistd.h>

namespace jobdeck {
namespace {

[[noreturn]] void showHelp(const QString &program, const CommandSyntax &syntax)
{
    printLine(Tr::tr("Usage: %1 [OPTIONS] %2").arg(program, syntax.operands).trimmed());
    printLine(Tr::tr("Jobdeck's %1. These options mean what they do in Slurm %2:").arg(program, followedSlurmRelease));
    for (const Option &option : syntax.options)
        printLine("  " + optionSpelling(option));
    stopWith({}, Complaint::Tone::Plain, 0);
}

} // namespace

ParsedArguments readCommandLine(const Session &session, const QStringList &arguments, const CommandSyntax &syntax)
{
    std::vector<Option> table(syntax.options.begin(), syntax.options.end());
    table.insert(table.end(), {{"help"}, {"usage"}, {"version", 'V'}});
    QByteArrayList missing;
    for (const QString &entry : syntax.missing) {
        missing << entry.section(u',', -1).toLatin1();
        table.push_back(
            {missing.last().constData(), entry.contains(u',') ? entry[0].toLatin1() : '\0', Argument::Optional});
    }
    ParsedArguments parsed = parseArguments(arguments, table, Operands::Anywhere);
    if (!parsed.problems.isEmpty())
        stopWith(parsed.problems.first().message, Complaint::Tone::Usage);
    if (parsed.options.has("help") || parsed.options.has("usage"))
        showHelp(session.program(), syntax);
    if (parsed.options.has("version")) {
        printLine(slurmVersionLine());
        stopWith({}, Complaint::Tone::Plain, 0);
    }
    for (const QByteArray &name : std::as_const(missing)) {
        if (parsed.options.has(name))
            throw notImplemented("--" + name);
    }
    GivenOptions all = optionsFromEnvironment(table, session.program().toUpper().toUtf8() + '_', processEnvironment());
    all << parsed.options;
    parsed.options = all;
    return parsed;
}

QString optionSpelling(const Option &option)
{
    const QString letter = option.letter ? QString("-%1, ").arg(QLatin1Char(option.letter)) : "    ";
    const char *value = option.argument == Argument::None       ? ""
                        : option.argument == Argument::Required ? "=VALUE"
                                                                : "[=VALUE]";
    return letter + "--" + option.name + value;
}

QString slurmVersionLine()
{
    return QString("slurm ") + followedSlurmRelease;
}

QByteArrayList processEnvironment()
{
    QByteArrayList entries;
    for (char **entry = environ; *entry; ++entry)
        entries << *entry;
    return entries;
}

QStringList listIn(const GivenOptions &options, const char *name)
{
    return options.text(name).split(u',', Qt::SkipEmptyParts);
}

bool allows(const QStringList &list, const QString &values)
{
    const auto isListed = [&](const QString &value) { return list.contains(value, Qt::CaseInsensitive); };
    return list.isEmpty() || std::ranges::any_of(values.split(u','), isListed);
}

QStringList userNames(const QStringList &namesOrIds)
{
    QStringList names;
    for (const QString &word : namesOrIds) {
        bool isNumber = false;
        const uid_t uid = word.toUInt(&isNumber);
        const passwd *account = isNumber ? getpwuid(uid) : nullptr;
        names << (account ? QString::fromUtf8(account->pw_name) : word);
    }
    return names;
}

// The people of a practice cluster's background load have no account on this machine.
bool isKnownUser(const QString &name, const Snapshot &snapshot)
{
    return getpwnam(name.toUtf8().constData()) || name == User::current().name ||
           std::ranges::any_of(snapshot.associations, [&](const Row<Association> &row) { return row->user == name; }) ||
           std::ranges::any_of(snapshot.jobs, [&](const Row<Job> &job) { return job->user.name == name; });
}

bool sharesNode(const QString &hostList, const QStringList &nodes)
{
    return std::ranges::any_of(expandHostList(hostList).value_or(QStringList()),
                               [&](const QString &host) { return nodes.contains(host); });
}

Setting settingFrom(const QString &word)
{
    return {word.section(u'=', 0, 0), word.section(u'=', 1)};
}

Time momentOr(const QString &text, Time standard)
{
    const auto moment = text.isEmpty() ? standard : parseTime(text, wallClock(), true);
    if (!moment)
        stopPlainly("Invalid time specification (pos=0): " + text);
    return *moment;
}

bool abbreviates(QStringView word, QStringView keyword, qsizetype least)
{
    return word.size() >= least && keyword.startsWith(word, Qt::CaseInsensitive);
}

void printRepeatedly(const GivenOptions &options, const std::function<void()> &print)
{
    const int seconds = options.text("iterate").toInt();
    if (options.has("iterate") && seconds <= 0)
        stopWith("--iterate=" + options.text("iterate"));
    while (true) {
        print();
        if (seconds == 0)
            return;
        printLine({});
        std::fflush(stdout);
        sleep(seconds);
    }
}

} // namespace jobdeck
