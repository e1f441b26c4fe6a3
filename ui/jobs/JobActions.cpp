#include "JobActions.h"

#include "JobsPane.h"
#include "ui/common/Banner.h"

namespace jobdeck {
namespace {

struct JobCommand {
    ActionSpec spec;
    ControlJobs::Action action;
    bool (*appliesTo)(const Job &job);
    QString whenNoneApplies;
    QString (*whenDone)(int count);
    QString whenRefused;
};

QList<JobCommand> jobCommands()
{
    return {
        {{"job.hold", JobsPane::tr("&Hold"), QKeySequence("Ctrl+H"), Icon::Hold},
         ControlJobs::Action::Hold,
         [](const Job &job) { return isWaiting(job.state) && !job.isHeld(); },
         JobsPane::tr("Select a waiting job to keep it from starting."),
         [](int count) { return JobsPane::tr("Held %Ln job(s).", nullptr, count); },
         JobsPane::tr("Could not hold")},
        {{"job.release", JobsPane::tr("&Release"), QKeySequence("Ctrl+R"), Icon::Release},
         ControlJobs::Action::Release,
         [](const Job &job) { return job.isHeld(); },
         JobsPane::tr("Select a held job to let it start."),
         [](int count) { return JobsPane::tr("Released %Ln job(s).", nullptr, count); },
         JobsPane::tr("Could not release")},
        {{"job.cancel", JobsPane::tr("&Cancel…"), QKeySequence::Delete, Icon::Cancel},
         ControlJobs::Action::Cancel,
         [](const Job &job) { return !isFinished(job.state); },
         JobsPane::tr("Select a waiting or running job to cancel it."),
         [](int count) { return JobsPane::tr("Cancelled %Ln job(s).", nullptr, count); },
         JobsPane::tr("Could not cancel")},
    };
}

int tasksIn(const Rows<Job> &jobs)
{
    qint64 count = 0;
    for (const Row<Job> &job : jobs)
        count += job->jobCount();
    return int(count);
}

bool confirmCancel(QWidget *parent, const Rows<Job> &jobs, const ClusterInfo &info)
{
    constexpr size_t mostListed = 8;
    QStringList lines;
    for (const Row<Job> &job : std::span(jobs).first(std::min(jobs.size(), mostListed))) {
        const QString line = job->id().left(40) + "  " + job->spec.name.simplified().left(60);
        lines << (job->user.name == info.user ? line : JobsPane::tr("%1  (belongs to %2)").arg(line, job->user.name));
    }
    if (jobs.size() > mostListed)
        lines << JobsPane::tr("and %Ln more row(s)", nullptr, int(jobs.size() - mostListed));
    if (std::ranges::any_of(jobs, [](const Row<Job> &job) { return holdsNodes(job->state); }))
        lines << QString() << JobsPane::tr("A running job is stopped, and loses any work that it has not saved.");
    const int count = tasksIn(jobs);
    return ask(parent, JobsPane::tr("Cancel %Ln job(s) on %1?", nullptr, count).arg(info.name), lines.join(u'\n'),
               {JobsPane::tr("&Cancel %Ln Job(s)", nullptr, count), JobsPane::tr("&Keep")}) == 0;
}

// The jobs are fixed before any question is asked, since rows move on while it is open.
void carryOut(const JobCommand &command, Cluster &cluster, JobsPane &pane, Banner &banner)
{
    Rows<Job> jobs = pane.selectedJobs();
    std::erase_if(jobs, [&](const Row<Job> &job) { return !command.appliesTo(*job); });
    const ClusterInfo info = cluster.snapshot()->info;
    if (jobs.empty() || (command.action == ControlJobs::Action::Cancel && !confirmCancel(&pane, jobs, info)))
        return;
    ControlJobs request{command.action};
    for (const Row<Job> &job : jobs)
        request.jobs << job->ref();
    banner.hide();
    cluster.send(request, &pane, [command, &pane, &banner, count = tasksIn(jobs)](const Result<JobFailures> &reply) {
        if (!reply)
            return banner.say(Tone::Bad, command.whenRefused, reply.error().text());
        QStringList lines;
        for (const JobFailure &failure : reply->failures)
            lines << JobsPane::tr("Job %1: %2").arg(failure.job.toString(), failure.message);
        if (lines.isEmpty())
            emit pane.reported(command.whenDone(count));
        else
            banner.say(Tone::Bad, command.whenRefused, lines.join(u'\n'));
    });
}

} // namespace

void addJobActions(ActionRegistry &actions, Cluster &cluster, JobsPane &pane, Banner &banner)
{
    for (const JobCommand &command : jobCommands()) {
        ActionSpec spec = command.spec;
        spec.startsGroup = command.action == ControlJobs::Action::Hold;
        spec.run = [command, &cluster, &pane, &banner] { carryOut(command, cluster, pane, banner); };
        spec.whyNot = [command, &cluster, &pane]() -> WhyNot {
            if (auto missing = cluster.snapshot()->info.whyNot(Capability::ControlJobs))
                return missing;
            const auto applies = [&](const Row<Job> &job) { return command.appliesTo(*job); };
            if (pane.isVisible() && std::ranges::any_of(pane.selectedJobs(), applies))
                return std::nullopt;
            return command.whenNoneApplies;
        };
        actions.add(spec);
    }
}

} // namespace jobdeck
