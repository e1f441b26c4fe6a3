#include "Dispatch.h"

#include "Cell.h"
#include "CommandLine.h"
#include "Commands.h"
#include "app/launch/Launch.h"
#include "app/wiring/OpenCluster.h"
#include "controller/JobEnvironment.h"
#include "core/Folders.h"
#include "core/Tr.h"
#include "core/Version.h"
#include "remote/SlurmPrograms.h"

#include <QFileInfo>

#include <unistd.h>

#include <cstring>

namespace jobdeck {
namespace {

// The first word is the name that the program sees as its own.
[[noreturn]] void becomeProgram(const QString &path, QByteArrayList arguments,
                                QByteArrayList environment = processEnvironment())
{
    const auto pointersTo = [](QByteArrayList &list) {
        std::vector<char *> pointers;
        for (QByteArray &item : list)
            pointers.push_back(item.data());
        pointers.push_back(nullptr);
        return pointers;
    };
    std::fflush(stdout);
    execvpe(path.toUtf8().constData(), pointersTo(arguments).data(), pointersTo(environment).data());
    stopWith(Tr::tr("Cannot run %1: %2").arg(path, QString::fromUtf8(std::strerror(errno))), Complaint::Tone::Error,
             127);
}

[[noreturn]] void stopAsJobdeck(const QString &message, int exitCode = 1)
{
    stopWith("jobdeck: " + message, Complaint::Tone::Plain, exitCode);
}

int runShell(Session &session, const QStringList &arguments)
{
    if (!arguments.isEmpty() && (arguments.first() != u"-c" || arguments.size() < 2))
        stopAsJobdeck(Tr::tr("Usage: jobdeck shell [-c COMMAND]"), 2);
    Environment environment(processEnvironment());
    environment.pinCluster(session.target().toString());
    if (arguments.isEmpty() && isatty(STDIN_FILENO))
        printError(Tr::tr("Slurm's commands now reach %1. Type exit to leave.").arg(session.target().toString()));
    // By way of bash, which reads BASH_ENV and so hands a preset's `module` function on.
    const QString shell = textOr(qEnvironmentVariable("SHELL"), "/bin/bash");
    QByteArrayList words{"bash", "-c", "exec \"$@\"", "bash", shell.toUtf8()};
    for (const QString &argument : arguments)
        words << argument.toUtf8();
    becomeProgram("bash", words, environment.entries());
}

int runServe(Session &session, const QStringList &arguments)
{
    const bool untilIdle = arguments == QStringList{"--until-idle"};
    if (!arguments.isEmpty() && !untilIdle)
        stopAsJobdeck(Tr::tr("Usage: jobdeck serve [--until-idle]"), 2);
    if (const auto served = serveCluster(session.target(), untilIdle); !served)
        stopAsJobdeck(served.error().text());
    return 0;
}

int runStop(Session &session, const QStringList &arguments)
{
    if (!arguments.isEmpty())
        stopAsJobdeck(Tr::tr("Usage: jobdeck [--cluster TARGET] stop"), 2);
    if (!session.target().isEmbedded())
        stopAsJobdeck(
            Tr::tr("Only an embedded cluster can be stopped, and %1 is not one.").arg(session.target().toString()));
    session.ask(StopCluster{});
    return 0;
}

template <int (*launch)(const Target &, const QStringList &)>
int launchWith(Session &session, const QStringList &arguments)
{
    return launch(session.target(), arguments);
}

struct Command {
    enum Trait { SlurmsName = 1 << 0, StartsJobs = 1 << 1 };

    const char *name;
    int (*run)(Session &session, const QStringList &arguments);
    int traits;
    const char *summary;
};

// app/CMakeLists.txt makes a link for each one that has Slurm's name.
constexpr Command commandRegistry[] = {
    {"sbatch", runSbatch, Command::SlurmsName | Command::StartsJobs,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "submit a job script")},
    {"srun", launchWith<runSrun>, Command::SlurmsName | Command::StartsJobs,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "run tasks, in a new job or within one")},
    {"salloc", launchWith<runSalloc>, Command::SlurmsName | Command::StartsJobs,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "get resources and a shell to use them from")},
    {"squeue", runSqueue, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "list waiting and running jobs")},
    {"sinfo", runSinfo, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "list partitions and nodes")},
    {"scancel", runScancel, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "cancel or signal jobs")},
    {"scontrol", runScontrol, Command::SlurmsName,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "show and change jobs, nodes, partitions and reservations")},
    {"sacct", runSacct, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "list past jobs and what they used")},
    {"sacctmgr", runSacctmgr, Command::SlurmsName,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "show and change accounts, users, QOS and limits")},
    {"sstat", runSstat, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "show what a running job uses")},
    {"sprio", runSprio, Command::SlurmsName,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "show what waiting jobs' priorities are made of")},
    {"sshare", runSshare, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "show fair-share")},
    {"sreport", runSreport, Command::SlurmsName, QT_TRANSLATE_NOOP("jobdeck::Tr", "add up use over a period")},
    {"seff", runSeff, Command::SlurmsName,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "show how well a job used its CPUs and memory")},
    {"shell", runShell, Command::StartsJobs,
     QT_TRANSLATE_NOOP("jobdeck::Tr", "start a shell, or with -c a command, that has the above on PATH")},
    {"serve", runServe, 0, QT_TRANSLATE_NOOP("jobdeck::Tr", "host an embedded cluster without a window")},
    {"stop", runStop, 0, QT_TRANSLATE_NOOP("jobdeck::Tr", "cancel an embedded cluster's jobs and stop its host")},
};

