#include "CommandLine.h"
#include "Commands.h"
#include "JobText.h"
#include "Layout.h"

namespace jobdeck {
namespace {

constexpr Option sprioOptions[] = {{"format", 'o', Argument::Required, "FORMAT"},
                                   {"jobs", 'j', Argument::Optional},
                                   {"local"},
                                   {"long", 'l'},
                                   {"noheader", 'h'},
                                   {"norm", 'n'},
                                   {"partition", 'p', Argument::Required},
                                   {"sort", 'S', Argument::Required, "SORT"},
                                   {"user", 'u', Argument::Required},
                                   {"weights", 'w'}};

// A waiting job or, without one, the cluster's weights.
struct PriorityLine {
    const Job *job;
    const Settings *configuration;
};
using Ranked = const PriorityLine &;

struct Factor {
    double PriorityFactors::*value;
    QStringView weightKey;
    char letter; // of its weighted value; the small letter is the plain factor
};

constexpr Factor factors[] = {{&PriorityFactors::age, u"PriorityWeightAge", 'A'},
                              {&PriorityFactors::association, u"PriorityWeightAssoc", 'B'},
                              {&PriorityFactors::fairShare, u"PriorityWeightFairShare", 'F'},
                              {&PriorityFactors::jobSize, u"PriorityWeightJobSize", 'J'},
                              {&PriorityFactors::partition, u"PriorityWeightPartition", 'P'},
                              {&PriorityFactors::qos, u"PriorityWeightQOS", 'Q'}};

template <int index, bool isWeighted>
Cell factorCell(Ranked r)
{
    const double weight = valueOf(*r.configuration, factors[index].weightKey).toDouble();
    if (!r.job)
        return qint64(weight);
    const double factor = weight > 0 ? r.job->factors.*factors[index].value : 0;
    return {isWeighted ? fixedPoint(factor * weight, 0) : fixedPoint(factor, 7), qint64(factor * 1e9)};
}

constexpr Field<PriorityLine> priorityFields[] = {
    {{"AGE", 'A'}, factorCell<0, true>},
    {{"AGE", 'a'}, factorCell<0, false>},
    {{"ASSOC", 'B'}, factorCell<1, true>},
    {{"ASSOC", 'b'}, factorCell<1, false>},
    {{"FAIRSHARE", 'F'}, factorCell<2, true>},
    {{"FAIRSHARE", 'f'}, factorCell<2, false>},
    {{"JOBSIZE", 'J'}, factorCell<3, true>},
    {{"JOBSIZE", 'j'}, factorCell<3, false>},
    {{"PARTITION", 'P'}, factorCell<4, true>},
    {{"PARTITION", 'p'}, factorCell<4, false>},
    {{"QOS", 'Q'}, factorCell<5, true>},
    {{"QOS", 'q'}, factorCell<5, false>},
    {{"ACCOUNT", 'o'}, [](Ranked r) -> Cell { return r.job ? r.job->spec.account : QString(); }},
    {{"JOBID", 'i'}, [](Ranked r) -> Cell { return r.job ? Cell(quint32(r.job->number)) : "Weights"; }},
    {{"NICE", 'N'}, [](Ranked r) -> Cell { return r.job ? Cell(r.job->spec.nice) : Cell(); }},
    {{"PARTITION", 'r'}, [](Ranked r) -> Cell { return r.job ? r.job->spec.partition : QString(); }},
    {{"PRIORITY", 'Y'}, [](Ranked r) -> Cell { return r.job ? Cell(r.job->priority) : Cell(); }},
    {{"PRIORITY", 'y'},
     [](Ranked r) -> Cell {
         return r.job ? Cell(fixedPoint(r.job->priority / 4294967295.0, 14), r.job->priority) : Cell();
     }},
    {{"QOSNAME", 'n'}, [](Ranked r) -> Cell { return r.job ? r.job->spec.qos : QString(); }},
    {{"SITE", 'S'}, [](Ranked r) -> Cell { return r.job ? 0 : 1; }},
    {{"TRES", 'T'},
     [](Ranked r) -> Cell {
         return r.job && r.job->factors.tresPoints > 0 ? fixedPoint(r.job->factors.tresPoints, 0) : QString();
     }},
    {{"USER", 'u'}, [](Ranked r) -> Cell { return r.job ? r.job->user.name : QString(); }},
};

QString standardPriorityFormat(const GivenOptions &options, const Settings &configuration)
{
    const bool isPlain = options.has("norm");
    if (options.has("long"))
        return isPlain ? "%.15i %9r %.8u %10y %10a %10b %10f %10j %10p %10q %20T"
                       : "%.15i %9r %.8u %.8o %.10Y %.10S %.10A %.10B %.10F %.10J %.10P %.10n %.10Q %.11N %.20T";
    QString format = QString("%.15i %9r") + (options.has("user") ? " %.8u" : "") + (isPlain ? " %10y" : " %.10Y %.10S");
    for (const Factor &factor : factors) {
        const QChar letter = QLatin1Char(factor.letter);
        if (valueOf(configuration, factor.weightKey).toDouble() > 0)
            format += isPlain ? QString(" %10") + letter.toLower() : QString(" %.10") + letter;
    }
    return format;
}

} // namespace

int runSprio(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed =
        readCommandLine(session, arguments, {"", sprioOptions, {"M,clusters", "federation", "sibling", "v,verbose"}});
    const GivenOptions &options = parsed.options;
    if (!parsed.operands.isEmpty() && !options.has("jobs"))
        stopWith("Unrecognized option: " + parsed.operands.first());
    const QList<JobRef> refs =
        parseJobRefs(options.text("jobs") + u',' + parsed.operands.join(u','), "Invalid job id: ");
    const SnapshotPtr snapshot =
        session.read({.tables = {.jobs = true}, .onlyJobs = numbersIn(refs), .configuration = true});
    const Settings &configuration = snapshot->info.configuration;
    if (const QString type = valueOf(configuration, u"PriorityType"); type != u"priority/multifactor")
        stopPlainly("You are not running a supported priority plugin\n(" + type +
                    ").\nOnly 'priority/multifactor' is supported.");

    const QStringList users = userNames(listIn(options, "user")), partitions = listIn(options, "partition");
    const Rows<Job> jobs = selectJobs(snapshot->jobs.rows(), refs, false);
    std::vector<PriorityLine> lines;
    for (const Row<Job> &job : jobs) {
        const bool competes = isWaiting(job->state) && !job->isHeld() && !job->fixedPriority && job->eligible &&
                              job->eligible <= wallClock();
        if (competes && allows(users, job->user.name) && allows(partitions, job->spec.partition))
            lines.push_back({job.get(), &configuration});
    }
    if (options.has("weights"))
        lines = {{nullptr, &configuration}};
    printListing(Layout(session, namesOf(priorityFields), options, standardPriorityFormat(options, configuration)),
                 priorityFields, lines, options, "i");
    return 0;
}

} // namespace jobdeck
