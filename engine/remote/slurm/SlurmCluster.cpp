#include "SlurmCluster.h"

#include "JobControl.h"
#include "LocalRunner.h"
#include "Sacct.h"
#include "Sbatch.h"
#include "Scontrol.h"
#include "Squeue.h"

#include <QVersionNumber>

namespace jobdeck {

using namespace slurm;

namespace {

// Together, fewer than ten calls a minute.
constexpr Seconds ownJobsInterval{10};
constexpr Seconds wholeQueueInterval{60};
constexpr Seconds nodesInterval{30};
constexpr Seconds partitionsInterval{120};
constexpr Seconds configurationInterval{3600};
constexpr int hiddenSlowdown = 6;
constexpr Seconds retryInterval{10};
// A job usually starts, or ends, within seconds of an action; these gaps, last first, catch that.
constexpr Seconds followUpGaps[] = {Seconds(4), Seconds(2), Seconds(1), Seconds(1)};

std::optional<Error> unreadableRows(const QStringList &rows)
{
    if (rows.isEmpty())
        return std::nullopt;
    return failure(SlurmCluster::tr("%n row(s) of Slurm's reply could not be read. The first begins: %1", nullptr,
                                    int(rows.size()))
                       .arg(rows.first()));
}

Command showCommand(const QString &entity)
{
    return {"scontrol", {"--all", "--details", "--oneliner", "show", entity}};
}

Command configurationCommand()
{
    return {"scontrol", {"show", "config"}};
}

} // namespace

SlurmCluster::SlurmCluster() : SlurmCluster(std::make_unique<LocalRunner>()) {}

SlurmCluster::SlurmCluster(std::unique_ptr<CommandRunner> runner)
    : m_runner(runner.release()),
      m_nodes(this, [this] { readTable(m_nodes, "node", parseNodes, &Snapshot::nodes, &Delta::nodes); }),
      m_partitions(this, [this] {
          readTable(m_partitions, "partition", parsePartitions, &Snapshot::partitions, &Delta::partitions);
      })
{
    m_runner->setParent(this);
    m_info = {.name = "slurm", .description = "Slurm", .user = m_runner->userName()};
    m_info.missing = {{Capability::Administer, tr("Use scontrol and sacctmgr to administer a real cluster.")},
                      {Capability::Mailbox, tr("A real cluster sends its own mail.")}};
}

void SlurmCluster::watch(const Interest &interest)
{
    const Interest before = std::exchange(m_interest, interest);
    const auto every = [&](bool isWanted, Seconds interval) -> std::optional<Poll::Interval> {
        return isWanted ? std::optional(interval * (interest.isHidden ? hiddenSlowdown : 1)) : std::nullopt;
    };
    // The largest replies are asked for first.
    m_nodes.setInterval(every(interest.tables.nodes, nodesInterval));
    m_jobs.setInterval(every(interest.tables.jobs, ownJobsInterval));
    m_partitions.setInterval(every(interest.tables.partitions, partitionsInterval));
    m_configuration.setInterval(configurationInterval);
    if ((before.onlyMyJobs && !interest.onlyMyJobs) || before.onlyJobs != interest.onlyJobs) {
        m_wholeQueueDue = {};
        m_jobs.hasten();
    }
    updateProblem();
    if (snapshot()->revision > 0)
        QTimer::singleShot(0, this, [this] { publish(Delta(), m_info); });
}

void SlurmCluster::refresh()
{
    m_wholeQueueDue = {};
    for (Poll *poll : {&m_jobs, &m_nodes, &m_partitions})
        poll->hasten();
}

void SlurmCluster::readConfiguration()
{
    m_runner->run(configurationCommand(), [this](const CommandOutput &output) {
        if (!output.succeeded())
            return finishRead(m_configuration, errorOf(output));
        takeConfiguration(output.out);
        publish(Delta(), m_info);
        finishRead(m_configuration, {});
    });
}

void SlurmCluster::takeConfiguration(const QByteArray &reply)
{
    m_info.configuration = parseConfiguration(reply);
    const auto setting = [&](QStringView key) { return valueOf(m_info.configuration, key); };
    m_info.name = setting(u"ClusterName");
    m_info.description = "Slurm " + setting(u"SLURM_VERSION");
    m_jobsArePrivate = setting(u"PrivateData").split(u',').contains("jobs");
    m_info.missing.removeIf([](const MissingCapability &m) { return m.capability == Capability::History; });
    if (!setting(u"AccountingStorageType").endsWith("slurmdbd"))
        m_info.missing << MissingCapability{Capability::History,
                                            tr("This cluster keeps no accounting records, so "
                                               "finished jobs are forgotten after a few minutes.")};
    m_logPaths.reset();
    if (QVersionNumber::fromString(setting(u"SLURM_VERSION")) < QVersionNumber(24, 5))
        m_logPaths.emplace(m_info.name);
    noteLogPaths();
}

void SlurmCluster::noteLogPaths()
{
    if (m_logPaths && !m_info.whyNot(Capability::History))
        m_logPaths->note(snapshot()->jobs, m_info.user);
}

void SlurmCluster::readJobs()
{
    const bool namesJobs = !m_interest.onlyJobs.isEmpty();
    const bool isEveryones = !m_interest.onlyMyJobs && (namesJobs || m_wholeQueueDue.hasExpired());
    QStringList filters;
    if (namesJobs)
        filters << jobsOption(m_interest.onlyJobs);
    if (!isEveryones)
        filters << "--me";
    else
        m_wholeQueueDue.setRemainingTime(wholeQueueInterval * (m_interest.isHidden ? hiddenSlowdown : 1));
    const QString separator = randomSeparator();
    m_runner->run(queueCommand(separator, filters), [this, separator, isEveryones](const CommandOutput &output) {
        if (!output.succeeded() && !output.err.contains("Invalid job id specified")) {
            m_wholeQueueDue = {};
            return finishRead(m_jobs, errorOf(output));
        }
        Parsed<Job> parsed = parseQueue(output.out, separator);
        const auto error = unreadableRows(parsed.unreadable);
        takeJobs(std::move(parsed), isEveryones);
        if (m_followUpsLeft > 0)
            m_jobs.hasten(followUpGaps[--m_followUpsLeft]);
        finishRead(m_jobs, error);
    });
}

void SlurmCluster::takeJobs(Parsed<Job> parsed, bool isEveryones)
{
    const Table<Job> known = snapshot()->jobs;
    const auto isMine = [this](const Row<Job> &job) { return job->user.name == m_info.user; };
    TableStatus status{isEveryones ? Coverage::All : Coverage::Mine, wallClock()};
    if (isEveryones && m_jobsArePrivate && std::ranges::all_of(parsed.rows, isMine))
        status.coverage = Coverage::Hidden;
    if (!isEveryones && !m_interest.onlyMyJobs && known.status().coverage != Coverage::None) {
        std::ranges::remove_copy_if(known, std::back_inserter(parsed.rows), isMine);
        status.coverage = known.status().coverage;
    }
    Delta delta;
    delta.jobs = known.changesTo(std::move(parsed.rows), status);
    const auto tookOrLeftNodes = [&](const Row<Job> &job) {
        const Row<Job> before = known.find(job->key());
        return isMine(job) && holdsNodes(job->state) != (before && holdsNodes(before->state));
    };
    if (known.status().coverage != Coverage::None && std::ranges::any_of(delta.jobs.changed, tookOrLeftNodes))
        m_nodes.hasten(ownJobsInterval);
    publish(delta, m_info);
    noteLogPaths();
}

template <class T>
void SlurmCluster::readTable(Poll &poll, const QString &entity, Parsed<T> (*parse)(const QByteArray &),
                             Table<T> PerTable<Table>::*table, Changes<T> Delta::*changes)
{
    m_runner->run(showCommand(entity), [=, this, &poll](const CommandOutput &output) {
        const bool isPrivate = output.err.contains("Access/permission denied");
        if (!output.succeeded() && !isPrivate)
            return finishRead(poll, errorOf(output));
        Parsed<T> parsed = parse(output.out);
        const TableStatus status{isPrivate ? Coverage::Hidden : Coverage::All, wallClock()};
        Delta delta;
        delta.*changes = ((*snapshot()).*table).changesTo(std::move(parsed.rows), status);
        publish(delta, m_info);
        finishRead(poll, unreadableRows(parsed.unreadable));
    });
}

void SlurmCluster::finishRead(Poll &poll, const std::optional<Error> &error)
{
    const bool hasRecovered = poll.error() && !error;
    poll.finish(error);
    if (error)
        poll.hasten(retryInterval * (m_interest.isHidden ? hiddenSlowdown : 1));
    for (Poll *other : {&m_jobs, &m_nodes, &m_partitions, &m_configuration}) {
        if (hasRecovered && other->error())
            other->hasten();
    }
    updateProblem();
}

void SlurmCluster::updateProblem()
{
    for (const Poll *poll : {&m_jobs, &m_nodes, &m_partitions, &m_configuration}) {
        if (poll->error())
            return setProblem(poll->error());
    }
    setProblem(std::nullopt);
}

void SlurmCluster::followUpAction(const QList<JobRef> &jobs)
{
    QSet<quint32> numbers;
    for (const JobRef &job : jobs)
        numbers << quint32(job.number);
    const auto isAnothersTarget = [&](const Row<Job> &job) {
        return job->user.name != m_info.user && numbers.contains(quint32(job->key().shownNumber));
    };
    if (std::ranges::any_of(snapshot()->jobs, isAnothersTarget))
        m_wholeQueueDue = {};
    m_followUpsLeft = std::size(followUpGaps);
    m_jobs.hasten();
}

void SlurmCluster::dispatch(Request request, ReplyHandler done)
{
    std::visit(
        [&]<class R>(const R &typed) {
            if constexpr (requires { this->answer(typed, done); })
                answer(typed, done);
            else if constexpr (requires { controlCommand(typed); })
                actOn(typed.jobs, controlCommand(typed), done);
            else if constexpr (std::is_same_v<R, ReadFile>)
                m_runner->readFile(typed, done);
            else
                replyLater(done, Error{Error::Kind::Unsupported, tr("Jobdeck cannot do that on a real cluster.")});
        },
        request);
}

void SlurmCluster::actOn(const QList<JobRef> &jobs, const Command &command, const ReplyHandler &done)
{
    if (jobs.isEmpty())
        return replyLater(done, Reply(JobFailures()));
    runOnJobs(*m_runner, command, jobs, [this, jobs, done](Result<Reply> reply) {
        followUpAction(jobs);
        done(std::move(reply));
    });
}

void SlurmCluster::answer(const SubmitScript &request, const ReplyHandler &done)
{
    m_runner->run(submitCommand(request), [this, done](const CommandOutput &output) {
        const auto submitted = parseSubmission(output);
        if (submitted || submitted.error().kind == Error::Kind::Unreachable)
            followUpAction({});
        done(submitted ? Result<Reply>(*submitted) : submitted.error());
    });
}

void SlurmCluster::whenConfigured(const ReplyHandler &done, const std::function<void()> &next)
{
    if (!m_info.configuration.isEmpty())
        return QTimer::singleShot(0, this, next);
    m_runner->run(configurationCommand(), [this, done, next](const CommandOutput &output) {
        if (!output.succeeded())
            return done(errorOf(output));
        takeConfiguration(output.out);
        next();
    });
}

void SlurmCluster::answer(const ReadHistory &request, const ReplyHandler &done)
{
    whenConfigured(done, [this, request, done] {
        if (const auto why = m_info.whyNot(Capability::History))
            return done(Error{Error::Kind::Unsupported, *why});
        const HistoryFormat format{randomSeparator(), !m_logPaths};
        m_runner->run(historyCommand(request, format), [this, format, done](const CommandOutput &output) {
            if (!output.succeeded())
                return done(errorOf(output));
            Parsed<Job> parsed = parseHistory(output.out, format);
            if (const auto error = unreadableRows(parsed.unreadable))
                return done(*error);
            if (m_logPaths)
                m_logPaths->fillIn(parsed.rows);
            done(Reply(History{std::move(parsed.rows)}));
        });
    });
}

void SlurmCluster::answer(const ReadScript &request, const ReplyHandler &done)
{
    const QString job = toString(request.job);
    m_runner->run({"scontrol", {"write", "batch_script", job, "-"}}, [this, job, done](const CommandOutput &live) {
        // It exits with 0 whatever happens.
        if (live.succeeded() && live.out.startsWith("#!"))
            return done(Reply(ScriptText{live.out}));
        if (!live.err.contains("Invalid job id"))
            return done(errorOf(live));
        m_runner->run({"sacct", {"--batch-script", "--jobs=" + job}}, [job, done](const CommandOutput &stored) {
            if (const auto script = parseStoredScript(stored.out))
                return done(Reply(ScriptText{*script}));
            done(refusal(tr("The cluster has not kept the script of job %1.").arg(job)));
        });
    });
}

} // namespace jobdeck
