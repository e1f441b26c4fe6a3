#include "ScontrolShow.h"

#include "CommandLine.h"
#include "Descriptions.h"
#include "JobText.h"
#include "core/HostList.h"

#include <QSysInfo>

namespace jobdeck {
namespace {

struct Showing {
    Session &session;
    QString name; // empty for all
    bool isDetailed;
    bool isOneLine;

    void print(const QStringList &lines) const
    {
        printLine(isOneLine ? lines.join(u' ') : lines.join("\n   ") + u'\n');
    }
};

void showJobs(const Showing &showing)
{
    const auto ref = JobRef::parse(showing.name);
    if (!ref && !showing.name.isEmpty())
        stopPlainly("scontrol_print_job error: Invalid job id specified");
    const QList<JobRef> refs = ref ? QList{*ref} : QList<JobRef>();
    const SnapshotPtr snapshot = showing.session.read({.tables = {.jobs = true}, .onlyJobs = numbersIn(refs)});
    const Rows<Job> jobs = selectJobs(snapshot->jobs.rows(), refs, false);
    if (ref && snapshot->jobs.size() == 0)
        stopPlainly("slurm_load_jobs error: Invalid job id specified");
    if (ref && jobs.empty())
        stopOnStdout("Job " + showing.name + " not found");
    if (jobs.empty())
        printLine("No jobs in the system");
    for (const Row<Job> &job : jobs)
        showing.print(describeJob(*job, *snapshot, showing.isDetailed));
}

void showSteps(const Showing &showing)
{
    const QList<JobRef> refs = parseJobRefs(showing.name, "Invalid job id: ");
    const SnapshotPtr snapshot = showing.session.read({.tables = {.jobs = true}, .onlyJobs = numbersIn(refs)});
    if (snapshot->jobs.size() == 0 && !refs.isEmpty())
        stopWith("scontrol_print_step: slurm_get_job_steps(" + showing.name + ") failed: Invalid job id specified");
    const QString wanted = refs.value(0).step;
    bool isAny = false;
    for (const Row<Job> &job : selectJobs(snapshot->jobs.rows(), refs, false)) {
        for (const Step &step : job->steps) {
            if (step.end || (!wanted.isEmpty() && step.id != wanted))
                continue;
            showing.print(describeStep(*job, step));
            isAny = true;
        }
    }
    if (!isAny && !refs.isEmpty())
        stopOnStdout("Job step " + showing.name + " not found");
    if (!isAny)
        printLine("No job steps in the system");
}

template <class T>
void showRecords(const Showing &showing, const Table<T> &table, const QString &kind,
                 const std::function<QStringList(const T &)> &describe)
{
    Rows<T> rows(table.begin(), table.end());
    if constexpr (requires(T record) { record.position; })
        std::ranges::sort(rows, {}, [](const Row<T> &row) { return row->position; });
    if (showing.name.isEmpty() && rows.empty())
        printLine("No " + kind.toLower() + "s in the system");
    for (const Row<T> &row : showing.name.isEmpty() ? rows : Rows<T>())
        showing.print(describe(*row));
    for (const QString &name : expandHostList(showing.name).value_or(QStringList{showing.name})) {
        const Row<T> row = table.find(name);
        if (!row)
            stopOnStdout(kind + u' ' + name + " not found");
        showing.print(describe(*row));
    }
}

void showNodes(const Showing &showing)
{
    const SnapshotPtr snapshot = showing.session.read({.tables = {.nodes = true, .reservations = true}});
    showRecords<Node>(showing, snapshot->nodes, "Node",
                      [&](const Node &node) { return describeNode(node, *snapshot, showing.isDetailed); });
}

void showPartitions(const Showing &showing)
{
    const SnapshotPtr snapshot = showing.session.read({.tables = {.partitions = true}, .configuration = true});
    showRecords<Partition>(showing, snapshot->partitions, "Partition",
                           [&](const Partition &partition) { return describePartition(partition, snapshot->info); });
}

void showReservations(const Showing &showing)
{
    showRecords<Reservation>(showing, showing.session.read({.tables = {.reservations = true}})->reservations,
                             "Reservation", describeReservation);
}

void showLicences(const Showing &showing)
{
    const SnapshotPtr snapshot = showing.session.read({.tables = {.licences = true}});
    if (snapshot->licences.size() == 0)
        printLine("No licenses configured in Slurm.");
    for (const Row<Licence> &licence : snapshot->licences) {
        if (showing.name.isEmpty() || showing.name == licence->name)
            printLine(describeLicence(*licence).join(showing.isOneLine ? "" : "\n   "));
    }
}

void showConfiguration(const Showing &showing)
{
    const SnapshotPtr snapshot = showing.session.read({.configuration = true});
    printLine("Configuration data as of " + shownTime(wallClock()));
    for (const Setting &setting : snapshot->info.configuration)
        printLine(setting.key.leftJustified(23) + " = " + setting.value);
    printLine({});
    printControllerIsUp(showing.session);
}

QStringList hostsIn(const QString &list)
{
    const auto hosts = expandHostList(list.simplified().replace(u' ', u','));
    if (!hosts)
        stopPlainly("Invalid hostlist: " + list);
    return *hosts;
}

void showHostNames(const Showing &showing)
{
    const QString list = showing.name.isEmpty() ? qEnvironmentVariable("SLURM_JOB_NODELIST") : showing.name;
    if (list.isEmpty())
        showing.session.complain("host list is empty");
    for (const QString &host : hostsIn(list))
        printLine(host);
}

template <bool sorts>
void showHostList(const Showing &showing)
{
    if (showing.name.isEmpty())
        stopPlainly("invalid encode argument");
    if (showing.name.startsWith(u'/'))
        throw notImplemented("show hostlist FILE");
    QStringList hosts = hostsIn(showing.name);
    if (sorts)
        std::ranges::sort(hosts, [](const QString &a, const QString &b) { return naturalLess(a, b); });
    printLine(compressHostList(hosts));
}

struct Showable {
    QStringView name;
    int leastLetters;
    void (*show)(const Showing &) = nullptr; // null for what the engine does not have
};

constexpr Showable showables[] = {{u"jobs", 1, showJobs},
                                  {u"jobid", 1, showJobs},
                                  {u"nodes", 1, showNodes},
                                  {u"nodename", 1, showNodes},
                                  {u"partitions", 2, showPartitions},
                                  {u"partitionname", 2, showPartitions},
                                  {u"reservations", 1, showReservations},
                                  {u"reservationname", 1, showReservations},
                                  {u"licenses", 1, showLicences},
                                  {u"steps", 1, showSteps},
                                  {u"config", 1, showConfiguration},
                                  {u"hostnames", 5, showHostNames},
                                  {u"hostlist", 5, showHostList<false>},
                                  {u"hostlistsorted", 9, showHostList<true>},
                                  {u"aliases", 1},
                                  {u"assoc_mgr", 2},
                                  {u"bbstat", 2},
                                  {u"burstbuffer", 2},
                                  {u"daemons", 1},
                                  {u"federations", 2},
                                  {u"frontendname", 2},
                                  {u"slurmd", 2},
                                  {u"topology", 1}};

} // namespace

void showWithScontrol(Session &session, const GivenOptions &options, QStringList words)
{
    const Setting subject = settingFrom(words.takeFirst());
    if (words.size() > 1)
        stopPlainly("too many arguments for keyword:show");
    for (const Showable &showable : showables) {
        if (!abbreviates(subject.key, showable.name, showable.leastLetters))
            continue;
        if (!showable.show)
            throw notImplemented("show " + subject.key);
        showable.show({session, words.value(0, subject.value), options.has("details"), options.has("oneliner")});
        return;
    }
    stopPlainly("invalid entity:" + subject.key + " for keyword:show ");
}

void printControllerIsUp(Session &session)
{
    session.read({});
    printLine("Slurmctld(primary) at " + QSysInfo::machineHostName().section(u'.', 0, 0) + " is UP");
}

} // namespace jobdeck
