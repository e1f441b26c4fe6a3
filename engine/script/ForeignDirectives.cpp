#include "ForeignDirectives.h"

#include "Words.h"

namespace jobdeck {
namespace {

// Each row is named after the sbatch option that its letter becomes, where it simply becomes one.
constexpr Option bsubOptions[] = {{"chdir", 'c', Argument::Required},       {"error", 'e', Argument::Required},
                                  {"job-name", 'J', Argument::Required},    {"nodelist", 'm', Argument::Required},
                                  {"mem-per-cpu", 'M', Argument::Required}, {"ntasks", 'n', Argument::Required},
                                  {"output", 'o', Argument::Required},      {"partition", 'q', Argument::Required},
                                  {"time", 'W', Argument::Required},        {"exclusive", 'x'}};

constexpr Option pbsOptions[] = {{"begin", 'a', Argument::Required},     {"account", 'A', Argument::Required},
                                 {"error", 'e', Argument::Required},     {"hold", 'h'},
                                 {"array", 'J', Argument::Required},     {"array", 't', Argument::Required},
                                 {"resources", 'l', Argument::Required}, {"mail-type", 'm', Argument::Required},
                                 {"mail-user", 'M', Argument::Required}, {"job-name", 'N', Argument::Required},
                                 {"output", 'o', Argument::Required},    {"nice", 'p', Argument::Required},
                                 {"partition", 'q', Argument::Required}, {"export", 'v', Argument::Required},
                                 {"attributes", 'W', Argument::Required}};

GivenOptions foreignOptions(QByteArrayView script, QByteArrayView keyword, std::span<const Option> table)
{
    constexpr int commandLinesSearched = 100;
    GivenOptions options;
    int commandLines = 0;
    forEachLine(script, [&](int number, ByteRange range) {
        const QByteArrayView line = script.sliced(range.begin, range.size());
        if (line.startsWith(keyword)) {
            QStringList texts;
            for (const ScriptWord &word :
                 splitWords(script, {range.begin + keyword.size(), range.end}, number, {}).words)
                texts << (word.text == u"-cwd" ? "-c" : word.text);
            for (const GivenOption &given : parseArguments(texts, table, Operands::Anywhere).options)
                options << GivenOption{.name = given.name, .value = given.value, .line = number};
        }
        return line.startsWith('#') || ++commandLines <= commandLinesSearched;
    });
    return options;
}

// nodes=2:ppn=4+gpu1 asks for two nodes with four tasks each, and for the node gpu1.
void addPbsNodes(const QString &value, auto add)
{
    int nodes = 0;
    int tasksPerNode = 0;
    QStringList hosts;
    for (const QString &part : QString(value).replace(u'+', u':').split(u':', Qt::SkipEmptyParts)) {
        if (part.startsWith("ppn="))
            tasksPerNode = std::max<int>(tasksPerNode, part.mid(4).toShort());
        else if (part.front().isDigit())
            nodes += part.toShort();
        else if (!part.contains(u'='))
            hosts << part;
    }
    nodes = std::max(nodes + int(hosts.size()), 1);
    add("nodes", QString::number(nodes));
    if (tasksPerNode > 0)
        add("ntasks", QString::number(qint64(nodes) * tasksPerNode));
    if (!hosts.isEmpty())
        add("nodelist", hosts.join(u','));
}

void addPbsResources(const QString &list, auto add)
{
    static constexpr std::pair<QStringView, const char *> plain[] = {
        {u"walltime", "time"},  {u"cput", "time"},     {u"pcput", "time"},
        {u"mem", "mem"},        {u"file", "tmp"},      {u"nice", "nice"},
        {u"select", "nodes"},   {u"ncpus", "mincpus"}, {u"mpiprocs", "ntasks-per-node"},
        {u"proc", "constraint"}};
    int cpus = 0;
    int ranks = 0;
    for (const QString &item : list.split(u',')) {
        if (item.startsWith("nodes=")) {
            addPbsNodes(item.mid(6), add);
            continue;
        }
        for (const QString &part : item.startsWith("select=") ? item.split(u':') : QStringList{item}) {
            const QString key = part.section(u'=', 0, 0);
            const QString value = part.section(u'=', 1);
            if (const auto *row = std::ranges::find(plain, key, [](auto &r) { return r.first; });
                row != std::end(plain))
                add(row->second, value);
            else if (key == u"naccelerators")
                add("gres", "gpu:" + value);
            cpus = key == u"ncpus" ? value.toInt() : cpus;
            ranks = key == u"mpiprocs" ? value.toInt() : ranks;
        }
    }
    if (ranks > 0 && cpus > ranks && cpus % ranks == 0)
        add("cpus-per-task", QString::number(cpus / ranks));
}

QString pbsMailTypes(const QString &letters)
{
    QStringList types;
    for (const auto &[letter, type] : {std::pair(u'b', "BEGIN"), {u'e', "END"}, {u'a', "FAIL"}, {u'n', "NONE"}}) {
        if (letters.contains(letter))
            types << type;
    }
    return types.join(u',');
}

} // namespace

GivenOptions readForeignDirectives(QByteArrayView script)
{
    GivenOptions options = foreignOptions(script, "#BSUB", bsubOptions);
    for (GivenOption &given : options) {
        if (given.name == u"nodelist")
            given.value = given.text().replace(u' ', u',');
        else if (given.name == u"ntasks")
            given.value = given.text().section(u',', -1);
    }
    if (!options.isEmpty())
        return options;
    for (const GivenOption &given : foreignOptions(script, "#PBS", pbsOptions)) {
        const auto add = [&](const char *name, const QString &value) {
            options << GivenOption{.name = name, .value = value, .line = given.line};
        };
        if (given.name == u"resources")
            addPbsResources(given.text(), add);
        else if (given.name == u"mail-type")
            add("mail-type", pbsMailTypes(given.text()));
        else if (given.name != u"attributes")
            options << given;
        else if (given.text().startsWith("depend="))
            add("dependency", given.text().mid(7));
    }
    return options;
}

} // namespace jobdeck
