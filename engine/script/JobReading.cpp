#include "JobReading.h"

#include "core/HostList.h"

namespace jobdeck {
namespace {

using OptionNames = std::initializer_list<const char *>;

struct Clash {
    const char *one;
    const char *other;
    const char *message;
};

constexpr const char *memoryClash = "--mem, --mem-per-cpu, and --mem-per-gpu are mutually exclusive.";
constexpr const char *cpuClash = "--cpus-per-task, --tres-per-task=cpu:#, and --cpus-per-gpu are mutually exclusive";

constexpr Clash clashes[] = {
    {"mem", "mem-per-cpu", memoryClash},
    {"mem", "mem-per-gpu", memoryClash},
    {"mem-per-cpu", "mem-per-gpu", memoryClash},
    {"cpus-per-task", "cpus-per-gpu", cpuClash},
    {"exclusive", "oversubscribe", "--exclusive and --oversubscribe options are mutually exclusive"},
    {"core-spec", "thread-spec", "-S/--core-spec and --thred-spec options are mutually exclusive"},
    {"gpus-per-task", "ntasks-per-gpu",
     "--gpus-per-task is mutually exclusive with --ntasks-per-gpu and SLURM_NTASKS_PER_GPU"},
    {"gpus-per-socket", "ntasks-per-gpu",
     "--gpus-per-socket is mutually exclusive with --ntasks-per-gpu and SLURM_NTASKS_PER_GPU"},
    {"ntasks-per-node", "ntasks-per-gpu",
     "--ntasks-per-node is mutually exclusive with --ntasks-per-gpu and SLURM_NTASKS_PER_GPU"},
};

std::optional<int> lastLineOf(const GivenOptions &options, OptionNames names)
{
    std::optional<int> line;
    for (const char *name : names) {
        if (const GivenOption *given = options.find(name))
            line = std::max(line, given->line);
    }
    return line;
}

void dropOption(GivenOptions &options, const QString &name)
{
    options.removeIf([name](const GivenOption &given) { return given.name == name; });
}

// Of two options that exclude each other, one that was typed beats one from the environment.
QList<Complaint> settleClashes(GivenOptions &options)
{
    QList<Complaint> problems;
    for (const Clash &clash : clashes) {
        const GivenOption *one = options.find(clash.one);
        const GivenOption *other = options.find(clash.other);
        if (!one || !other)
            continue;
        if (one->isFromEnvironment != other->isFromEnvironment)
            dropOption(options, one->isFromEnvironment ? clash.one : clash.other);
        else
            problems << Complaint{clash.message, Complaint::Tone::Fatal, 1, std::max(one->line, other->line)};
    }
    if (options.has("threads-per-core") || options.has("ntasks-per-core") || options.has("extra-node-info"))
        dropOption(options, "hint");
    return problems;
}

void settleCpusPerTask(JobDraft &draft, const GivenOptions &options, QList<Complaint> &problems)
{
    JobSize &size = draft.spec.size;
    if (!draft.tresCpusPerTask)
        return;
    const auto line = lastLineOf(options, {"tres-per-task"});
    if (size.cpusPerGpu)
        problems << Complaint{cpuClash, Complaint::Tone::Fatal, 1, line};
    else if (!size.cpusPerTask)
        size.cpusPerTask = draft.tresCpusPerTask;
    else if (!options.find("tres-per-task")->isFromEnvironment)
        problems << Complaint{"You can not have --tres-per-task=cpu= and --cpus-per-task please use one or the other",
                              Complaint::Tone::Fatal, 1, line};
}

void settleGres(JobDraft &draft, const GivenOptions &options, QList<Complaint> &problems)
{
    JobSize &size = draft.spec.size;
    size.gresPerNode = draft.gpusPerNode;
    for (const Gres &gres : std::as_const(draft.gres)) {
        size.gresPerNode.removeIf(
            [&](const Gres &other) { return other.name == gres.name && other.type == gres.type; });
        size.gresPerNode << gres;
    }
    for (GresList *list : {&size.gresPerNode, &size.gresPerJob, &size.gresPerTask, &size.gresPerSocket})
        list->removeIf([](const Gres &gres) { return gres.count == 0; });

    const auto refuse = [&](const char *option, const QString &why) {
        problems << Complaint{.message = why + "\nInvalid generic resource (gres) specification",
                              .line = lastLineOf(options, {option})};
    };
    const bool hasGpus =
        countGres(size.gresPerNode + size.gresPerJob + size.gresPerTask + size.gresPerSocket, u"gpu") > 0 ||
        size.tasksPerGpu;
    if (!size.gresPerSocket.isEmpty() && !size.socketsPerNode)
        refuse("gpus-per-socket", "--gpus-per-socket option requires --sockets-per-node specification");
    if (!size.gresPerTask.isEmpty() && !size.tasks && !size.tasksPerNode && size.gresPerJob.isEmpty())
        refuse("gpus-per-task", "Failed to validate job spec. --gpus-per-task or --tres-per-task used without either "
                                "--gpus or -n/--ntasks is not allowed.");
    if (size.cpusPerGpu && !hasGpus)
        refuse("cpus-per-gpu",
               QString("Requested cpus_per_tres=gres/gpu:%1 but did not request any GPU.").arg(*size.cpusPerGpu));
    if (size.memory && size.memory->per == MemoryRequest::Per::Gpu && !hasGpus)
        refuse(
            "mem-per-gpu",
            QString("Requested mem_per_tres=gres/gpu:%1 but did not request any GPU.").arg(size.memory->amount.count));
}

void settleNodeCount(JobDraft &draft, const GivenOptions &options)
{
    JobSize &size = draft.spec.size;
    const qsizetype named = expandHostList(draft.spec.requiredNodes).value_or(QStringList()).size();
    const qsizetype nodes = size.minNodes ? *size.minNodes : named;
    if (!size.tasks || *size.tasks >= nodes)
        return;
    draft.notices << Complaint{
        QString("can't run %1 processes on %2 nodes, setting nnodes to %1").arg(*size.tasks).arg(nodes),
        Complaint::Tone::Warning, 1, lastLineOf(options, {"nodes", "ntasks"})};
    size.minNodes = size.maxNodes = size.tasks;
}

} // namespace

JobReading readJob(const GivenOptions &options, Time now)
{
    GivenOptions inForce = options;
    const QList<Complaint> clashing = settleClashes(inForce);
    JobDraft draft{.now = now};
    QList<Complaint> problems;
    for (const GivenOption &given : std::as_const(inForce)) {
        const JobOption *option = findJobOption(given.name);
        if (!option)
            continue;
        if (auto problem = option->set ? option->set(draft, given) : notImplemented("--" + given.name)) {
            problem->line = given.line;
            problems << *problem;
        }
    }
    problems << clashing;
    settleCpusPerTask(draft, inForce, problems);
    settleGres(draft, inForce, problems);
    settleNodeCount(draft, inForce);
    if (draft.spec.begin && draft.spec.deadline && draft.spec.begin > draft.spec.deadline)
        problems << Complaint{.message = "Incompatible begin and deadline time specification",
                              .line = lastLineOf(inForce, {"begin", "deadline"})};
    return {draft.spec, problems, draft.notices};
}

GivenOptions carriedOn(const GivenOptions &options)
{
    GivenOptions carried = options;
    carried.removeIf([](const GivenOption &given) {
        const JobOption *option = findJobOption(given.name);
        return option && !(option->traits & JobOption::CarriesOn);
    });
    return carried;
}

QList<ParsedArguments> parseComponents(const QStringList &words, std::span<const Option> table)
{
    QList<ParsedArguments> components{parseArguments(words, table, Operands::EndOptions)};
    while (components.last().operands.value(0) == u":") {
        const QStringList rest = std::exchange(components.last().operands, {}).mid(1);
        components << parseArguments(rest, table, Operands::EndOptions);
    }
    return components;
}

QByteArrayList exportedEnvironment(const QByteArrayList &environment, const QString &choice)
{
    if (choice.isEmpty() || choice.compare(u"ALL", Qt::CaseInsensitive) == 0)
        return environment;
    // Slurm starts from a fresh login's variables. These stand in for them, and let the job find its cluster.
    QByteArrayList names{"HOME", "USER", "LOGNAME", "SHELL", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"};
    QByteArrayList assignments{"SLURM_EXPORT_ENV=" + choice.toUtf8()};
    bool keepsAll = false;
    for (const QByteArray &item : choice.toUtf8().split(',')) {
        if (item.contains('='))
            assignments << item;
        else if (item.compare("ALL", Qt::CaseInsensitive) == 0)
            keepsAll = true;
        else
            names << item;
    }
    QByteArrayList exported;
    for (const QByteArray &entry : environment) {
        const QByteArray name = entry.left(entry.indexOf('='));
        if ((keepsAll || name.startsWith("SLURM_") || names.contains(name)) && !variableIn(assignments, name))
            exported << entry;
    }
    exported << assignments;
    if (!variableIn(exported, "PATH"))
        exported << "PATH=/usr/local/bin:/usr/bin:/bin";
    return exported;
}

} // namespace jobdeck
