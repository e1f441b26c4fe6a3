#include "AccountFields.h"
#include "CommandLine.h"
#include "Commands.h"
#include "Report.h"
#include "core/Tr.h"

#include <map>

namespace jobdeck {
namespace {

constexpr Option sreportOptions[] = {{"help", 'h'},
                                     {"local"},
                                     {"noheader", 'n'},
                                     {"parsable", 'p'},
                                     {"parsable2", 'P'},
                                     {"time-unit", 't', Argument::Required},
                                     {"tres", 'T', Argument::Required, "TRES"}};

struct Survey {
    Time from;
    Time to;
    QString tres;
    QString unit; // Seconds, Minutes, Hours or Percent
    QStringList users;
    QStringList accounts;
    QString format;
    int topCount = 10;
    SnapshotPtr snapshot;
    qint64 capacity = 0;                                // amount times seconds
    std::map<std::pair<QString, QString>, qint64> used; // by account and user
};

struct ReportLine {
    const Survey *survey;
    QString account;
    QString user;
    qint64 used;
};
using Reported = const ReportLine &;

QString inReportUnit(Reported r, qint64 seconds)
{
    const Survey &survey = *r.survey;
    if (survey.unit == u"Percent")
        return fixedPoint(100.0 * double(seconds) / double(std::max<qint64>(survey.capacity, 1)), 2) + u'%';
    return fixedPoint(double(seconds) / (survey.unit == u"Hours" ? 3600 : survey.unit == u"Minutes" ? 60 : 1), 0);
}

constexpr Field<ReportLine> reportFields[] = {
    {{"Accounts", 0, "Account", 15}, [](Reported r) -> Cell { return r.account; }},
    {{"Allocated", 0, {}, 10}, [](Reported r) -> Cell { return inReportUnit(r, r.used); }},
    {{"Cluster", 0, {}, 9}, [](Reported r) -> Cell { return r.survey->snapshot->info.name; }},
    {{"Energy", 0, {}, 8}, [](Reported) -> Cell { return 0; }},
    {{"Idle", 0, {}, 10},
     [](Reported r) -> Cell { return inReportUnit(r, std::max<qint64>(r.survey->capacity - r.used, 0)); }},
    {{"Login", 0, {}, 9}, [](Reported r) -> Cell { return r.user; }},
    {{"Proper", 0, "Proper Name", 15}},
    {{"Reported", 0, {}, 10}, [](Reported r) -> Cell { return inReportUnit(r, r.survey->capacity); }},
    {{"TresName", 0, "TRES Name", 14}, [](Reported r) -> Cell { return r.survey->tres; }},
    {{"Used", 0, {}, 8}, [](Reported r) -> Cell { return inReportUnit(r, r.used); }},
};

Survey surveyFrom(Session &session, const GivenOptions &options, const QStringList &words)
{
    const Time today = *parseTime("today", wallClock());
    Survey survey{today - std::chrono::days(1), today, textOr(options.text("tres").toLower(), "cpu")};
    for (const char *unit : {"Seconds", "Minutes", "Hours", "Percent"})
        survey.unit = abbreviates(textOr(options.text("time-unit"), "Minutes"), QString(unit), 1) ? unit : survey.unit;
    if (survey.unit.isEmpty())
        throw notImplemented("-t " + options.text("time-unit"));
    if (survey.tres.contains(u',') || survey.tres == u"all")
        throw notImplemented("--tres=" + survey.tres);
    for (const QString &word : words) {
        const auto [key, value] = settingFrom(word);
        if (abbreviates(key, u"Start", 1))
            survey.from = momentOr(value, survey.from);
        else if (abbreviates(key, u"End", 1))
            survey.to = momentOr(value, survey.to);
        else if (abbreviates(key, u"Users", 1))
            survey.users << value.split(u',');
        else if (abbreviates(key, u"Accounts", 1))
            survey.accounts << value.split(u',');
        else if (abbreviates(key, u"Format", 1))
            survey.format = value;
        else if (abbreviates(key, u"TopCount", 3))
            survey.topCount = value.toUShort();
        else
            throw notImplemented(word);
    }
    survey.snapshot = session.read({.tables = {.nodes = true, .associations = true}});
    const Time until = std::min(survey.to, wallClock());
    for (const Row<Node> &node : survey.snapshot->nodes) {
        const Tres whole{
            .cpus = node->cpus, .memory = node->memory, .nodes = 1, .billing = node->cpus, .gres = node->gres};
        survey.capacity += whole.amountOf(survey.tres) * std::max(until - survey.from, Seconds()).count();
    }
    for (const Row<Job> &job : session.ask(ReadHistory{survey.from, survey.to, survey.users, {}, true}).jobs) {
        if (isWaiting(job->state) || !job->start || !allows(survey.accounts, job->spec.account))
            continue;
        const Seconds overlap = std::min(isFinished(job->state) ? job->end.value_or(until) : until, until) -
                                std::max(*job->start, survey.from);
        if (const qint64 used = job->allocated.amountOf(survey.tres) * overlap.count(); used > 0)
            survey.used[{job->spec.account, job->user.name}] += used;
    }
    return survey;
}

std::vector<ReportLine> byUser(const Survey &survey)
{
    std::vector<ReportLine> lines;
    lines.reserve(survey.used.size());
    for (const auto &[who, used] : survey.used)
        lines.push_back({&survey, who.first, who.second, used});
    std::ranges::stable_sort(lines, std::greater(), &ReportLine::used);
    return lines;
}

std::vector<ReportLine> topUsers(const Survey &survey)
{
    std::vector<ReportLine> lines = byUser(survey);
    lines.resize(std::min<size_t>(lines.size(), survey.topCount));
    return lines;
}

std::vector<ReportLine> wholeCluster(const Survey &survey)
{
    ReportLine total{&survey, {}, {}, 0};
    for (const auto &[who, used] : survey.used)
        total.used += used;
    return {total};
}

// An account's line includes all below it.
std::vector<ReportLine> byAccount(const Survey &survey)
{
    std::map<Association::Key, qint64> totals;
    for (const auto &[who, used] : survey.used) {
        totals[Association::keyOf(who.first, who.second)] += used;
        for (auto account = survey.snapshot->associations.find(Association::keyOf(who.first)); account;
             account = survey.snapshot->associations.find(Association::keyOf(account->parent)))
            totals[account->key()] += used;
    }
    std::vector<ReportLine> lines;
    for (const AssociationLine &line : associationTree(*survey.snapshot)) {
        const Association &record = *line.record;
        if (totals[record.key()] > 0 && allows(survey.accounts, record.account) && allows(survey.users, record.user))
            lines.push_back({&survey, record.account, record.user, totals[record.key()]});
    }
    return lines;
}

struct ReportKind {
    QStringView group;
    QStringView name;
    int leastLetters;
    const char *title;
    const char *format;
    std::vector<ReportLine> (*lines)(const Survey &);
};

constexpr ReportKind reportKinds[] = {
    {u"cluster", u"AccountUtilizationByUser", 1, "Cluster/Account/User Utilization",
     "Cluster,Account,Login,Proper,Used,Energy", byAccount},
    {u"cluster", u"UserUtilizationByAccount", 2, "Cluster/User/Account Utilization",
     "Cluster,Login,Proper,Account,Used,Energy", byUser},
    {u"cluster", u"Utilization", 2, "Cluster Utilization", "Cluster,Allocated,Idle,Reported", wholeCluster},
    {u"user", u"TopUsage", 1, "Top %1 Users", "Cluster,Login,Proper,Account,Used,Energy", topUsers}};

} // namespace

int runSreport(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed = readCommandLine(
        session, arguments,
        {"cluster Utilization|AccountUtilizationByUser|UserUtilizationByAccount | user Top  [start=TIME end=TIME ...]",
         sreportOptions,
         {"a,all_clusters", "M,cluster", "federation", "Q,quiet", "s,sort", "v,verbose"}});
    const QStringList &words = parsed.operands;
    if (words.isEmpty())
        throw notImplemented(Tr::tr("Typing commands at a prompt"));
    if (std::ranges::none_of(QStringList{"cluster", "user", "job", "reservation"},
                             [&](const QString &group) { return abbreviates(words[0], group, 1); }))
        stopPlainly("invalid keyword: " + words[0]);
    if (words.size() < 2)
        stopPlainly("too few arguments for keyword:" + words[0]);
    const auto *kind = std::ranges::find_if(reportKinds, [&](const ReportKind &row) {
        return abbreviates(words[0], row.group, 1) && abbreviates(words[1], row.name, row.leastLetters);
    });
    if (kind == std::end(reportKinds))
        throw notImplemented(words[0] + u' ' + words[1]);

    const Survey survey = surveyFrom(session, parsed.options, words.mid(2));
    const Report report(namesOf(reportFields), textOr(survey.format, kind->format), parsed.options);
    if (!parsed.options.has("noheader")) {
        const QString length =
            kind->lines == wholeCluster ? "" : QString(" (%1 secs)").arg((survey.to - survey.from).count());
        const QString unit = survey.unit == u"Percent" ? "Percentage of Total"
                                                       : (survey.tres == u"cpu" ? "CPU " : "TRES ") + survey.unit;
        printLine(QString(80, u'-'));
        printLine(QString(kind->title).replace("%1", QString::number(survey.topCount)) + u' ' + shownTime(survey.from) +
                  " - " + shownTime(survey.to - Seconds(1)) + length);
        printLine("Usage reported in " + unit + u'\n' + QString(80, u'-'));
    }
    report.printAll(reportFields, kind->lines(survey));
    return 0;
}

} // namespace jobdeck
