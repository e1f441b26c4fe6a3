#include "AccountFields.h"
#include "CommandLine.h"
#include "Commands.h"
#include "Report.h"
#include "core/LimitNames.h"
#include "core/Tr.h"

#include <QTextStream>

namespace jobdeck {
namespace {

constexpr Option sacctmgrOptions[] = {{"associations", 's'}, {"help", 'h'},     {"immediate", 'i'},
                                      {"noheader", 'n'},     {"parsable", 'p'}, {"parsable2", 'P'}};

enum class Entity { Account, Association, Cluster, Qos, User };

// What follows the verb: user ada where account=lab set MaxJobs=2.
struct Order {
    Entity entity = Entity::Account;
    QStringList names;
    QStringList accounts;
    QStringList users;
    QStringList clusters;
    Settings settings;
    QString format;
    bool withAssociations = false;
    bool asTree = false;
};

Entity entityNamed(const QString &word, const QString &verb)
{
    const std::tuple<QStringView, int, Entity> entities[] = {
        {u"accounts", 2, Entity::Account}, {u"acct", 4, Entity::Account}, {u"associations", 2, Entity::Association},
        {u"clusters", 2, Entity::Cluster}, {u"qos", 1, Entity::Qos},      {u"users", 1, Entity::User}};
    for (const auto &[name, least, entity] : entities) {
        if (abbreviates(word, name, least))
            return entity;
    }
    for (const char *other : {"configuration", "coordinator", "events", "federation", "problems", "reservations",
                              "resources", "runawayjobs", "stats", "transactions", "tres", "wckeys"}) {
        if (abbreviates(word, QString(other), 2))
            throw notImplemented(verb + u' ' + word);
    }
    stopPlainly("No valid entity in " + verb +
                " command\nInput line must include \"Account\", \"Association\", \"Cluster\", \"QOS\" or \"User\"");
}

Order orderFrom(const QString &verb, QStringList words)
{
    Order order{.entity = entityNamed(words.takeFirst(), verb)};
    bool isSetting = false;
    for (const QString &word : std::as_const(words)) {
        const Setting setting = settingFrom(word);
        const QStringList values = setting.value.split(u',', Qt::SkipEmptyParts);
        const auto is = [&](QStringView key, int least) { return !isSetting && abbreviates(setting.key, key, least); };
        if (setting.is(u"set") || setting.is(u"where"))
            isSetting = setting.is(u"set");
        else if (verb == u"list" && abbreviates(word, u"WithAssoc", 5))
            order.withAssociations = true;
        else if (verb == u"list" && abbreviates(word, u"Tree", 4))
            order.asTree = true;
        else if (!word.contains(u'='))
            order.names << word.split(u',', Qt::SkipEmptyParts);
        else if (verb == u"list" && is(u"Format", 2))
            order.format += setting.value + u',';
        else if (is(u"Names", 1))
            order.names << values;
        else if (is(u"Accounts", 2))
            order.accounts << values;
        else if (is(u"Users", 3))
            order.users << values;
        else if (is(u"Clusters", 1))
            order.clusters << values;
        else if (isSetting || verb == u"add")
            order.settings << setting;
        else
            stopPlainly(" Unknown condition: " + word + "\n Use keyword 'set' to modify value");
    }
    if (order.entity == Entity::Account)
        order.accounts << order.names;
    if (order.entity == Entity::User)
        order.users << order.names;
    return order;
}

std::vector<AssociationLine> associationsUnder(const Order &order, const Snapshot &snapshot)
{
    std::vector<AssociationLine> lines = associationTree(snapshot);
    std::erase_if(lines, [&](const AssociationLine &line) {
        return !allows(order.accounts, line.record->account) || !allows(order.users, line.record->user) ||
               (order.entity == Entity::User && line.record->user.isEmpty()) ||
               (order.entity == Entity::Account && !order.withAssociations && !line.record->user.isEmpty()) ||
               (order.entity == Entity::Cluster && line.depth > 0) || !allows(order.clusters, snapshot.info.name);
    });
    return lines;
}

QString standardAccountFormat(const Order &order)
{
    const QString limits = "MaxJobs,MaxNodes,MaxCPUs,MaxSubmit,MaxWall,MaxCPUMins,QOS,DefaultQOS";
    switch (order.entity) {
    case Entity::Account:
        return "Account,Descr,Org," + (order.withAssociations
                                           ? "Cluster,ParentName,User,Share,Priority,GrpJobs,GrpNodes,GrpCPUs,GrpMem,"
                                             "GrpSubmit,GrpWall,GrpCPUMins," +
                                                 limits
                                           : "");
    case Entity::User:
        return "User,DefaultAccount,Admin," +
               (order.withAssociations ? "Cluster,Account,Partition,Share,Priority," + limits : "");
    case Entity::Cluster:
        return "Cluster,ControlHost,ControlPort,RPC,Share,GrpJobs,GrpTRES,GrpSubmit,MaxJobs,MaxTRES,MaxSubmit,MaxWall,"
               "QOS,DefaultQOS";
    case Entity::Association:
        return "Cluster,Account,User,Partition,Share,Priority,GrpJobs,GrpTRES,GrpSubmit,GrpWall,GrpTRESMins,MaxJobs,"
               "MaxTRES,MaxTRESPerNode,MaxSubmit,MaxWall,MaxTRESMins,QOS,DefaultQOS,GrpTRESRunMins";
    case Entity::Qos: break;
    }
    return "Name,Priority,GraceTime,Preempt,PreemptExemptTime,PreemptMode,Flags,UsageThres,UsageFactor,GrpTRES,"
           "GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpSubmit,GrpWall,MaxTRES,MaxTRESPerNode,MaxTRESMins,MaxWall,MaxTRESPU,"
           "MaxJobsPU,MaxSubmitPU,MaxTRESPA,MaxTRESRunMinsPA,MaxTRESRunMinsPU,MaxJobsPA,MaxSubmitPA,MinTRES";
}

void listEntities(const Order &order, const Snapshot &snapshot, const GivenOptions &options)
{
    const QString format = order.format.isEmpty() ? standardAccountFormat(order) : order.format;
    if (order.entity == Entity::Qos) {
        std::vector<Qos> chosen;
        for (const Row<Qos> &qos : snapshot.qos) {
            if (allows(order.names, qos->name))
                chosen.push_back(*qos);
        }
        std::ranges::sort(chosen, {}, &Qos::position);
        Report(namesOf(qosFields()), format, options).printAll(qosFields(), chosen);
        return;
    }
    std::vector<AssociationLine> lines = associationsUnder(order, snapshot);
    const auto name = [&](const AssociationLine &line) {
        return order.entity == Entity::User ? line.record->user : line.record->account;
    };
    if (order.entity != Entity::Association && !order.asTree)
        std::ranges::stable_sort(lines, {}, name);
    if (order.entity == Entity::User && !order.withAssociations)
        lines.erase(std::ranges::unique(lines, {}, name).begin(), lines.end());
    for (AssociationLine &line : lines)
        line.depth = order.asTree ? line.depth : 0;
    FieldNames names = namesOf(associationFields());
    names.front().width = order.asTree ? -20 : names.front().width;
    Report(names, format, options).printAll(associationFields(), lines);
}

// What is to be done, and how sacctmgr tells of it.
struct Change {
    QList<Administer> requests;
    QStringList lines;
};

QString associationText(const QString &cluster, const QString &account, const QString &user)
{
    return "  C = " + cluster.leftJustified(10) + " A = " + account.leftJustified(20) +
           (user.isEmpty() ? "" : " U = " + user.leftJustified(9));
}

QStringList settingLines(const Settings &settings, int width)
{
    QStringList lines;
    for (const Setting &setting : settings) {
        QString value = setting.value;
        if (const auto kind = parseLimitKind(setting.key); kind && *kind == Limit::Kind::MaxWall)
            value = formatPaddedDuration(parseTimeLimit(value).value_or(TimeLimit()).minutes);
        if (!setting.is(u"Description") && !setting.is(u"Organization"))
            lines << "  " + (setting.key.left(1).toUpper() + setting.key.mid(1)).leftJustified(width) + " = " + value;
    }
    lines.sort();
    return lines;
}

Change plannedAddition(const Order &order, const Snapshot &snapshot)
{
    using enum Administer::Subject;
    constexpr auto create = Administer::Verb::Create;
    const QString description = valueOf(order.settings, u"Description").toLower();
    Change change;
    QStringList added, associations;
    if (order.entity == Entity::Qos) {
        for (const QString &name : order.names) {
            if (!snapshot.qos.find(name.toLower())) {
                change.requests << Administer{create, Qos, name, {}, order.settings};
                added << "  " + name.toLower();
            }
        }
        if (added.isEmpty())
            stopOnStdout(" Nothing new added.");
        change.lines << " Adding QOS(s)" << added << " Settings"
                     << "  Description    = " + (description.isEmpty() ? order.names.first() : description)
                     << settingLines(order.settings, 24);
        return change;
    }
    const bool isUser = order.entity == Entity::User;
    const QStringList accounts = order.accounts.isEmpty()
                                     ? valueOf(order.settings, u"DefaultAccount").split(u',', Qt::SkipEmptyParts)
                                     : order.accounts;
    if (accounts.isEmpty() || (isUser && order.users.isEmpty()))
        stopPlainly(isUser ? " Need name of account or wckey to add." : " Need name of account to add.");
    const QString nothingAdded = "Nothing added.\nMake sure the accounts requested here have been added to the "
                                 "system/cluster. (sacctmgr add account...)";
    for (const QString &typed : accounts) {
        const QString account = typed.toLower();
        if (isUser && !snapshot.associations.find(Association::keyOf(account)))
            stopOnStdout("No account " + account + " on cluster " + snapshot.info.name + ", skipping.\n" +
                         nothingAdded);
        for (const QString &user : isUser ? order.users : QStringList{QString()}) {
            if (snapshot.associations.find(Association::keyOf(account, user)))
                continue;
            change.requests << (isUser ? Administer{create, User, user, account, order.settings}
                                       : Administer{create, Account, account, {}, order.settings});
            associations << associationText(snapshot.info.name, account, user);
            if (!isUser || associationsUnder({.entity = Entity::User, .users = {user}}, snapshot).empty())
                added << "  " + (isUser ? user : account);
        }
    }
    if (associations.isEmpty())
        stopOnStdout(isUser ? "Request didn't affect anything\n" + nothingAdded
                            : " Already existing account " + accounts.first() + " on cluster " + snapshot.info.name);
    added.removeDuplicates();
    if (!added.isEmpty())
        change.lines << (isUser ? " Adding User(s)" : " Adding Account(s)") << added << " Settings";
    if (!isUser)
        change.lines << "  Description     = " + textOr(description, "Account Name")
                     << "  Organization    = " +
                            textOr(valueOf(order.settings, u"Organization").toLower(), "Parent/Account Name");
    change.lines << " Associations =" << associations;
    if (const QStringList settings = settingLines(order.settings, 13); !settings.isEmpty())
        change.lines << (isUser ? " Non Default Settings" : " Settings") << settings;
    return change;
}

Change plannedAlteration(Administer::Verb verb, const Order &order, const Snapshot &snapshot)
{
    using enum Administer::Subject;
    const bool deletes = verb == Administer::Verb::Delete;
    if (order.names.isEmpty() && order.accounts.isEmpty() && order.users.isEmpty())
        stopPlainly(Tr::tr(" Name what to change: without a condition, it would be everything."));
    if (!deletes && order.settings.isEmpty())
        stopPlainly(" You didn't give me anything to set");
    Change change;
    if (order.entity == Entity::Qos) {
        change.lines << (deletes ? " Deleting QOS(s)..." : " Modified qos...");
        for (const QString &name : order.names) {
            if (snapshot.qos.find(name.toLower())) {
                change.requests << Administer{verb, Qos, name, {}, order.settings};
                change.lines << "  " + name.toLower();
            }
        }
    } else {
        const bool isUser = order.entity == Entity::User;
        const QString kind = isUser ? "user" : "account";
        const bool deletesWhole = deletes && (!isUser || order.accounts.isEmpty());
        change.lines << (deletesWhole ? " Deleting " + kind + "s..."
                                      : (deletes ? " Deleting " : " Modified ") + kind + " associations...");
        for (const AssociationLine &line : associationsUnder(order, snapshot)) {
            const Association &record = *line.record;
            change.requests << (isUser ? Administer{verb, User, record.user, record.account, order.settings}
                                       : Administer{verb, Account, record.account, {}, order.settings});
            const QString text = associationText(snapshot.info.name, record.account, record.user);
            change.lines << (deletesWhole ? "  " + (isUser ? record.user : record.account)
                             : isUser     ? text
                                          : "  " + text.trimmed() + " of " + record.parent);
        }
        change.lines.removeDuplicates();
    }
    if (change.requests.isEmpty())
        stopOnStdout(deletes ? " Nothing deleted" : " Nothing modified");
    return change;
}

void carryOut(Session &session, const Change &change, bool isImmediate)
{
    if (!isImmediate) {
        printLine(change.lines.join(u'\n') + "\nWould you like to commit changes?");
        std::fputs("(N/y): ", stdout);
        std::fflush(stdout);
        if (!QTextStream(stdin).readLine().startsWith(u'y', Qt::CaseInsensitive))
            stopOnStdout(" Changes Discarded");
    }
    for (const Administer &request : change.requests) {
        if (const auto done = session.tryTo(request); !done)
            stopPlainly(u' ' + done.error().text());
    }
    if (isImmediate)
        printLine(change.lines.join(u'\n'));
}

} // namespace

int runSacctmgr(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed = readCommandLine(
        session, arguments,
        {"show|add|modify|delete account|user|qos|association|cluster [NAME] [where ...] [set ...] [format=...]",
         sacctmgrOptions,
         {"json", "yaml", "Q,quiet", "r,readonly", "v,verbose"}});
    if (parsed.operands.isEmpty())
        throw notImplemented(Tr::tr("Typing commands at a prompt"));
    const QString &keyword = parsed.operands.first();
    const std::pair<QStringView, const char *> verbs[] = {
        {u"list", "list"},     {u"show", "list"},     {u"add", "add"},       {u"create", "add"},
        {u"modify", "modify"}, {u"update", "modify"}, {u"delete", "delete"}, {u"remove", "delete"}};
    const auto *found =
        std::ranges::find_if(verbs, [&](const auto &row) { return abbreviates(keyword, row.first, 3); });
    if (QStringList{"archive", "clear", "dump", "load", "ping", "reconfigure", "shutdown"}.contains(keyword))
        throw notImplemented(keyword);
    if (found == std::end(verbs))
        stopPlainly("invalid keyword: " + keyword);
    if (parsed.operands.size() < 2)
        stopPlainly("too few arguments for keyword:" + keyword);
    const QString verb = found->second;
    Order order = orderFrom(verb, parsed.operands.mid(1));
    const SnapshotPtr snapshot = session.read({.tables = {.associations = true, .qos = true}});
    if (verb == u"list") {
        order.withAssociations = order.withAssociations || parsed.options.has("associations");
        listEntities(order, *snapshot, parsed.options);
        return 0;
    }
    if (order.entity == Entity::Association || order.entity == Entity::Cluster)
        throw notImplemented(verb + u' ' + parsed.operands[1]);
    if (!allows(order.clusters, snapshot->info.name))
        stopPlainly(" This cluster '" + order.clusters.first() + "' doesn't exist.");
    const auto alteration = verb == u"delete" ? Administer::Verb::Delete : Administer::Verb::Update;
    carryOut(session,
             verb == u"add" ? plannedAddition(order, *snapshot) : plannedAlteration(alteration, order, *snapshot),
             parsed.options.has("immediate"));
    return 0;
}

} // namespace jobdeck
