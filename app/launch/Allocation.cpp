#include "Allocation.h"

#include "app/wiring/OpenCluster.h"
#include "core/Folders.h"

#include <QDir>
#include <QTimer>

namespace jobdeck {

Allocation::Allocation(const Target &target, QString program)
    : m_target(target), m_program(std::move(program)), m_cluster(openCluster(target, Hosting::Windowless))
{
    connect(m_cluster.get(), &Cluster::updated, this, &Allocation::changed);
    connect(m_cluster.get(), &Cluster::problemChanged, this, &Allocation::changed);
}

QList<Job> Allocation::components() const
{
    QList<Job> jobs;
    for (const Row<Job> &job : m_cluster->snapshot()->jobs) {
        if (job->number == m_number || (job->het && job->het->leader == m_number))
            jobs << *job;
    }
    return jobs;
}

bool Allocation::isOver() const
{
    const QList<Job> jobs = components();
    return jobs.isEmpty() || isFinished(jobs.first().state) || jobs.first().state == JobState::Completing;
}

Result<> Allocation::waitUntil(const std::function<bool()> &condition, std::optional<Seconds> patience)
{
    QEventLoop loop;
    bool isOutOfPatience = false;
    connect(this, &Allocation::changed, &loop, &QEventLoop::quit);
    if (patience) {
        QTimer::singleShot(*patience, &loop, [&] {
            isOutOfPatience = true;
            loop.quit();
        });
    }
    while (!condition()) {
        if (m_cluster->problem() || isOutOfPatience)
            return m_cluster->problem().value_or(refusal("Requested nodes are busy"));
        loop.exec();
    }
    return {};
}

Result<> Allocation::join(JobNumber job)
{
    m_number = job;
    m_cluster->watch({.tables = {.jobs = true}, .onlyJobs = {job}, .configuration = true});
    return waitUntil([this] { return m_cluster->snapshot()->revision > 0; });
}

int Allocation::refuse(const Error &error, bool isImmediate) const
{
    const QString lead =
        m_program == "salloc" && !isImmediate ? "Job submit/allocate failed: " : "Unable to allocate resources: ";
    return complainAs(m_program, {(error.details + QStringList{lead + error.message}).join(u'\n')});
}

std::optional<int> Allocation::obtain(const LaunchLine &line)
{
    const auto say = [&](const QString &text) {
        if (!line.options.has("quiet"))
            sayAs(m_program, text.arg(toString(m_number)));
    };
    const auto submitted = ask(Allocate{line.components, line.options.has("test-only")});
    if (!submitted)
        return refuse(submitted.error(), false);
    if (const auto &trial = submitted->trial) {
        sayAs(m_program, QString("Job %1 to start at %2 using %3 processors on nodes %4 in partition %5")
                             .arg(toString(trial->number), formatTime(*trial->start),
                                  QString::number(trial->allocated.cpus), trial->nodeList, trial->spec.partition));
        return 0;
    }
    m_isOurs = true;
    if (const Result<> joined = join(submitted->job); !joined)
        return refuse(joined.error(), false);
    const auto isPast = [this](JobState state) { return isOver() || components().first().state != state; };
    const bool isSalloc = m_program == "salloc";
    if (!isPast(JobState::Pending)) {
        const bool isImmediate = line.options.has("immediate");
        const std::optional patience = Seconds(line.options.text("immediate").toInt());
        if (isSalloc && !isImmediate)
            say("Pending job allocation %1");
        if (!isImmediate)
            say("job %1 queued and waiting for resources");
        if (const Result<> waited =
                waitUntil([&] { return isPast(JobState::Pending); }, isImmediate ? patience : std::nullopt);
            !waited) {
            release({.code = 1});
            return refuse(waited.error(), true);
        }
        if (!isOver())
            say("job %1 has been allocated resources");
    }
    if (isSalloc && !isOver())
        say("Granted job allocation %1");
    if (isSalloc && !isPast(JobState::Configuring))
        sayAs(m_program, "Waiting for resource configuration");
    if (const Result<> waited = waitUntil([&] { return isPast(JobState::Configuring); }); !waited)
        return refuse(waited.error(), false);
    if (!isOver())
        return std::nullopt;
    say(isSalloc ? "Job allocation %1 has been revoked." : "Job allocation %1 has been revoked");
    return 1;
}

void Allocation::release(ExitStatus exit)
{
    // If this is lost, the host still sees this process go.
    if (m_isOurs)
        std::ignore = ask(EndAllocation{m_number, exit});
}

Environment Allocation::environment(const QByteArrayList &base) const
{
    Environment environment(base);
    environment.pinCluster(m_target.toString());
    if (m_target.kind == Target::Kind::Practice) // mpirun hands its own PATH to its ranks
        environment.putFirstOnPath(resourcePath("node-commands"));
    if (m_isOurs) {
        addAllocationVariables(environment, components(), info().name);
        environment.set("SLURM_SUBMIT_DIR", QDir::currentPath());
    }
    return environment;
}

} // namespace jobdeck
