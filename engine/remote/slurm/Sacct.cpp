#include "Sacct.h"

namespace jobdeck::slurm {
namespace {

// A job or one of its steps.
struct AccountingRow : Job {
    QStringView shownId;
    Usage usage;
};

// [D-][HH:]MM:SS[.mmm]
std::chrono::milliseconds processorTime(QStringView field)
{
    const qsizetype dot = field.indexOf(u'.');
    const Seconds whole = parseDuration(dot < 0 ? field : field.left(dot)).value_or(Seconds());
    return whole + std::chrono::milliseconds(dot < 0 ? 0 : field.mid(dot + 1).toInt());
}

// Bytes, or a number with a unit.
qint64 kibibytesIn(QStringView field)
{
    const qsizetype power = field.isEmpty() ? 0 : QStringView(u"KMGTP").indexOf(field.back()) + 1;
    return qint64((power > 0 ? field.chopped(1) : field).toDouble() * double(qint64(1) << (10 * power)) / 1024);
}

void readOutcome(AccountingRow &row, QStringView field)
{
    const auto words = field.split(u' '); // CANCELLED by 2001
    row.state = parseJobState(words.first()).value_or(JobState::Unknown);
    if (words.size() == 3)
        row.cancelledBy = words.last().toUInt();
}

constexpr FieldReader<AccountingRow> allHistoryFields[] = {
    {"JobID", [](AccountingRow &r, QStringView v) { r.shownId = v; }},
    {"JobIDRaw", [](AccountingRow &r, QStringView v) { r.number = JobNumber(v.split(u'.').first().toUInt()); }},
    {"JobName", [](AccountingRow &r, QStringView v) { r.spec.name = v.toString(); }},
    {"State", readOutcome},
    {"User", [](AccountingRow &r, QStringView v) { r.user.name = v.toString(); }},
    {"UID", [](AccountingRow &r, QStringView v) { r.user.uid = v.toUInt(); }},
    {"Group", [](AccountingRow &r, QStringView v) { r.user.group = v.toString(); }},
    {"GID", [](AccountingRow &r, QStringView v) { r.user.gid = v.toUInt(); }},
    {"Partition", [](AccountingRow &r, QStringView v) { r.spec.partition = v.toString(); }},
    {"Account", [](AccountingRow &r, QStringView v) { r.spec.account = v.toString(); }},
    {"QOS", [](AccountingRow &r, QStringView v) { r.spec.qos = v.toString(); }},
    {"Reservation", [](AccountingRow &r, QStringView v) { r.spec.reservation = v.toString(); }},
    {"Comment", [](AccountingRow &r, QStringView v) { r.spec.comment = v.toString(); }},
    {"Constraints", [](AccountingRow &r, QStringView v) { r.spec.constraint = v.toString(); }},
    {"Priority", [](AccountingRow &r, QStringView v) { r.priority = v.toUInt(); }},
    {"Submit", [](AccountingRow &r, QStringView v) { r.submit = epochTime(v).value_or(Time()); }},
    {"Eligible", [](AccountingRow &r, QStringView v) { r.eligible = epochTime(v); }},
    {"Start", [](AccountingRow &r, QStringView v) { r.start = epochTime(v); }},
    {"End", [](AccountingRow &r, QStringView v) { r.end = epochTime(v); }},
    {"Suspended", [](AccountingRow &r, QStringView v) { r.suspendedFor = parseDuration(v).value_or(Seconds()); }},
    {"Timelimit", [](AccountingRow &r, QStringView v) { r.spec.timeLimit = parseTimeLimit(v); }},
    {"ReqTRES", [](AccountingRow &r, QStringView v) { r.requested = parseTres(v); }},
    {"AllocTRES", [](AccountingRow &r, QStringView v) { r.allocated = parseTres(v); }},
    {"NodeList", [](AccountingRow &r, QStringView v) { r.nodeList = valueText(v); }},
    {"ExitCode", [](AccountingRow &r, QStringView v) { r.exit = exitStatusIn(v); }},
    {"NTasks", [](AccountingRow &r,
                  QStringView v) { r.spec.size.tasks = v.isEmpty() ? std::nullopt : std::optional(v.toInt()); }},
    {"UserCPU", [](AccountingRow &r, QStringView v) { r.usage.userTime = processorTime(v); }},
    {"SystemCPU", [](AccountingRow &r, QStringView v) { r.usage.systemTime = processorTime(v); }},
    {"MaxRSS", [](AccountingRow &r, QStringView v) { r.usage.peakKibibytes = kibibytesIn(v); }},
    {"WorkDir", [](AccountingRow &r, QStringView v) { r.spec.workDir = v.toString(); }},
    {"StdOut", [](AccountingRow &r, QStringView v) { r.spec.output = v.toString(); }},
    {"StdErr", [](AccountingRow &r, QStringView v) { r.spec.error = v.toString(); }},
};

std::span<const FieldReader<AccountingRow>> historyFields(const HistoryFormat &format)
{
    return std::span(allHistoryFields).first(std::size(allHistoryFields) - (format.hasLogPaths ? 0 : 2));
}

void placeAs(Job &job, const JobRef &ref, QStringView shownId)
{
    if (ref.component)
        job.het = HetPlace{ref.number, *ref.component};
    else if (const qsizetype bracket = shownId.indexOf(u'['); bracket >= 0)
        job.array =
            ArrayPlace{ref.number, {}, ArrayTasks::parse(shownId.mid(bracket + 1).chopped(1)).value_or(ArrayTasks())};
    else if (ref.tasks)
        job.array = ArrayPlace{ref.number, ref.tasks->first()};
}

void addStep(Job &job, const QString &id, const AccountingRow &row)
{
    job.steps << Step{.id = id,
                      .name = row.spec.name,
                      .state = row.state,
                      .start = row.start.value_or(row.submit),
                      .end = row.end,
                      .tasks = row.spec.size.tasks.value_or(1),
                      .nodeList = row.nodeList,
                      .allocated = row.allocated,
                      .exit = row.exit,
                      .usage = row.usage};
    if (id == "batch")
        job.batchHost = row.nodeList;
}

} // namespace

Command historyCommand(const ReadHistory &request, const HistoryFormat &format)
{
    QStringList names;
    for (const auto &field : historyFields(format))
        names << field.name;
    QStringList arguments{"--noheader", "--parsable", "--noconvert", "--delimiter=" + format.separator,
                          "--format=" + names.join(u',')};
    // sacct starts at midnight unless told, and refuses a time of fewer than seven digits.
    const auto stamp = [](Time time) {
        return "uts" + QString::number(std::max<qint64>(time.time_since_epoch().count(), 1'000'000));
    };
    if (request.from || request.jobs.isEmpty())
        arguments << "--starttime=" + stamp(request.from.value_or(Time()));
    if (request.to)
        arguments << "--endtime=" + stamp(*request.to);
    arguments << (request.users.isEmpty() ? "--allusers" : "--user=" + request.users.join(u','));
    if (!request.jobs.isEmpty())
        arguments << jobsOption(request.jobs);
    if (request.earlierRuns)
        arguments << "--duplicates";
    return {.program = "sacct", .arguments = arguments, .timeout = Seconds(120)};
}

Parsed<Job> parseHistory(const QByteArray &reply, const HistoryFormat &format)
{
    Parsed<Job> parsed;
    std::shared_ptr<Job> latest; // steps follow their job
    const auto fields = historyFields(format);
    const auto read = [&](std::span<const QStringView> values) {
        AccountingRow row;
        for (size_t i = 0; i < values.size(); ++i)
            fields[i].read(row, values[i]);
        const auto ref = JobRef::parse(row.shownId);
        if (!ref || row.number == JobNumber{})
            return false;
        if (!ref->step.isEmpty()) {
            if (!latest || latest->number != row.number)
                return false;
            addStep(*latest, ref->step, row);
            return true;
        }
        placeAs(row, *ref, row.shownId);
        latest = std::make_shared<Job>(std::move(static_cast<Job &>(row)));
        parsed.rows.push_back(latest);
        return true;
    };
    parsed.unreadable = forEachRecord(QString::fromUtf8(reply), format.separator, fields.size(), read);
    Table<Job>::sortByKey(parsed.rows);
    return parsed;
}

std::optional<QByteArray> parseStoredScript(const QByteArray &reply)
{
    const QByteArrayView start = "-\n#!"; // the end of the heading's rule
    const qsizetype at = reply.indexOf(start);
    return at < 0 ? std::nullopt : std::optional(reply.mid(at + 2));
}

} // namespace jobdeck::slurm