const Command *findCommand(const QString &name)
{
    const auto *found =
        std::ranges::find_if(commandRegistry, [&](const Command &c) { return name == QLatin1String(c.name); });
    return found == std::end(commandRegistry) ? nullptr : found;
}

QString commandList()
{
    QStringList lines;
    for (const Command &command : commandRegistry)
        lines << "  " + QString(command.name).leftJustified(10) + Tr::tr(command.summary);
    return lines.join(u'\n');
}

void printJobdeckHelp()
{
    printLine(Tr::tr("Usage: jobdeck [--cluster TARGET] [SCRIPT...]     open the window\n"
                     "       jobdeck [--cluster TARGET] COMMAND [ARGUMENTS]\n\nCommands:"));
    printLine(commandList());
    printLine(Tr::tr("\nTARGET, which JOBDECK_CLUSTER can also name:\n"
                     "  practice:NAME   virtual nodes: demo, baltasar, pearl, mahuika, cloud or huge\n"
                     "  practice:PATH   virtual nodes from that slurm.conf\n"
                     "  local           this computer as one node\n"
                     "  slurm           the real Slurm whose commands are on PATH"));
}

[[noreturn]] void openWindow(const QByteArrayList &arguments, const QString &firstOperand)
{
    const auto isSet = [](const char *name) { return !qEnvironmentVariableIsEmpty(name); };
    if (isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") || isSet("QT_QPA_PLATFORM"))
        becomeProgram(helperPath("jobdeck-window"), QByteArrayList{"jobdeck"} + arguments);
    const QString why =
        firstOperand.isEmpty() || QFileInfo::exists(firstOperand)
            ? Tr::tr("There is no display to open the window on: DISPLAY and WAYLAND_DISPLAY are not set.")
            : Tr::tr("\"%1\" is neither a command nor a file.").arg(firstOperand);
    stopAsJobdeck(why + u'\n' + Tr::tr("These commands work without a display, as in \"jobdeck sinfo\":") + u'\n' +
                  commandList());
}

// A login node may lack Slurm's commands only until a module is loaded, and its jobs must not run on it.
void announceFallback()
{
    if (qEnvironmentVariableIsSet("SSH_CONNECTION"))
        stopAsJobdeck(Tr::tr("No Slurm was found, and jobs of the practice cluster would really run on this machine. "
                             "If it is a login node, load Slurm's module first. To practise here, choose a cluster: "
                             "--cluster practice:demo, or export JOBDECK_CLUSTER=practice:demo."));
    printError(Tr::tr("jobdeck: No Slurm was found, so this uses practice:demo, which runs jobs on this computer."));
}

QStringList wordsAsText(const QByteArrayList &words)
{
    QStringList texts;
    for (const QByteArray &word : words)
        texts << QString::fromUtf8(word);
    return texts;
}

int runCommand(const Command &command, const std::optional<QString> &cluster, const QByteArrayList &words)
{
    const auto target = chooseTarget(cluster);
    if (!target)
        stopAsJobdeck(target.error().text(), 2);
    if (command.traits & Command::SlurmsName) {
        if (!target->isEmbedded()) {
            const QString real = findSlurmProgram(command.name);
            if (real.isEmpty())
                stopAsJobdeck(Tr::tr("Slurm's %1 is not on PATH.").arg(command.name), 127);
            becomeProgram(real, QByteArrayList{command.name} + words);
        }
        QCoreApplication::setApplicationName(command.name);
    }
    const QStringList arguments = wordsAsText(words);
    if (const auto bad = std::ranges::find_if_not(words, &QByteArray::isValidUtf8); bad != words.end())
        stopAsJobdeck(Tr::tr("The argument \"%1\" is not UTF-8 text.").arg(QString::fromUtf8(*bad)), 2);
    const bool onlyAsks =
        arguments.size() == 1 && QStringList{"--help", "--version", "-h", "-V"}.contains(arguments[0]);
    if (target->isFallback && command.traits & Command::StartsJobs && !onlyAsks)
        announceFallback();
    Session session(QCoreApplication::applicationName(), *target);
    return command.run(session, arguments);
}

int dispatchWords(const QString &calledAs, const QByteArrayList &words)
{
    if (const Command *command = findCommand(calledAs); command && command->traits & Command::SlurmsName)
        return runCommand(*command, std::nullopt, words);
    static constexpr Option options[] = {{"cluster", 0, Argument::Required}, {"help", 'h'}, {"version", 'V'}};
    const ParsedArguments parsed = parseArguments(wordsAsText(words), options, Operands::EndOptions);
    if (!parsed.problems.isEmpty())
        stopWith(parsed.problems.first().message, Complaint::Tone::Usage, 2);
    if (parsed.options.has("help")) {
        printJobdeckHelp();
        return 0;
    }
    if (parsed.options.has("version")) {
        printLine(QString("jobdeck ") + jobdeckVersion());
        return 0;
    }
    const Command *command = findCommand(parsed.operands.value(0));
    if (!command)
        openWindow(words, parsed.operands.value(0));
    const GivenOption *cluster = parsed.options.find("cluster");
    return runCommand(*command, cluster ? cluster->value : std::nullopt, words.last(parsed.operands.size() - 1));
}

} // namespace

int runJobdeck(QByteArrayList words)
{
    QCoreApplication::setApplicationName("jobdeck");
    const QString calledAs = QString::fromUtf8(words.takeFirst()).section(u'/', -1);
    try {
        return dispatchWords(calledAs, words);
    } catch (const Complaint &complaint) {
        if (!complaint.message.isEmpty())
            printError(complaint.text(QCoreApplication::applicationName()));
        return complaint.exitCode;
    }
}

} // namespace jobdeck
