#include "Engine.h"

#include "ThisComputer.h"
#include "core/Folders.h"
#include "core/Tr.h"
#include "core/Version.h"
#include "script/Submission.h"

#include <QProcess>

namespace jobdeck {
namespace {

bool isAskedFor(const Job &job, const ReadHistory &request)
{
    const bool hasEndedBefore = isFinished(job.state) && request.from && job.end < request.from;
    return !hasEndedBefore && (!request.to || job.submit <= *request.to) &&
           (request.users.isEmpty() || request.users.contains(job.user.name));
}

} // namespace

Engine::Engine(Site site, const QString &folder) : m_site(std::move(site)), m_store(folder + "/cluster.sqlite") {}

Result<std::unique_ptr<Engine>> Engine::open(Site site, const QString &folder)
{
    const QString spool = folder + "/spool";
    if (!makePrivateFolder(spool))
        return failure(Tr::tr("Cannot create the private folder %1.").arg(spool));
    std::unique_ptr<Engine> engine(new Engine(std::move(site), folder));
    auto contents = engine->m_store.open(engine->m_site.config);
    if (!contents)
        return contents.error();
    if (contents->state.time == Time())
        contents->state.time = wallClock() - (engine->hasLoad() ? engine->m_site.load.warmUp : Minutes());
    engine->m_mailbox.assign(contents->mail.begin(), contents->mail.end());
    Scheduler &scheduler = engine->m_scheduler.emplace(engine->m_site.config, std::move(contents->state));
    engine->addOwnerAccount();
    engine->m_execution = std::make_unique<Execution>(engine->m_site, spool, scheduler, engine->m_store);
    connect(engine->m_execution.get(), &Execution::changed, engine.get(), &Engine::unsettled);
    engine->m_execution->adoptJobs(contents->hasRebooted);
    catchUpLoad(scheduler, engine->m_site.load, wallClock());
    return engine;
}

// On a preset the owner gets an account of their own, so that fair-share sets them against its simulated groups.
void Engine::addOwnerAccount()
{
    const User owner = User::current();
    if (state().accounting.find(owner.name, {}))
        return;
    const QString account = hasLoad() ? "practice" : "root";
    std::ignore = m_scheduler->administer({Administer::Verb::Create, Administer::Subject::Account, account}, owner);
    std::ignore =
        m_scheduler->administer({Administer::Verb::Create, Administer::Subject::User, owner.name, account}, owner);
}

ClusterInfo Engine::info(bool withConfiguration) const
{
    ClusterInfo info{.name = m_site.config.name, .description = m_site.description, .user = User::current().name};
    if (!m_site.mailProgram.isEmpty())
        info.missing << MissingCapability{Capability::Mailbox, Tr::tr("Mail goes to %1.").arg(m_site.mailProgram)};
    if (withConfiguration)
        info.configuration = m_site.config.settings + Settings{{"SLURM_VERSION", followedSlurmRelease}};
    return info;
}

Result<Reply> Engine::handle(const Request &request, pid_t peer)
{
    m_peer = peer;
    m_scheduler->advanceTo(wallClock());
    const auto answerOne = [this](const auto &one) -> Result<Reply> {
        auto result = this->answer(one);
        return result ? Result(Reply(std::move(*result))) : result.error();
    };
    return std::visit(answerOne, request);
}

Result<Engine::News> Engine::settle()
{
    m_scheduler->advanceTo(wallClock());
    if (!m_isStopping) {
        m_scheduler->schedule();
        topUpLoad(*m_scheduler, m_site.load);
    }
    News news{m_scheduler->takeJournal()};
    for (const Effect &effect : news.journal.effects) {
        if (effect.kind == Effect::Kind::Mail)
            deliverMail(effect, news);
    }
    if (const Result<> stored = m_store.commit(state(), news.journal); !stored)
        return stored.error();
    return news;
}

void Engine::act(const News &news)
{
    m_execution->carryOut(news.journal.effects);
}

void Engine::deliverMail(const Effect &effect, News &news)
{
    const JobEntry *entry = state().find(effect.job);
    const QString recipient =
        !entry || entry->job.spec.mailUser.isEmpty() ? User::current().name : entry->job.spec.mailUser;
    if (!m_site.mailProgram.isEmpty() && !recipient.startsWith(u'-')) {
        QProcess program;
        program.setProgram(m_site.mailProgram);
        program.setArguments({"-s", effect.subject, recipient});
        program.setStandardInputFile(QProcess::nullDevice());
        if (program.startDetached())
            return;
    }
    m_mailbox.push_back(
        {m_mailbox.empty() ? 1 : m_mailbox.back().serial + 1, state().now, recipient, effect.subject, effect.job});
    m_store.addMail(m_mailbox.back());
    if (std::ssize(m_mailbox) > mailboxSize)
        m_mailbox.pop_front();
    news.mailCount = std::min<qsizetype>(news.mailCount + 1, mailboxSize);
}

Result<Submitted> Engine::enqueue(const NewJob &job, bool testOnly)
{
    if (m_isStopping)
        return refusal(Tr::tr("The cluster is being stopped."));
    NewJob placed = job;
    for (JobSpec &spec : placed.components)
        spec.submitHost = shortHostName();
    if (testOnly) {
        const auto trial = m_scheduler->tryOut(placed);
        return trial ? Result(Submitted{.job = trial->number, .trial = *trial}) : trial.error();
    }
    const auto number = m_scheduler->submit(placed);
    return number ? Result(Submitted{*number}) : number.error();
}

Result<Submitted> Engine::answer(const SubmitScript &request)
{
    auto submission = readSubmission(request, state().now);
    if (!submission)
        return submission.error();
    auto submitted = enqueue({submission->components, User::current()}, submission->testOnly);
    if (!submitted)
        return submitted;
    submitted->notices = submission->notices;
    submission->environment << "SLURM_SUBMIT_DIR=" + request.workDir.toUtf8();
    if (!submission->testOnly)
        m_store.addScript(submitted->job, request.script, {request.arguments, submission->environment, request.umask});
    return submitted;
}

Result<Submitted> Engine::answer(const Allocate &request)
{
    auto submitted = enqueue({request.components, User::current(), false}, request.testOnly);
    if (submitted && !request.testOnly)
        m_execution->allocationGranted(submitted->job, m_peer);
    return submitted;
}

Result<History> Engine::answer(const ReadHistory &request)
{
    auto past = m_store.pastJobs(request);
    if (!past)
        return past.error();
    // What has just left the queue is not in the store's history until the next commit.
    Rows<Job> jobs = std::move(*past);
    const auto isNamed = [&](const Job &job) {
        return request.jobs.isEmpty() || request.jobs.contains(job.number) || request.jobs.contains(familyOf(job));
    };
    std::ranges::copy_if(state().journal.retired, std::back_inserter(jobs),
                         [&](const Row<Job> &job) { return isNamed(*job); });
    for (const auto &[number, entry] : state().jobs) {
        if (!isNamed(entry.job) || !isAskedFor(entry.job, request))
            continue;
        auto job = std::make_shared<Job>(entry.job);
        if (!job->simulatedRunTime)
            m_execution->addLiveUsage(*job);
        jobs.push_back(job);
    }
    std::erase_if(jobs, [&](const Row<Job> &job) { return !isAskedFor(*job, request); });
    Table<Job>::sortByKey(jobs);
    History history;
    for (Row<Job> &job : jobs) {
        const Job *earlier = history.jobs.empty() ? nullptr : history.jobs.back().get();
        if (earlier && earlier->number == job->number && (!request.earlierRuns || earlier->submit == job->submit))
            history.jobs.pop_back();
        history.jobs.push_back(std::move(job));
    }
    return history;
}

Result<ScriptText> Engine::answer(const ReadScript &request)
{
    if (const auto script = m_store.script(request.job))
        return ScriptText{*script};
    const JobEntry *entry = state().find(request.job);
    if (entry && entry->job.simulatedRunTime)
        return refusal(Tr::tr("This job is simulated, so it has no script."));
    return refusal("Invalid job id specified");
}

Result<FilePart> Engine::answer(const ReadFile & /*request*/)
{
    return Error{Error::Kind::Unsupported, Tr::tr("A host serves no files; its clients read them.")};
}

Result<> Engine::answer(const StopCluster & /*request*/)
{
    m_isStopping = true;
    ControlJobs cancel;
    for (const auto &[number, entry] : state().jobs) {
        if (!isFinished(entry.job.state) && !entry.job.simulatedRunTime)
            cancel.jobs << entry.job.ref();
    }
    m_scheduler->control(cancel, User::current());
    return {};
}

Result<> Engine::answer(const EndAllocation &request)
{
    m_execution->endAllocation(request);
    return {};
}

Result<StepGrant> Engine::answer(const StartStep &request)
{
    auto grant = m_scheduler->startStep(request);
    if (grant && grant->step)
        m_execution->stepGranted(request.job, grant->step->id, m_peer);
    return grant;
}

Result<> Engine::answer(const EndStep &request)
{
    m_execution->endStep(request);
    return {};
}

} // namespace jobdeck
