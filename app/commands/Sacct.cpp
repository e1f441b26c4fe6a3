#include "CommandLine.h"
#include "Commands.h"
#include "JobText.h"
#include "Report.h"
#include "UsageFields.h"
#include "core/HostList.h"

namespace jobdeck {
namespace {

constexpr Option sacctOptions[] = {
    {"accounts", 'A', Argument::Required},
    {"allclusters", 'L'},
    {"allocations", 'X'},
    {"allusers", 'a'},
    {"array"},
    {"batch-script", 'B'},
    {"brief", 'b'},
    {"clusters", 'M', Argument::Required},
    {"delimiter", 0, Argument::Required},
    {"duplicates", 'D'},
    {"endtime", 'E', Argument::Required},
    {"fields", 0, Argument::Required, {}, "format"},
    {"format", 'o', Argument::Required, "FORMAT"},
    {"help", 'h'},
    {"helpformat", 'e'},
    {"jobs", 'j', Argument::Required},
    {"local"},
    {"long", 'l'},
    {"name", 0, Argument::Required},
    {"noconvert"},
    {"nodelist", 'N', Argument::Required},
    {"noheader", 'n'},
    {"parsable", 'p'},
    {"parsable2", 'P'},
    {"partition", 'r', Argument::Required},
    {"qos", 'q', Argument::Required},
    {"starttime", 'S', Argument::Required},
    {"state", 's', Argument::Required},
    {"uid", 0, Argument::Required, {}, "user"},
    {"units", 0, Argument::Required},
    {"user", 'u', Argument::Required},
};

constexpr Option sstatOptions[] = {
    {"allsteps", 'a'},
    {"fields", 0, Argument::Required, {}, "format"},
    {"format", 'o', Argument::Required},
    {"help", 'h'},
    {"helpformat", 'e'},
    {"jobs", 'j', Argument::Required},
    {"noconvert"},
    {"noheader", 'n'},
    {"parsable", 'p'},
    {"parsable2", 'P'},
};

// Unlike other options, repeats of these add up.
QString joinedValues(const GivenOptions &options, const char *name)
{
    const GivenOption *last = options.find(name);
    QStringList values;
    for (const GivenOption &given : options) {
        if (given.name == QLatin1String(name) && given.isFromEnvironment == last->isFromEnvironment)
            values << given.text();
    }
    return values.join(u',');
}

QString sacctFormat(const GivenOptions &options)
{
    const GivenOption *format = options.find("format");
    QString fields = format && !format->isFromEnvironment ? joinedValues(options, "format") : QString();
    if (options.has("long"))
        fields.prepend("JobID,JobIDRaw,JobName,Partition,MaxRSS,AveRSS,AveCPU,NTasks,AllocCPUS,Elapsed,State,ExitCode,"
                       "ReqMem,ReqTRES,AllocTRES,");
    if (options.has("brief"))
        fields.prepend("JobID,State,ExitCode,");
    return textOr(fields.isEmpty() ? options.text("format") : fields,
                  "JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode");
}

SizeStyle sizeStyleOf(const GivenOptions &options)
{
    const QString unit = options.text("units").left(1).toUpper();
    if (options.has("units") && (unit.isEmpty() || !QString("KMGTP").contains(unit)))
        stopWith("Invalid unit type '" + unit + "'. Possible options are 'KMGTP'", Complaint::Tone::Fatal);
    return SizeStyle(!options.has("noconvert"), unit.isEmpty() ? QChar() : unit.front());
}

// The period that sacct looks at. Its defaults depend on whether jobs or states are named.
struct Period {
    Time from;
    Time to;
};

Period periodOf(const GivenOptions &options, Time now)
{
    const bool namesJobs = options.has("jobs");
    const bool namesStates = options.has("state");
    const Time from = momentOr(options.text("starttime"), namesJobs     ? Time()
                                                          : namesStates ? now
                                                                        : *parseTime("today", now));
    return {from, momentOr(options.text("endtime"), namesStates && !namesJobs ? from : now)};
}

bool wasInState(const Job &job, JobState state, Period period)
{
    const bool hasRun = !isWaiting(job.state) && !job.nodeList.isEmpty();
    const Time end = isFinished(job.state) ? job.end.value_or(job.submit) : Time::max();
    if (state == JobState::Pending)
        return job.eligible && job.eligible <= period.to && (hasRun ? job.start.value_or(end) : end) > period.from;
    if (state == JobState::Running)
        return hasRun && job.start <= period.to && end > period.from;
    return job.state == state && (!isFinished(state) || (period.from <= end && end <= period.to));
}

Rows<Job> accountedJobs(Session &session, const GivenOptions &options, const QList<JobRef> &refs,
                        const QStringList &users)
{
    QList<JobState> states;
    for (const QString &word : listIn(options, "state")) {
        const auto state = parseJobState(word);
        if (!state)
            stopWith("unrecognized job state value '" + word + u'\'', Complaint::Tone::Fatal);
        states << *state;
    }
    const Period period = periodOf(options, wallClock());
    const History history =
        session.ask(ReadHistory{period.from, period.to, users, numbersIn(refs), options.has("duplicates")});
    const QStringList nodes = expandHostList(options.text("nodelist")).value_or(QStringList());
    const QStringList accounts = listIn(options, "accounts"), partitions = listIn(options, "partition");
    const QStringList qos = listIn(options, "qos"), names = listIn(options, "name");
    Rows<Job> jobs = selectJobs(history.jobs, refs, options.has("array"));
    std::erase_if(jobs, [&](const Row<Job> &job) {
        const JobSpec &spec = job->spec;
        const bool wasEligible =
            isFinished(job->state) || !job->nodeList.isEmpty() || (job->eligible && job->eligible <= period.to);
        const auto wasIn = [&](JobState state) { return wasInState(*job, state, period); };
        return !((wasEligible || !refs.isEmpty()) && (states.isEmpty() || std::ranges::any_of(states, wasIn)) &&
                 allows(accounts, spec.account) && allows(partitions, spec.partition) && allows(qos, spec.qos) &&
                 (names.isEmpty() || names.contains(spec.name)) &&
                 (nodes.isEmpty() || sharesNode(job->nodeList, nodes)));
    });
    return jobs;
}

void printStoredScripts(Session &session, const Rows<Job> &jobs)
{
    for (const Row<Job> &job : jobs) {
        const auto script = session.tryTo(ReadScript{job->number});
        printLine("Batch Script for " + job->id() + u'\n' + QString(80, u'-'));
        printLine(script ? QString::fromUtf8(script->bytes) : "NONE");
    }
}

} // namespace

int runSacct(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed = readCommandLine(
        session, arguments,
        {"", sacctOptions, {"c,completion",  "C,constraints", "env-vars",  "expand-patterns", "federation",
                            "f,file",        "F,flags",       "g,gid",     "group",           "i,nnodes",
                            "I,ncpus",       "json",          "yaml",      "k,timelimit-min", "K,timelimit-max",
                            "R,reason",      "T,truncate",    "v,verbose", "W,wckeys",        "whole-hetjob",
                            "x,associations"}});
    const GivenOptions &options = parsed.options;
    if (!parsed.operands.isEmpty())
        stopWith("Unknown arguments:\n " + parsed.operands.join("\n "));
    if (options.has("helpformat")) {
        printFieldNames(namesOf(usageFields()));
        return 0;
    }
    const Report report(namesOf(usageFields()), sacctFormat(options), options);
    const SizeStyle sizes = sizeStyleOf(options);
    const QList<JobRef> refs = parseJobRefs(joinedValues(options, "jobs"), "Bad job/step specified: ", true);
    const SnapshotPtr snapshot = session.read({.tables = {.associations = options.has("user")}});
    QStringList users = userNames(listIn(options, "user"));
    for (const QString &user : std::as_const(users)) {
        if (!isKnownUser(user, *snapshot))
            stopWith("Invalid user id: " + user);
    }
    if (options.has("allusers"))
        users.clear();
    else if (users.isEmpty() && refs.isEmpty() && User::current().uid != 0)
        users << snapshot->info.user;
    const QStringList clusters = listIn(options, "clusters");
    const bool isThisCluster = allows(clusters, snapshot->info.name + ",all,-1");
    const Rows<Job> jobs = isThisCluster ? accountedJobs(session, options, refs, users) : Rows<Job>();
    if (options.has("batch-script")) {
        if (refs.isEmpty())
            stopWith("When requesting the batch script or environment you must also request specific jobs with the "
                     "'-j' option.",
                     Complaint::Tone::Fatal);
        printStoredScripts(session, jobs);
        return 0;
    }
    std::vector<UsageLine> lines;
    const Time now = wallClock();
    for (const Row<Job> &job : jobs) {
        const auto isNamed = [&](const QString &step) {
            return refs.isEmpty() || std::ranges::any_of(refs, [&](const JobRef &ref) {
                       return job->matches(ref) && (ref.step.isEmpty() || ref.step == step);
                   });
        };
        if (isNamed({}))
            lines.push_back({*job, nullptr, snapshot->info.name, now, sizes});
        for (const Step &step : job->steps) {
            if (!options.has("allocations") && isNamed(step.id))
                lines.push_back({*job, &step, snapshot->info.name, now, sizes});
        }
    }
    report.printAll(usageFields(), lines);
    return 0;
}

int runSstat(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed =
        readCommandLine(session, arguments, {"", sstatOptions, {"i,pidformat", "v,verbose"}});
    const GivenOptions &options = parsed.options;
    if (options.has("helpformat")) {
        printFieldNames(namesOf(usageFields()));
        return 0;
    }
    const QList<JobRef> refs = parseJobRefs(joinedValues(options, "jobs") + u',' + parsed.operands.join(u','),
                                            "Bad job/step specified: ", true);
    if (refs.isEmpty())
        stopWith("You didn't give me any jobs to stat.");
    const Report report(namesOf(usageFields()),
                        textOr(joinedValues(options, "format"), "JobID,MaxRSS,AveRSS,AveCPU,NTasks"), options);
    const QString cluster = session.read({})->info.name;
    const History history = session.ask(ReadHistory{.jobs = numbersIn(refs)});
    report.printHeadings();
    for (const JobRef &ref : refs) {
        const Rows<Job> jobs = selectJobs(history.jobs, {ref}, false);
        QList<Step> steps = jobs.empty() ? QList<Step>() : jobs.front()->steps;
        steps.removeIf([](const Step &step) { return step.end.has_value(); });
        if (steps.isEmpty())
            session.complain((jobs.empty() ? "couldn't get steps for job " : "No steps running for job ") +
                             toString(ref.number));
        // Unless asked for more, it shows only the first step that srun started.
        for (const Step &step : std::as_const(steps)) {
            if (!ref.step.isEmpty() ? step.id != ref.step : step.id == u"batch" && !options.has("allsteps"))
                continue;
            report.print(
                cellsOf(usageFields(), UsageLine{*jobs.front(), &step, cluster, wallClock(), sizeStyleOf(options)}));
            if (!options.has("allsteps"))
                break;
        }
    }
    return 0;
}

} // namespace jobdeck
