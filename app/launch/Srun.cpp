#include "Launch.h"
#include "StepRun.h"
#include "core/Tr.h"

#include <QFileInfo>

namespace jobdeck {
namespace {

constexpr Option srunOptions[] = {
    {"cpu-bind", 0, Argument::Required, "CPU_BIND_REQ"},
    {"cpu_bind", 0, Argument::Required, nullptr, "cpu-bind"},
    {"disable-status", 'X', Argument::None, "DISABLE_STATUS"},
    {"error", 'e', Argument::Required},
    {"exact", 0, Argument::None, "EXACT"},
    {"export", 0, Argument::Required, "EXPORT_ENV"},
    {"het-group", 0, Argument::Required},
    {"immediate", 'I', Argument::Optional, "IMMEDIATE"},
    {"input", 'i', Argument::Required},
    {"jobid", 0, Argument::Required, "JOB_ID"},
    {"kill-on-bad-exit", 'K', Argument::Optional, "KILL_BAD_EXIT"},
    {"label", 'l', Argument::None, "LABELIO"},
    {"mpi", 0, Argument::Required, "MPI_TYPE"},
    {"open-mode", 0, Argument::Required, "OPEN_MODE"},
    {"output", 'o', Argument::Required},
    {"overlap", 0, Argument::None, "OVERLAP"},
    {"pty", 0, Argument::Optional},
    {"quit-on-interrupt"},
    {"test-only"},
    {"unbuffered", 'u', Argument::None, "UNBUFFEREDIO"},
    {"wait", 'W', Argument::Required, "WAIT"},
    {"x11", 0, Argument::Optional},
};

// What srun takes over from the job that it runs in.
constexpr Option inheritedSize[] = {
    {"ntasks", 0, Argument::Required, "NTASKS"},
    {"cpus-per-task", 0, Argument::Required, "CPUS_PER_TASK"},
    {"ntasks-per-node", 0, Argument::Required, "NTASKS_PER_NODE"},
    {"gpus-per-task", 0, Argument::Required, "GPUS_PER_TASK"},
    {"distribution", 0, Argument::Required, "DISTRIBUTION"},
    {"overcommit", 0, Argument::None, "OVERCOMMIT"},
};

GivenOptions inheritedBySrun(const QStringList &arguments)
{
    const QByteArrayList environment = SubmitScript::fromHere({}).environment;
    const std::vector<Option> table = allocationSyntax(srunOptions);
    if (!variableIn(environment, "SLURM_JOB_ID"))
        return optionsFromEnvironment(table, "SLURM_", environment);
    const GivenOptions typed = parseArguments(arguments, table, Operands::EndOptions).options;
    GivenOptions options = optionsFromEnvironment(srunOptions, "SLURM_", environment);
    const QByteArray suffix = typed.has("het-group") ? "_HET_GROUP_" + typed.text("het-group").toUtf8() : QByteArray();
    for (const Option &option : inheritedSize) {
        if (const auto value = variableIn(environment, "SLURM_" + QByteArray(option.variable) + suffix))
            options << GivenOption{
                option.name, option.argument == Argument::None ? std::nullopt : std::optional(QString(*value)), true};
    }
    options += optionsFromEnvironment(inheritedSize, "SRUN_", environment);
    if (typed.has("ntasks-per-node"))
        options.removeIf([](const GivenOption &given) { return given.name == "ntasks"; });
    if (typed.has("ntasks"))
        options.removeIf([](const GivenOption &given) { return given.name == "ntasks-per-node"; });
    return options;
}

std::optional<Complaint> checkSrunLine(const LaunchLine &line)
{
    if (line.components.size() > 1 || line.command.contains(":"))
        return notImplemented(Tr::tr("One step over several components (:)"));
    if (const QString mpi = line.options.text("mpi"); !mpi.isEmpty() && mpi != "none" && mpi != "pmi2")
        return notImplemented("--mpi=" + mpi);
    if (line.command.isEmpty())
        return Complaint{"No command given to execute.", Complaint::Tone::Fatal};
    const auto binding = checkCpuBinding(line.options.text("cpu-bind"));
    return binding ? binding : checkX11(line);
}

// Waits while the job's other steps hold what this one needs.
Result<Step> obtainStep(Allocation &allocation, const Job &job, const LaunchLine &line)
{
    StartStep request{job.number, line.components.first(), line.options.has("overlap"),
                      line.options.has("exact") || line.options.has("exclusive")};
    if (allocation.isOurs()) { // the job was made for this step, so the step is all of it
        const JobSize asked = request.spec.size;
        request.spec.size = {.minNodes = job.shares.size(),
                             .tasks = 0,
                             .cpusPerTask = asked.cpusPerTask,
                             .overcommit = asked.overcommit};
        request.spec.requiredNodes = request.spec.excludedNodes = QString();
        request.exact = false;
        for (const NodeShare &share : job.shares)
            *request.spec.size.tasks += share.tasks;
    }
    const auto situation = [&] {
        const Job now = allocation.components().value(job.het ? job.het->offset : 0);
        return std::pair(now.state,
                         std::ranges::count(now.steps, true, [](const Step &step) { return step.end.has_value(); }));
    };
    for (bool hasWaited = false;; hasWaited = true) {
        const auto before = situation();
        const auto grant = allocation.ask(request);
        if (!grant)
            return grant.error();
        const bool isTold = !line.options.has("quiet");
        if (grant->step && hasWaited && isTold)
            sayAs("srun", QString("Step created for StepId=%1.%2").arg(toString(job.number), grant->step->id));
        if (grant->step)
            return *grant->step;
        if (line.options.has("immediate"))
            return refusal("Requested nodes are busy");
        if (!hasWaited && isTold)
            sayAs("srun", QString("Job %1 step creation temporarily disabled, retrying (Requested nodes are busy)")
                              .arg(toString(job.number)));
        if (const Result<> waited = allocation.waitUntil([&] { return situation() != before; }); !waited)
            return waited.error();
    }
}

// Gives an exit code if there is no job to run in.
std::optional<int> enterJob(Allocation &allocation, const LaunchLine &line)
{
    if (!line.options.has("jobid"))
        return allocation.obtain(line);
    const QString id = line.options.text("jobid");
    const Result<> joined = allocation.join(JobNumber(id.toUInt()));
    if (!joined)
        return complainAs("srun", {joined.error().message});
    if (allocation.components().isEmpty() || allocation.isOver()) {
        complainAs("srun", {allocation.components().isEmpty()
                                ? "Unable to confirm allocation for job " + id + ": Invalid job id specified"
                                : "Slurm job " + id + " has expired"});
        sayAs("srun", "Check SLURM_JOB_ID environment variable. Expired or invalid job " + id);
        return 1;
    }
    if (line.options.text("het-group").toUInt() >= allocation.components().size())
        return complainAs("srun", {"Attempt to run a job step with het group value of " +
                                   line.options.text("het-group") + ", but the job allocation has no such group"});
    return std::nullopt;
}

} // namespace

int runSrun(const Target &target, const QStringList &arguments)
{
    auto read = readLaunchLine(
        {"srun", srunOptions, Tr::tr("Usage: srun [OPTION...] COMMAND [ARGUMENT...]"), inheritedBySrun(arguments)},
        arguments);
    if (const int *exitCode = std::get_if<int>(&read))
        return *exitCode;
    auto &line = std::get<LaunchLine>(read);
    if (line.options.text("mpi") == "list") {
        writeAll(1, "MPI plugin types are...\n\tnone\n\tpmi2\n");
        return 0;
    }
    if (const auto complaint = checkSrunLine(line))
        return complainAs("srun", *complaint);
    JobSpec &spec = line.components.first();
    spec.command = line.command.first();
    spec.name = spec.name.isEmpty() ? QFileInfo(spec.command).fileName() : spec.name;

    // The host may signal the step from the moment that it grants it.
    sigset_t commands;
    sigemptyset(&commands);
    sigaddset(&commands, supervision::commandSignal());
    sigprocmask(SIG_BLOCK, &commands, nullptr);

    Allocation allocation(target, "srun");
    if (const auto exitCode = enterJob(allocation, line))
        return *exitCode;
    const Job job = allocation.components().value(line.options.text("het-group").toInt());
    if (spec.size.minNodes > job.shares.size() && !job.shares.isEmpty())
        return complainAs(
            "srun", {QString("Only allocated %1 nodes asked for %2").arg(job.shares.size()).arg(*spec.size.minNodes)});
    const auto step = obtainStep(allocation, job, line);
    if (!step) {
        allocation.release({.code = 1});
        return complainAs("srun",
                          {"Unable to create step for job " + toString(job.number) + ": " + step.error().message});
    }
    const auto [end, exitCode] = StepRun(allocation, job, *step, line).run();
    std::ignore = allocation.ask(end);
    allocation.release(end.exit);
    return exitCode;
}

} // namespace jobdeck
