#pragma once

#include "Execution.h"

#include <deque>

namespace jobdeck {

// An embedded cluster: the scheduler, its store and its processes. It takes requests, and settle() makes them real.
class Engine : public QObject {
    Q_OBJECT

public:
    // What a settle() has changed.
    struct News {
        Journal journal;
        qsizetype mailCount = 0; // at the end of the mailbox
    };

    static Result<std::unique_ptr<Engine>> open(Site site, const QString &folder);

    const State &state() const { return m_scheduler->state(); }
    const std::deque<Mail> &mailbox() const { return m_mailbox; }
    ClusterInfo info(bool withConfiguration) const;
    bool hasLoad() const { return !m_site.load.lanes.isEmpty(); }

    // The reply must be held back until the next settle() has succeeded. `peer` is the process that asks.
    Result<Reply> handle(const Request &request, pid_t peer);
    // Schedules and stores. After a failure the engine must be dropped.
    Result<News> settle();
    // Starts and stops processes. It follows settle() before any other call; replies can go out in between.
    void act(const News &news);
    std::optional<Time> nextWake() const { return m_scheduler->nextWake(); }
    bool isStopping() const { return m_isStopping; }

signals:
    void unsettled();

private:
    Engine(Site site, const QString &folder);

    void addOwnerAccount();
    void deliverMail(const Effect &effect, News &news);
    Result<Submitted> enqueue(const NewJob &job, bool testOnly);

    Result<Submitted> answer(const SubmitScript &request);
    Result<Submitted> answer(const Allocate &request);
    Result<JobFailures> answer(const ControlJobs &request) { return m_scheduler->control(request, User::current()); }
    Result<JobFailures> answer(const SignalJobs &request) { return m_scheduler->signal(request, User::current()); }
    Result<JobFailures> answer(const UpdateJobs &request) { return m_scheduler->update(request); }
    Result<Administered> answer(const Administer &request) { return m_scheduler->administer(request, User::current()); }
    Result<History> answer(const ReadHistory &request);
    Result<ScriptText> answer(const ReadScript &request);
    static Result<FilePart> answer(const ReadFile &request);
    Result<> answer(const StopCluster &request);
    Result<> answer(const EndAllocation &request);
    Result<StepGrant> answer(const StartStep &request);
    Result<> answer(const EndStep &request);

    Site m_site;
    Store m_store;
    std::optional<Scheduler> m_scheduler;
    std::unique_ptr<Execution> m_execution;
    std::deque<Mail> m_mailbox;
    pid_t m_peer = 0; // of the request being handled
    bool m_isStopping = false;
};

} // namespace jobdeck
