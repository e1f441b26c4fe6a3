#pragma once

#include "scheduler/Scheduler.h"

namespace jobdeck::test {

// A scheduler on a made-up clock, driven in the words that users type. Its jobs are simulated.
class Scenario {
public:
    explicit Scenario(const QString &slurmConf);

    const State &state() const { return scheduler.state(); }
    // The job's id, or the refusal.
    QString submit(const QString &options, Seconds runTime = Seconds(1'000'000), const QString &user = "ann");
    // These give the refusal, if any.
    QString control(ControlJobs::Action action, const QString &job);
    QString update(const QString &job, const QString &settings);
    QString administer(Administer::Verb verb, Administer::Subject subject, const QString &name,
                       const QString &settings = {});
    void addUser(const QString &user, const QString &account);
    void pass(Seconds time);

    // Unfinished jobs as "1 R c1; 2 PD Resources".
    QString queue() const;
    const Job &job(const QString &id) const;
    QString nodeState(const QString &name) const;

    ClusterConfig config;
    Scheduler scheduler;
};

} // namespace jobdeck::test
