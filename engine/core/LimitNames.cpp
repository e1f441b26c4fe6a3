#include "LimitNames.h"

#include "Names.h"

namespace jobdeck {
namespace {

std::optional<qint64> parseLimitAmount(Limit::Kind kind, QStringView tres, QStringView text)
{
    if (text == u"-1")
        return -1;
    if (kind == Limit::Kind::MaxWall) {
        const auto limit = parseTimeLimit(text);
        return limit ? std::optional(limit->minutes.count()) : std::nullopt;
    }
    if (tres == u"mem") {
        const auto memory = parsePrintedMemory(text);
        return memory ? std::optional(memory->count) : std::nullopt;
    }
    bool isNumber = false;
    const qint64 amount = text.toUInt(&isNumber);
    return isNumber ? std::optional(amount) : std::nullopt;
}

} // namespace

std::optional<Limit::Kind> parseLimitKind(QStringView name)
{
    using enum Limit::Kind;
    static constexpr Name<Limit::Kind> names[] = {
        {GrpJobs, u"GrpJobs"},
        {GrpSubmitJobs, u"GrpSubmitJobs", u"GrpSubmit"},
        {GrpTres, u"GrpTRES"},
        {GrpTresMins, u"GrpTRESMins"},
        {MaxJobsPerUser, u"MaxJobsPerUser", u"MaxJobsPU"},
        {MaxJobsPerUser, u"MaxJobs"},
        {MaxSubmitJobsPerUser, u"MaxSubmitJobsPerUser", u"MaxSubmitJobsPU"},
        {MaxSubmitJobsPerUser, u"MaxSubmitJobs", u"MaxSubmit"},
        {MaxSubmitJobsPerUser, u"MaxSubmitPU"},
        {MaxJobsPerAccount, u"MaxJobsPerAccount", u"MaxJobsPA"},
        {MaxSubmitJobsPerAccount, u"MaxSubmitJobsPerAccount", u"MaxSubmitJobsPA"},
        {MaxSubmitJobsPerAccount, u"MaxSubmitPA"},
        {MaxTresPerJob, u"MaxTRESPerJob", u"MaxTRES"},
        {MaxTresPerNode, u"MaxTRESPerNode"},
        {MaxTresPerUser, u"MaxTRESPerUser", u"MaxTRESPU"},
        {MaxTresPerAccount, u"MaxTRESPerAccount", u"MaxTRESPA"},
        {MaxTresMinsPerJob, u"MaxTRESMinsPerJob", u"MaxTRESMins"},
        {MinTresPerJob, u"MinTRESPerJob", u"MinTRES"},
        {MaxWall, u"MaxWallDurationPerJob", u"MaxWall"},
    };
    return valueIn<Limit::Kind>(names, name);
}

bool countsTres(Limit::Kind kind)
{
    using enum Limit::Kind;
    return kind == GrpTres || kind == GrpTresMins || (kind >= MaxTresPerJob && kind <= MinTresPerJob);
}

bool setLimit(QList<Limit> &limits, Limit::Kind kind, QStringView value)
{
    QList<Limit> next = limits;
    for (const QStringView item : value.split(u',')) {
        const qsizetype equals = item.indexOf(u'=');
        const QString tres = item.left(std::max<qsizetype>(equals, 0)).toString().toLower();
        const auto amount = parseLimitAmount(kind, tres, item.mid(equals + 1));
        if (!amount || tres.isEmpty() == countsTres(kind))
            return false;
        next.removeIf([&](const Limit &limit) { return limit.kind == kind && limit.tres == tres; });
        if (*amount >= 0)
            next << Limit{kind, tres, *amount};
    }
    std::ranges::stable_sort(next, {}, &Limit::tres);
    limits = next;
    return true;
}

QString formatLimit(const QList<Limit> &limits, Limit::Kind kind)
{
    QStringList items;
    for (const Limit &limit : limits) {
        if (limit.kind != kind)
            continue;
        const QString amount = limit.tres == "mem" ? formatMemory({limit.amount}) : QString::number(limit.amount);
        if (kind == Limit::Kind::MaxWall)
            items << formatPaddedDuration(Minutes(limit.amount));
        else
            items << (countsTres(kind) ? limit.tres + u'=' + amount : amount);
    }
    return items.join(u',');
}

} // namespace jobdeck
