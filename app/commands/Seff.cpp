#include "CommandLine.h"
#include "Commands.h"
#include "JobText.h"

namespace jobdeck {
namespace {

QString seffSize(double mebibytes)
{
    const char *unit = "MGTP";
    for (; unit[1] && mebibytes >= 1024; ++unit)
        mebibytes /= 1024;
    return fixedPoint(mebibytes, 2) + u' ' + QLatin1Char(*unit) + u'B';
}

QString percentOf(double part, double whole)
{
    return fixedPoint(whole > 0 ? 100 * part / whole : 0, 2) + "% of ";
}

void printEfficiency(const Job &job)
{
    const Tres &held = job.allocated;
    const Usage usage = totalUsage(job);
    const Seconds cpuTime = std::chrono::round<Seconds>(usage.userTime + usage.systemTime);
    const Seconds wallTime = job.runTime(wallClock());
    // Only the largest task's peak is known, so every task is taken to have reached it.
    double peak = 0;
    for (const Step &step : job.steps)
        peak = std::max(peak, double(step.usage.peakKibibytes) * step.tasks / 1024);
    const bool isPerCpu = job.spec.size.memory && job.spec.size.memory->per == MemoryRequest::Per::Cpu;
    const auto memory = double(held.memory.count);
    printLine("CPU Utilized: " + formatPaddedDuration(cpuTime));
    printLine("CPU Efficiency: " + percentOf(double(cpuTime.count()), double(wallTime.count() * held.cpus)) +
              formatPaddedDuration(wallTime * held.cpus) + " core-walltime");
    printLine("Job Wall-clock time: " + formatPaddedDuration(wallTime));
    printLine("Memory Utilized: " + seffSize(peak));
    printLine("Memory Efficiency: " + percentOf(peak, memory) + seffSize(memory) + " (" +
              seffSize(memory / double(isPerCpu ? held.cpus : held.nodes)) + (isPerCpu ? "/core)" : "/node)"));
    if (!isFinished(job.state))
        printLine("WARNING: Efficiency statistics may be misleading for RUNNING jobs.");
}

} // namespace

int runSeff(Session &session, const QStringList &arguments)
{
    static constexpr Option options[] = {{"help", 'h'}};
    const QStringList operands =
        readCommandLine(session, arguments, {"JOB", options, {"d,debug", "v,verbose"}}).operands;
    const auto ref = JobRef::parse(operands.value(0));
    if (operands.size() != 1 || !ref)
        stopPlainly("Usage: seff [Options] <Jobid>");
    const Rows<Job> jobs = selectJobs(session.ask(ReadHistory{.jobs = {ref->number}}).jobs, {*ref}, false);
    if (jobs.empty())
        stopWith("Job not found.", Complaint::Tone::Plain, 2);
    const auto exact = std::ranges::find(jobs, ref->number, [](const Row<Job> &job) { return job->number; });
    const Job &job = exact == jobs.end() ? *jobs.front() : **exact;
    const Tres &resources = job.resources();

    printLine("Job ID: " + toString(job.number));
    if (job.array)
        printLine("Array Job ID: " + job.id());
    printLine("Cluster: " + session.read({})->info.name);
    printLine("User/Group: " + job.user.name + u'/' + job.user.group);
    printLine("State: " + stateName(job.state) +
              (isFinished(job.state) ? QString(" (exit code %1)").arg(job.exit.code) : ""));
    if (resources.cpus == 1)
        printLine("Cores: 1");
    else
        printLine(QString("Nodes: %1\nCores per node: %2")
                      .arg(resources.nodes)
                      .arg(resources.cpus / std::max<qint64>(resources.nodes, 1)));
    if (job.allocated.cpus > 0)
        printEfficiency(job);
    else
        printLine("Efficiency not available for jobs in the " + stateName(job.state) + " state.");
    return 0;
}

} // namespace jobdeck
