#include "CommandLine.h"
#include "Commands.h"
#include "JobText.h"
#include "core/HostList.h"
#include "script/Signals.h"

#include <QTextStream>

#include <csignal>

namespace jobdeck {
namespace {

constexpr Option scancelOptions[] = {
    {"account", 'A', Argument::Required, "ACCOUNT"},
    {"batch", 'b'},
    {"ctld"},
    {"full", 'f'},
    {"hurry", 'H'},
    {"interactive", 'i'},
    {"jobname", 0, Argument::Required, {}, "name"},
    {"me"},
    {"name", 'n', Argument::Required, "NAME"},
    {"nodelist", 'w', Argument::Required},
    {"partition", 'p', Argument::Required, "PARTITION"},
    {"qos", 'q', Argument::Required, "QOS"},
    {"quiet", 'Q'},
    {"reservation", 'R', Argument::Required},
    {"signal", 's', Argument::Required},
    {"state", 't', Argument::Required, "STATE"},
    {"user", 'u', Argument::Required, "USER"},
    {"verbose", 'v'},
};

bool hasCancelFilter(const GivenOptions &options)
{
    return std::ranges::any_of(
        std::array{"account", "me", "name", "nodelist", "partition", "qos", "reservation", "state", "user"},
        [&](const char *name) { return options.has(name); });
}

bool userAgreesToCancel(const Job &job)
{
    static QTextStream input(stdin);
    std::printf("Cancel job_id=%s name=%s partition=%s [y/n]? ", qUtf8Printable(job.id()),
                qUtf8Printable(job.spec.name), qUtf8Printable(job.spec.partition));
    std::fflush(stdout);
    return input.readLine().startsWith(u'y', Qt::CaseInsensitive);
}

QList<JobRef> jobsPassingFilters(Session &session, const GivenOptions &options, const QList<JobRef> &refs)
{
    const auto state = parseJobState(options.text("state"));
    if (options.has("state") && state.value_or(JobState::Unknown) > JobState::Suspended)
        stopPlainly("Invalid job state specified: " + options.text("state") +
                    "\nValid job states are PENDING, RUNNING, and SUSPENDED");
    const SnapshotPtr snapshot =
        session.read({.tables = {.jobs = true, .associations = true}, .onlyJobs = numbersIn(refs)});
    const QStringList users =
        options.has("me") ? QStringList{User::current().name} : userNames(listIn(options, "user"));
    for (const QString &user : users) {
        if (!isKnownUser(user, *snapshot))
            stopWith("Invalid user name: " + user);
    }
    const QStringList nodes = expandHostList(options.text("nodelist")).value_or(QStringList());
    // An empty value, as from an unset shell variable, matches no job rather than every job.
    const auto matches = [&](const char *name, const QString &value) {
        return !options.has(name) || (!listIn(options, name).isEmpty() && allows(listIn(options, name), value));
    };
    QList<JobRef> passing;
    for (const Row<Job> &job : selectJobs(snapshot->jobs.rows(), refs, false)) {
        const JobSpec &spec = job->spec;
        const JobState base = job->state == JobState::Configuring ? JobState::Running : job->state;
        if (!isFinished(base) && (!state || state == base) && matches("account", spec.account) &&
            matches("partition", spec.partition) && matches("qos", spec.qos) &&
            matches("reservation", spec.reservation) && (!options.has("name") || spec.name == options.text("name")) &&
            (!(options.has("user") || options.has("me")) || users.contains(job->user.name)) &&
            (!options.has("nodelist") || sharesNode(job->nodeList, nodes)) &&
            (!options.has("interactive") || userAgreesToCancel(*job)))
            passing << job->ref();
    }
    return passing;
}

} // namespace

int runScancel(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed = readCommandLine(
        session, arguments, {"[JOB[_TASK][.STEP]...]", scancelOptions, {"M,clusters", "c,cron", "sibling", "wckey"}});
    const GivenOptions &options = parsed.options;
    const auto signal = options.has("signal") ? parseSignal(options.text("signal")) : SIGKILL;
    if (!signal)
        stopPlainly("Unknown job signal: " + options.text("signal"));
    QList<JobRef> refs = parseJobRefs(parsed.operands.join(u' '), "Invalid job id ");
    if (refs.isEmpty() && !hasCancelFilter(options))
        stopWith("No job identification provided");
    if (hasCancelFilter(options) || options.has("interactive"))
        refs = jobsPassingFilters(session, options, refs);

    const bool cancels = *signal == SIGKILL;
    for (const JobRef &ref : options.has("verbose") ? refs : QList<JobRef>())
        printError((cancels ? "scancel: Terminating job " : QString("scancel: Signal %1 to job ").arg(*signal)) +
                   ref.toString());
    using enum SignalJobs::Reach;
    const auto reach = options.has("full") ? Everything : options.has("batch") ? BatchShell : Steps;
    const JobFailures result = cancels ? session.ask(ControlJobs{ControlJobs::Action::Cancel, refs})
                                       : session.ask(SignalJobs{refs, *signal, reach});
    int exitCode = 0;
    for (const JobFailure &failure : result.failures) {
        // A job that is no more needs no cancelling.
        const bool isGone = failure.message.startsWith("Invalid job id") || failure.message.contains("already");
        const bool isHarmless = isGone && (options.has("quiet") || (cancels && failure.job.step.isEmpty()));
        if (!isHarmless || options.has("verbose"))
            session.complain("Kill job error on job id " + failure.job.toString() + ": " + failure.message);
        exitCode = isHarmless ? exitCode : 1;
    }
    return exitCode;
}

} // namespace jobdeck
