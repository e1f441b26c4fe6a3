#include "AccountFields.h"

#include "core/LimitNames.h"

#include <QMultiMap>

namespace jobdeck {
namespace {

using Member = const AssociationLine &;
using Service = const Qos &;

const Association *accountAbove(const Association &record, const Snapshot &snapshot)
{
    return snapshot.associations.find(Association::keyOf(record.user.isEmpty() ? record.parent : record.account)).get();
}

// The first value that is set, from this association upwards.
QString inheritedValue(Member m, const std::function<QString(const Association &)> &value)
{
    for (const Association *record = m.record; record; record = accountAbove(*record, *m.snapshot)) {
        if (QString text = value(*record); !text.isEmpty())
            return text;
    }
    return {};
}

// Limits on a whole group stay where they were set; the others pass down.
QString limitText(Member m, Limit::Kind kind)
{
    if (kind <= Limit::Kind::GrpTresMins)
        return formatLimit(m.record->limits, kind);
    return inheritedValue(m, [&](const Association &record) { return formatLimit(record.limits, kind); });
}

QString limitText(Service q, Limit::Kind kind)
{
    return formatLimit(q.limits, kind);
}

QString amountIn(const QString &tresLimit, const QString &tres)
{
    return (u',' + tresLimit).section(u',' + tres + u'=', 1).section(u',', 0, 0);
}

const Association &ownAccount(Member m)
{
    return m.record->user.isEmpty() ? *m.record : *accountAbove(*m.record, *m.snapshot);
}

QString defaultAccountOf(Member m)
{
    for (const Row<Association> &other : m.snapshot->associations) {
        if (other->isDefault && !other->user.isEmpty() && other->user == m.record->user)
            return other->account;
    }
    return {};
}

void addBranch(std::vector<AssociationLine> &lines, const QMultiMap<QString, const Association *> &below, Member m)
{
    lines.push_back(m);
    QList<const Association *> children =
        m.record->user.isEmpty() ? below.values(m.record->account) : QList<const Association *>();
    std::ranges::sort(children, {},
                      [](const Association *a) { return std::tuple(a->user.isEmpty(), a->user, a->account); });
    for (const Association *child : std::as_const(children))
        addBranch(lines, below, {child, m.snapshot, m.depth + 1});
}

template <class Line, Limit::Kind kind>
Cell limitCell(const Line &line)
{
    return limitText(line, kind);
}

// The columns that associations and QOS have alike.
template <class Line>
std::vector<Field<Line>> withLimitFields(std::vector<Field<Line>> fields)
{
    using enum Limit::Kind;
    using Limited = const Line &;
    const Field<Line> limits[] = {
        {{"GrpJobs", 0, {}, 7}, limitCell<Line, GrpJobs>},
        {{"GrpSubmitJobs", 0, "GrpSubmit", 9}, limitCell<Line, GrpSubmitJobs>},
        {{"GrpTRES", 0, {}, 13}, limitCell<Line, GrpTres>},
        {{"GrpTRESMins", 0, {}, 13}, limitCell<Line, GrpTresMins>},
        {{"MaxJobs", 0, {}, 7}, limitCell<Line, MaxJobsPerUser>},
        {{"MaxSubmitJobs", 0, "MaxSubmit", 9}, limitCell<Line, MaxSubmitJobsPerUser>},
        {{"MaxTRESPerJob", 0, "MaxTRES", 13}, limitCell<Line, MaxTresPerJob>},
        {{"MaxTRESPerNode", 0, {}, 14}, limitCell<Line, MaxTresPerNode>},
        {{"MaxTRESMinsPerJob", 0, "MaxTRESMins", 13}, limitCell<Line, MaxTresMinsPerJob>},
        {{"MaxWallDurationPerJob", 0, "MaxWall", 11}, limitCell<Line, MaxWall>},
        {{"GrpCPUs", 0, {}, 8}, [](Limited l) -> Cell { return amountIn(limitText(l, GrpTres), "cpu"); }},
        {{"GrpCPUMins", 0, {}, 11}, [](Limited l) -> Cell { return amountIn(limitText(l, GrpTresMins), "cpu"); }},
        {{"GrpMemory", 0, "GrpMem", 7}, [](Limited l) -> Cell { return amountIn(limitText(l, GrpTres), "mem"); }},
        {{"GrpNodes", 0, {}, 8}, [](Limited l) -> Cell { return amountIn(limitText(l, GrpTres), "node"); }},
        {{"MaxCPUs", 0, {}, 8}, [](Limited l) -> Cell { return amountIn(limitText(l, MaxTresPerJob), "cpu"); }},
        {{"MaxCPUMins", 0, {}, 11}, [](Limited l) -> Cell { return amountIn(limitText(l, MaxTresMinsPerJob), "cpu"); }},
        {{"MaxNodes", 0, {}, 8}, [](Limited l) -> Cell { return amountIn(limitText(l, MaxTresPerJob), "node"); }},
        {{"GrpTRESRunMins", 0, {}, 13}},
        {{"GrpWall", 0, {}, 11}},
    };
    fields.insert(fields.end(), std::begin(limits), std::end(limits));
    return fields;
}

} // namespace

std::vector<AssociationLine> associationTree(const Snapshot &snapshot)
{
    QMultiMap<QString, const Association *> below;
    for (const Row<Association> &record : snapshot.associations)
        below.insert(record->user.isEmpty() ? record->parent : record->account, record.get());
    std::vector<AssociationLine> lines;
    for (const Association *root : below.values({}))
        addBranch(lines, below, {root, &snapshot, 0});
    return lines;
}

const std::vector<Field<AssociationLine>> &associationFields()
{
    static const auto fields = withLimitFields<AssociationLine>({
        {{"Account", 0, {}, 10}, [](Member m) -> Cell { return QString(m.depth, u' ') + m.record->account; }},
        {{"AdminLevel", 0, "Admin", 9},
         [](Member m) -> Cell {
             return m.record->user == u"root" || m.record->user == m.snapshot->info.user ? "Administrator" : "None";
         }},
        {{"Cluster", 0, {}, 10}, [](Member m) -> Cell { return m.snapshot->info.name; }},
        {{"ControlHost", 0, {}, 15}},
        {{"ControlPort", 0, {}, 12}},
        {{"DefaultAccount", 0, "Def Acct", 10}, [](Member m) -> Cell { return defaultAccountOf(m); }},
        {{"DefaultQOS", 0, "Def QOS", 9},
         [](Member m) -> Cell { return inheritedValue(m, [](const Association &a) { return a.defaultQos; }); }},
        {{"Description", 0, "Descr", 20}, [](Member m) -> Cell { return ownAccount(m).description; }},
        {{"Fairshare", 0, "Share", 9}, [](Member m) -> Cell { return m.record->shares; }},
        {{"Organization", 0, "Org", 20}, [](Member m) -> Cell { return ownAccount(m).organization; }},
        {{"Partition", 0, {}, 10}},
        {{"ParentName", 0, {}, 10},
         [](Member m) -> Cell { return m.record->user.isEmpty() ? m.record->parent : QString(); }},
        {{"Priority", 0, {}, 10},
         [](Member m) -> Cell { return m.record->priority > 0 ? Cell(m.record->priority) : Cell(); }},
        {{"QOSLevel", 0, "QOS", 20},
         [](Member m) -> Cell {
             return textOr(inheritedValue(m, [](const Association &a) { return a.qos.join(u','); }), "normal");
         }},
        {{"RPC", 0, {}, 5}},
        {{"Shares", 0, "Share", 9}, [](Member m) -> Cell { return m.record->shares; }},
        {{"User", 0, {}, 10}, [](Member m) -> Cell { return m.record->user; }},
    });
    return fields;
}

const std::vector<Field<Qos>> &qosFields()
{
    using enum Limit::Kind;
    static const auto fields = [] {
        auto all = withLimitFields<Qos>({
            {{"Name", 0, {}, 10}, [](Service q) -> Cell { return q.name; }},
            {{"Description", 0, "Descr", 20}, [](Service q) -> Cell { return q.description; }},
            {{"Flags", 0, {}, 40}, [](Service q) -> Cell { return q.flags.join(u','); }},
            {{"GraceTime", 0, {}, 10}, [](Service q) -> Cell { return formatPaddedDuration(q.graceTime); }},
            {{"ID", 0, {}, 6}, [](Service q) -> Cell { return q.position + 1; }},
            {{"Preempt", 0, {}, 10}, [](Service q) -> Cell { return q.preempts.join(u','); }},
            {{"PreemptExemptTime", 0, {}, 19}},
            {{"PreemptMode", 0, {}, 11}, [](Service q) -> Cell { return textOr(q.preemptMode.toLower(), "cluster"); }},
            {{"Priority", 0, {}, 10}, [](Service q) -> Cell { return q.priority; }},
            {{"UsageFactor", 0, {}, 11}, [](Service q) -> Cell { return fixedPoint(q.usageFactor, 6); }},
            {{"UsageThreshold", 0, "UsageThres", 10}},
        });
        // Each of these has a long name and a short one, which is its heading.
        const Field<Qos> ownLimits[] = {
            {{"MaxJobsPerUser", 0, "MaxJobsPU", 9}, limitCell<Qos, MaxJobsPerUser>},
            {{"MaxJobsPerAccount", 0, "MaxJobsPA", 9}, limitCell<Qos, MaxJobsPerAccount>},
            {{"MaxSubmitJobsPerUser", 0, "MaxSubmitPU", 11}, limitCell<Qos, MaxSubmitJobsPerUser>},
            {{"MaxSubmitJobsPerAccount", 0, "MaxSubmitPA", 11}, limitCell<Qos, MaxSubmitJobsPerAccount>},
            {{"MaxTRESPerUser", 0, "MaxTRESPU", 13}, limitCell<Qos, MaxTresPerUser>},
            {{"MaxTRESPerAccount", 0, "MaxTRESPA", 13}, limitCell<Qos, MaxTresPerAccount>},
            {{"MaxTRESRunMinsPerUser", 0, "MaxTRESRunMinsPU", 22}},
            {{"MaxTRESRunMinsPerAccount", 0, "MaxTRESRunMinsPA", 22}},
            {{"MinTRESPerJob", 0, "MinTRES", 13}, limitCell<Qos, MinTresPerJob>}};
        for (const Field<Qos> &field : ownLimits)
            all.insert(all.end(), {field, {{field.name.title, 0, {}, field.name.width}, field.cell}});
        return all;
    }();
    return fields;
}

} // namespace jobdeck
