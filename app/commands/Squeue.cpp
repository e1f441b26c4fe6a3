#include "CommandLine.h"
#include "Commands.h"
#include "JobText.h"
#include "Layout.h"
#include "QueueFields.h"
#include "core/HostList.h"

namespace jobdeck {
namespace {

constexpr Option squeueOptions[] = {
    {"account", 'A', Argument::Required, "ACCOUNT"},
    {"accounts", 0, Argument::Required, {}, "account"},
    {"all", 'a', Argument::None, "ALL"},
    {"array", 'r', Argument::None, "ARRAY"},
    {"format", 'o', Argument::Required, "FORMAT"},
    {"Format", 'O', Argument::Required, "FORMAT2"},
    {"hide"},
    {"iterate", 'i', Argument::Required},
    {"jobs", 'j', Argument::Optional},
    {"licenses", 'L', Argument::Required, "LICENSES"},
    {"local"},
    {"long", 'l'},
    {"me"},
    {"name", 'n', Argument::Required, "NAMES"},
    {"noconvert"},
    {"nodelist", 'w', Argument::Required},
    {"nodes", 0, Argument::Required, {}, "nodelist"},
    {"noheader", 'h'},
    {"only-job-state"},
    {"partitions", 'p', Argument::Required, "PARTITION"},
    {"qos", 'q', Argument::Required, "QOS"},
    {"reservation", 'R', Argument::Required},
    {"sort", 'S', Argument::Required, "SORT"},
    {"start"},
    {"states", 't', Argument::Required, "STATES"},
    {"steps", 's', Argument::Optional},
    {"users", 'u', Argument::Required, "USERS"},
};

// Empty for squeue's default: every job that has not finished.
QList<JobState> wantedStates(const GivenOptions &options)
{
    QList<JobState> states;
    QStringList all;
    for (const auto &name : jobStateNames())
        all << name.full.toString().toLower();
    const bool isAll = listIn(options, "states").contains("all", Qt::CaseInsensitive);
    for (const QString &word : isAll ? all : listIn(options, "states")) {
        const auto state = parseJobState(word);
        if (!state)
            stopWith("Invalid job state specified: " + word + "\nValid job states include: " + all.join(u','));
        states << *state;
    }
    return states.isEmpty() && options.has("start") ? QList{JobState::Pending} : states;
}

QString standardQueueFormat(const GivenOptions &options)
{
    if (options.has("steps"))
        return "%.15i %.8j %.9P %.8u %.9M %N";
    if (options.has("only-job-state"))
        return "%.18i %.2t";
    if (options.has("start"))
        return "%.18i %.9P %.8j %.8u %.2t %.19S %.6D %20Y %R";
    return options.has("long") ? "%.18i %.9P %.8j %.8u %.8T %.10M %.9l %.6D %R"
                               : "%.18i %.9P %.8j %.8u %.2t %.10M %.6D %R";
}

class QueueFilter {
public:
    QueueFilter(const GivenOptions &options, bool namesJobs)
        : m_states(wantedStates(options)),
          m_accounts(listIn(options, "account")),
          m_partitions(listIn(options, "partitions")),
          m_qos(listIn(options, "qos")),
          m_names(listIn(options, "name")),
          m_licences(listIn(options, "licenses")),
          m_reservations(listIn(options, "reservation")),
          m_users(options.has("me") ? QStringList{User::current().name} : userNames(listIn(options, "users"))),
          m_nodes(expandHostList(options.text("nodelist")).value_or(QStringList{options.text("nodelist")})),
          m_showsHidden(options.has("all") || namesJobs || !m_partitions.isEmpty() || User::current().uid == 0)
    {
    }

    const QStringList &users() const { return m_users; }
    const QStringList &nodes() const { return m_nodes; }

