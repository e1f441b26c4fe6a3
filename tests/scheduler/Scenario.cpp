#include "Scenario.h"

#include "controller/SlurmConf.h"
#include "script/Submission.h"

namespace jobdeck::test {
namespace {

ClusterConfig parsedConfig(const QString &text)
{
    const auto config = configFrom(*parseConfText(text, "slurm.conf"));
    if (!config)
        qFatal("%s", qPrintable(config.error().message));
    return *config;
}

Settings parsedSettings(const QString &text)
{
    return parseConfText(text, {})->value(0).settings;
}

QString firstFailure(const JobFailures &result)
{
    return result.failures.value(0).message;
}

} // namespace

Scenario::Scenario(const QString &slurmConf)
    : config(parsedConfig(slurmConf)), scheduler(config, {.time = Time(Seconds(1'800'000'000))})
{
    addUser("ann", "root");
}

QString Scenario::submit(const QString &options, Seconds runTime, const QString &user)
{
    const SubmitScript request{
        .script = "#!/bin/sh\ntrue\n", .options = options.split(u' ', Qt::SkipEmptyParts), .workDir = "/"};
    const auto submission = readSubmission(request, state().now);
    if (!submission)
        return submission.error().message;
    const auto number = scheduler.submit({submission->components, {user, 1000}, true, runTime});
    scheduler.schedule();
    return number ? toString(*number) : number.error().text();
}

QString Scenario::control(ControlJobs::Action action, const QString &job)
{
    const JobFailures result = scheduler.control({action, {*JobRef::parse(job)}}, {"ann", 1000});
    scheduler.schedule();
    return firstFailure(result);
}

QString Scenario::update(const QString &job, const QString &settings)
{
    const JobFailures result = scheduler.update({{*JobRef::parse(job)}, parsedSettings(settings)});
    scheduler.schedule();
    return firstFailure(result);
}

QString Scenario::administer(Administer::Verb verb, Administer::Subject subject, const QString &name,
                             const QString &settings)
{
    const auto result = scheduler.administer({verb, subject, name, {}, parsedSettings(settings)}, {"ann", 1000});
    scheduler.schedule();
    return result ? QString() : result.error().message;
}

void Scenario::addUser(const QString &user, const QString &account)
{
    administer(Administer::Verb::Create, Administer::Subject::Account, account);
    administer(Administer::Verb::Create, Administer::Subject::User, user, "DefaultAccount=" + account);
}

void Scenario::pass(Seconds time)
{
    const Time until = state().now + time;
    do {
        scheduler.advanceTo(std::min(scheduler.nextWake().value_or(until), until));
        scheduler.schedule();
    } while (state().now < until);
}

QString Scenario::queue() const
{
    std::map<JobKey, QString> lines;
    for (const auto &[number, entry] : state().jobs) {
        const Job &job = entry.job;
        if (!isFinished(job.state))
            lines[job.key()] =
                job.id() + u' ' + stateCode(job.state) + u' ' + (isWaiting(job.state) ? job.reason : job.nodeList);
    }
    QStringList ordered;
    for (const auto &[key, line] : lines)
        ordered << line;
    return ordered.join("; ");
}

const Job &Scenario::job(const QString &id) const
{
    return state().find(state().resolve(*JobRef::parse(id)).at(0))->job;
}

QString Scenario::nodeState(const QString &name) const
{
    return state().machines[state().machineByName[name]].node.status.code();
}

} // namespace jobdeck::test
