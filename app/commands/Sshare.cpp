#include "AccountFields.h"
#include "CommandLine.h"
#include "Commands.h"
#include "Report.h"
#include "core/LimitNames.h"

namespace jobdeck {
namespace {

using Sharer = const AssociationLine &;

constexpr Option sshareOptions[] = {{"accounts", 'A', Argument::Required},
                                    {"all", 'a'},
                                    {"format", 'o', Argument::Required},
                                    {"helpformat", 'e'},
                                    {"long", 'l'},
                                    {"noheader", 'n'},
                                    {"parsable", 'p'},
                                    {"parsable2", 'P'},
                                    {"users", 'u', Argument::Required},
                                    {"Users", 'U'}};

double billedUsage(const Association &record)
{
    const auto found = std::ranges::find(record.usage, QString("billing"), &TresUsage::tres);
    return found == record.usage.end() ? 0 : found->amount;
}

bool isRootAccount(const Association &record)
{
    return record.user.isEmpty() && record.parent.isEmpty();
}

Cell belowRoot(Sharer s, const Cell &cell)
{
    return isRootAccount(*s.record) ? Cell() : cell;
}

double usageFraction(Sharer s)
{
    const double total = billedUsage(*s.snapshot->associations.find(Association::keyOf("root")));
    return total > 0 ? billedUsage(*s.record) / total : 0;
}

QString usedMinutesText(const Association &record)
{
    QStringList items;
    for (const TresUsage &usage : record.usage)
        items << usage.tres + u'=' + QString::number(qint64(usage.amount / 60));
    return items.join(u',');
}

constexpr Field<AssociationLine> shareFields[] = {
    {{"Account", 0, {}, -20}, [](Sharer s) -> Cell { return QString(s.depth, u' ') + s.record->account; }},
    {{"Cluster", 0, {}, 10}, [](Sharer s) -> Cell { return s.snapshot->info.name; }},
    {{"EffectvUsage", 0, {}, 13},
     [](Sharer s) -> Cell { return fixedPoint(isRootAccount(*s.record) ? 1 : s.record->effectiveUsage, 6); }},
    {{"FairShare", 0, {}, 10},
     [](Sharer s) -> Cell { return s.record->user.isEmpty() ? QString() : fixedPoint(s.record->fairShare, 6); }},
    {{"GrpTRESMins", 0, {}, 30},
     [](Sharer s) -> Cell { return formatLimit(s.record->limits, Limit::Kind::GrpTresMins); }},
    {{"GrpTRESRaw", 0, {}, 30}, [](Sharer s) -> Cell { return usedMinutesText(*s.record); }},
    {{"LevelFS", 0, {}, 10}, [](Sharer s) -> Cell { return belowRoot(s, fixedPoint(s.record->levelFairShare, 6)); }},
    {{"NormShares", 0, {}, 11},
     [](Sharer s) -> Cell { return fixedPoint(isRootAccount(*s.record) ? 0 : s.record->normalisedShares, 6); }},
    {{"NormUsage", 0, {}, 11}, [](Sharer s) -> Cell { return belowRoot(s, fixedPoint(usageFraction(s), 6)); }},
    {{"RawShares", 0, {}, 10}, [](Sharer s) -> Cell { return belowRoot(s, s.record->shares); }},
    {{"RawUsage", 0, {}, 11}, [](Sharer s) -> Cell { return qint64(billedUsage(*s.record)); }},
    {{"User", 0, {}, 10}, [](Sharer s) -> Cell { return s.record->user; }},
};

} // namespace

int runSshare(Session &session, const QStringList &arguments)
{
    const GivenOptions options =
        readCommandLine(session, arguments,
                        {"", sshareOptions, {"M,clusters", "m,partition", "json", "yaml", "v,verbose"}})
            .options;
    if (options.has("helpformat")) {
        printFieldNames(namesOf(shareFields));
        return 0;
    }
    const char *standard =
        options.has("long")
            ? "Account,User,RawShares,NormShares,RawUsage,NormUsage,EffectvUsage,FairShare,LevelFS,GrpTRESMins"
            : "Account,User,RawShares,NormShares,RawUsage,EffectvUsage,FairShare";
    const Report report(namesOf(shareFields), textOr(options.text("format"), standard), options);
    const SnapshotPtr snapshot = session.read({.tables = {.associations = true}});
    const QStringList accounts = listIn(options, "accounts");
    const QStringList users = options.has("all")     ? QStringList()
                              : options.has("users") ? userNames(listIn(options, "users"))
                                                     : QStringList{snapshot->info.user};
    std::vector<AssociationLine> lines;
    QList<bool> isShownAtDepth;
    for (const AssociationLine &line : associationTree(*snapshot)) {
        const Association &record = *line.record;
        const bool isShown = allows(accounts, record.account) &&
                             (record.user.isEmpty() ? !options.has("Users") : allows(users, record.user));
        isShownAtDepth.resize(line.depth);
        if (isShown)
            lines.push_back({&record, snapshot.get(), int(isShownAtDepth.count(true))});
        isShownAtDepth << isShown;
    }
    report.printAll(shareFields, lines);
    return 0;
}

} // namespace jobdeck