    bool passes(const Job &job, const Snapshot &snapshot) const
    {
        const JobSpec &spec = job.spec;
        const auto hasLicence = [&](const QString &name) { return countGres(job.requested.licences, name) > 0; };
        const Row<Partition> partition = m_showsHidden ? nullptr : snapshot.partitions.find(spec.partition);
        return (m_states.isEmpty() ? !isFinished(job.state) : m_states.contains(job.state)) &&
               allows(m_accounts, spec.account) && allows(m_partitions, spec.partition) && allows(m_qos, spec.qos) &&
               allows(m_reservations, spec.reservation) && allows(m_users, job.user.name) &&
               (m_names.isEmpty() || m_names.contains(spec.name, Qt::CaseInsensitive)) &&
               (m_licences.isEmpty() || std::ranges::any_of(m_licences, hasLicence)) &&
               (m_nodes.isEmpty() || sharesNode(job.nodeList, m_nodes)) && !(partition && partition->isHidden);
    }

    bool needsFinishedJobs() const { return std::ranges::any_of(m_states, isFinished); }
    bool needsPartitions() const { return !m_showsHidden; }

private:
    QList<JobState> m_states;
    QStringList m_accounts, m_partitions, m_qos, m_names, m_licences, m_reservations, m_users, m_nodes;
    bool m_showsHidden;
};

void printQueue(Session &session, const GivenOptions &options, const QList<JobRef> &refs)
{
    const bool listsSteps = options.has("steps");
    const QueueFilter filter(options, !refs.isEmpty());
    const auto fields = listsSteps ? queueStepFields() : queueJobFields();
    const Layout layout(session, namesOf(fields), options, standardQueueFormat(options));
    const SnapshotPtr snapshot = session.read({.tables = {.jobs = true,
                                                          .nodes = !filter.nodes().isEmpty(),
                                                          .partitions = filter.needsPartitions(),
                                                          .associations = options.has("users")},
                                               .onlyMyJobs = filter.users() == QStringList{User::current().name},
                                               .onlyJobs = numbersIn(refs),
                                               .needsFinishedJobs = filter.needsFinishedJobs() || !refs.isEmpty()});
    for (const QString &node : filter.nodes()) {
        if (!snapshot->nodes.find(node))
            stopWith("Invalid node name " + node);
    }
    for (const QString &user : filter.users()) {
        if (!isKnownUser(user, *snapshot))
            printError("squeue: error: Invalid user: " + user + u'\n');
    }
    if (refs.size() == 1 && snapshot->jobs.size() == 0 && filter.users().isEmpty())
        stopPlainly("slurm_load_jobs error: Invalid job id specified");

    const Rows<Job> jobs = selectJobs(snapshot->jobs.rows(), refs, options.has("array"));
    const SizeStyle sizes(!options.has("noconvert"));
    const Time now = wallClock();
    std::vector<QueueLine> lines;
    for (const Row<Job> &job : jobs) {
        if (!filter.passes(*job, *snapshot))
            continue;
        if (!listsSteps)
            lines.push_back({*job, nullptr, *snapshot, now, sizes});
        for (const Step &step : job->steps) {
            const auto namesIt = [&](const JobRef &ref) {
                return job->matches(ref) && (ref.step.isEmpty() || ref.step == step.id);
            };
            if (listsSteps && !step.end && (refs.isEmpty() || std::ranges::any_of(refs, namesIt)))
                lines.push_back({*job, &step, *snapshot, now, sizes});
        }
    }
    if ((options.has("long") || options.has("iterate")) && !options.has("noheader"))
        printLine(dateLine());
    printListing(layout, fields, lines, options, listsSteps ? "P,i" : options.has("start") ? "S" : "P,t,-p");
}

} // namespace

int runSqueue(Session &session, const QStringList &arguments)
{
    const ParsedArguments parsed = readCommandLine(
        session, arguments,
        {"",
         squeueOptions,
         {"M,clusters", "federation", "sibling", "json", "yaml", "v,verbose", "P,priority", "expand-patterns"}});
    const GivenOptions &options = parsed.options;
    QStringList operands = parsed.operands;
    QString ids = options.text("jobs") + u',' + options.text("steps");
    if (!operands.isEmpty() && (options.has("jobs") || options.has("steps")))
        ids += u',' + operands.takeFirst();
    if (!operands.isEmpty())
        stopWith("Unrecognized option: " + operands.first());
    const QList<JobRef> refs = parseJobRefs(ids, "Invalid job id: ");
    printRepeatedly(options, [&] { printQueue(session, options, refs); });
    return 0;
}

} // namespace jobdeck
