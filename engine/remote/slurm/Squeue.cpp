#include "Squeue.h"

namespace jobdeck::slurm {
namespace {

// A job, and the fields that only make sense once all have been read.
struct QueueRow : Job {
    JobNumber arrayNumber{};
    QStringView arrayTasks;
    JobNumber hetLeader{};
    int hetOffset = 0;
    Seconds timeUsed{};
};

std::optional<int> positive(QStringView field)
{
    const int number = field.toInt();
    return number > 0 ? std::optional(number) : std::nullopt;
}

GresList requestedGres(QStringView field)
{
    GresList list = parseGres(valueText(field)).value_or(GresList());
    list.removeIf([](const Gres &gres) { return gres.name == u"cpu"; }); // newer releases list -c here
    return list;
}

void readNodeCount(QueueRow &row, QStringView field)
{
    const qsizetype dash = field.indexOf(u'-');
    row.spec.size.minNodes = positive(dash < 0 ? field : field.left(dash));
    row.spec.size.maxNodes = dash < 0 ? std::nullopt : positive(field.mid(dash + 1));
}

// Every one of these exists in 20.11.
constexpr FieldReader<QueueRow> queueFields[] = {
    {"JobID", [](QueueRow &r, QStringView v) { r.number = JobNumber(v.toUInt()); }},
    {"ArrayJobID", [](QueueRow &r, QStringView v) { r.arrayNumber = JobNumber(v.toUInt()); }},
    {"ArrayTaskID", [](QueueRow &r, QStringView v) { r.arrayTasks = v; }},
    {"HetJobID", [](QueueRow &r, QStringView v) { r.hetLeader = JobNumber(v.toUInt()); }},
    {"HetJobOffset", [](QueueRow &r, QStringView v) { r.hetOffset = v.toInt(); }},
    {"UserName", [](QueueRow &r, QStringView v) { r.user.name = v.toString(); }},
    {"UserID", [](QueueRow &r, QStringView v) { r.user.uid = v.toUInt(); }},
    {"GroupName", [](QueueRow &r, QStringView v) { r.user.group = v.toString(); }},
    {"GroupID", [](QueueRow &r, QStringView v) { r.user.gid = v.toUInt(); }},
    {"Name", [](QueueRow &r, QStringView v) { r.spec.name = v.toString(); }},
    {"Partition", [](QueueRow &r, QStringView v) { r.spec.partition = freeText(v); }},
    {"Account", [](QueueRow &r, QStringView v) { r.spec.account = freeText(v); }},
    {"QOS", [](QueueRow &r, QStringView v) { r.spec.qos = freeText(v); }},
    {"Reservation", [](QueueRow &r, QStringView v) { r.spec.reservation = freeText(v); }},
    {"Comment", [](QueueRow &r, QStringView v) { r.spec.comment = freeText(v); }},
    {"State", [](QueueRow &r, QStringView v) { r.state = parseJobState(v).value_or(JobState::Unknown); }},
    {"Reason", [](QueueRow &r, QStringView v) { r.reason = valueText(v); }},
    {"PriorityLong", [](QueueRow &r, QStringView v) { r.priority = v.toUInt(); }},
    {"SubmitTime", [](QueueRow &r, QStringView v) { r.submit = epochTime(v).value_or(Time()); }},
    {"EligibleTime", [](QueueRow &r, QStringView v) { r.eligible = epochTime(v); }},
    {"StartTime", [](QueueRow &r, QStringView v) { r.start = epochTime(v); }},
    {"EndTime", [](QueueRow &r, QStringView v) { r.end = epochTime(v); }},
    {"TimeUsed", [](QueueRow &r, QStringView v) { r.timeUsed = parseDuration(v).value_or(Seconds()); }},
    {"TimeLimit", [](QueueRow &r, QStringView v) { r.spec.timeLimit = parseTimeLimit(v); }},
    {"Deadline", [](QueueRow &r, QStringView v) { r.spec.deadline = epochTime(v); }},
    {"tres-alloc", [](QueueRow &r, QStringView v) { r.requested = parseTres(v); }},
    {"NodeList", [](QueueRow &r, QStringView v) { r.nodeList = valueText(v); }},
    {"SchedNodes", [](QueueRow &r, QStringView v) { r.plannedNodes = valueText(v); }},
    {"BatchHost", [](QueueRow &r, QStringView v) { r.batchHost = valueText(v); }},
    {"BatchFlag", [](QueueRow &r, QStringView v) { r.isBatch = v != u"0"; }},
    {"exit_code", [](QueueRow &r, QStringView v) { r.exit = exitStatusIn(v); }},
    {"RestartCnt", [](QueueRow &r, QStringView v) { r.restarts = v.toInt(); }},
    {"Dependency", [](QueueRow &r, QStringView v) { r.spec.dependency = freeText(v); }},
    {"Feature", [](QueueRow &r, QStringView v) { r.spec.constraint = freeText(v); }},
    {"Licenses", [](QueueRow &r, QStringView v) { r.spec.licences = freeText(v); }},
    {"ReqNodes", [](QueueRow &r, QStringView v) { r.spec.requiredNodes = freeText(v); }},
    {"Nice", [](QueueRow &r, QStringView v) { r.spec.nice = v.toInt(); }},
    {"Requeue", [](QueueRow &r, QStringView v) { r.spec.requeue = v == u"1"; }},
    {"WorkDir", [](QueueRow &r, QStringView v) { r.spec.workDir = freeText(v); }},
    {"Command", [](QueueRow &r, QStringView v) { r.spec.command = freeText(v); }},
    {"STDIN", [](QueueRow &r, QStringView v) { r.spec.input = freeText(v); }},
    {"STDOUT", [](QueueRow &r, QStringView v) { r.spec.output = freeText(v); }},
    {"STDERR", [](QueueRow &r, QStringView v) { r.spec.error = freeText(v); }},
    {"AllocNodes", [](QueueRow &r, QStringView v) { r.spec.submitHost = freeText(v); }},
    {"NumTasks", [](QueueRow &r, QStringView v) { r.spec.size.tasks = positive(v); }},
    {"cpus-per-task", [](QueueRow &r, QStringView v) { r.spec.size.cpusPerTask = positive(v); }},
    {"NumNodes", readNodeCount},
    {"tres-per-node", [](QueueRow &r, QStringView v) { r.spec.size.gresPerNode = requestedGres(v); }},
    {"tres-per-job", [](QueueRow &r, QStringView v) { r.spec.size.gresPerJob = requestedGres(v); }},
    {"tres-per-task", [](QueueRow &r, QStringView v) { r.spec.size.gresPerTask = requestedGres(v); }},
    {"tres-per-socket", [](QueueRow &r, QStringView v) { r.spec.size.gresPerSocket = requestedGres(v); }},
};

bool settlePlace(QueueRow &row)
{
    if (row.hetLeader != JobNumber{})
        row.het = HetPlace{row.hetLeader, row.hetOffset};
    if (row.arrayTasks == u"N/A")
        return true;
    const auto tasks = ArrayTasks::parse(row.arrayTasks);
    if (!tasks)
        return false;
    // The record of the waiting tasks keeps the array's own number, and the last task to start inherits it.
    const bool isOneTask = tasks->indices.size() == 1 && !tasks->throttle;
    row.array = isOneTask ? ArrayPlace{.array = row.arrayNumber, .task = tasks->indices.first()}
                          : ArrayPlace{.array = row.arrayNumber, .waiting = *tasks};
    return true;
}

// A site's TRES count only the resources that it accounts for, which often leaves GPUs out.
void countUntrackedGres(Job &job)
{
    const JobSize &size = job.spec.size;
    const Tres tracked = job.requested;
    const auto add = [&](const GresList &list, qint64 times) {
        for (const Gres &gres : list) {
            if (countGres(job.requested.gres, gres.name, gres.type) == 0 && countGres(tracked.gres, gres.name) == 0)
                addGres(job.requested.gres, {gres.name, gres.type, gres.count * times});
        }
    };
    add(size.gresPerJob, 1);
    add(size.gresPerNode, size.minNodes.value_or(1));
    add(size.gresPerTask, size.tasks.value_or(1));
    add(size.gresPerSocket, size.minNodes.value_or(1));
}

// From values that stay the same between polls, so that an unchanged job compares equal.
void settleSuspension(QueueRow &row)
{
    if (!row.start || isWaiting(row.state))
        return;
    if (row.state == JobState::Suspended)
        row.suspendedAt = *row.start + row.timeUsed;
    else if (row.end && isFinished(row.state))
        row.suspendedFor = std::max(*row.end - *row.start - row.timeUsed, Seconds());
    else if (row.end && row.state == JobState::Running && row.spec.timeLimit && !row.spec.timeLimit->isUnlimited())
        row.suspendedFor = std::max(*row.end - *row.start - row.spec.timeLimit->minutes, Seconds());
}

void settleStreams(Job &job)
{
    JobSpec &spec = job.spec;
    if (spec.error == spec.output)
        spec.error.clear();
    // 22.05 makes up this name where none was given, which is wrong for an array.
    if (spec.output == spec.workDir + "/slurm-" + toString(job.number) + ".out")
        spec.output.clear();
}

} // namespace

Command queueCommand(const QString &separator, const QStringList &filters)
{
    QStringList format;
    for (const auto &field : queueFields)
        format << QString(field.name) + u':' + separator;
    return {"squeue", QStringList{"--noheader", "--all", "--local", "--states=all", "--noconvert", "--sort=i"} +
                          filters + QStringList{"--Format=" + format.join(u',')}};
}

Parsed<Job> parseQueue(const QByteArray &reply, const QString &separator)
{
    Parsed<Job> parsed;
    const auto read = [&](std::span<const QStringView> values) {
        QueueRow row;
        for (size_t i = 0; i < values.size(); ++i)
            queueFields[i].read(row, values[i]);
        if (row.number == JobNumber{} || !settlePlace(row))
            return false;
        countUntrackedGres(row);
        if (!row.nodeList.isEmpty())
            row.allocated = row.requested;
        settleSuspension(row);
        settleStreams(row);
        parsed.rows.push_back(std::make_shared<const Job>(std::move(static_cast<Job &>(row))));
        return true;
    };
    parsed.unreadable = forEachRecord(QString::fromUtf8(reply), separator, std::size(queueFields), read);
    return parsed;
}

} // namespace jobdeck::slurm
