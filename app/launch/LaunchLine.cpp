#include "LaunchLine.h"

#include "core/Version.h"

#include <QDir>

#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace jobdeck {
namespace {

QString launchHelp(const LaunchSyntax &syntax, const std::vector<Option> &table)
{
    QString text = syntax.usage + "\n\n";
    for (const Option &option : table) {
        const JobOption *shared = findJobOption(QString(option.name));
        const bool isOwn = &option < table.data() + syntax.own.size();
        if (option.sameAs || (!isOwn && !shared->set))
            continue;
        const QString spelling = QString(option.letter ? QString("-%1,").arg(option.letter) : "   ") + " --" +
                                 option.name +
                                 (option.argument == Argument::None       ? ""
                                  : option.argument == Argument::Required ? "=..."
                                                                          : "[=...]");
        const QString help =
            shared && shared->syntax.letter == option.letter && shared->syntax.argument == option.argument
                ? shared->help()
                : QString();
        text += "  " + (help.isEmpty() ? spelling : spelling.leftJustified(30) + u' ' + help) + u'\n';
    }
    return text;
}

} // namespace

void writeAll(int descriptor, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        pollfd ready{descriptor, POLLOUT, 0};
        if (written >= 0)
            bytes = bytes.sliced(written);
        else if (errno == EAGAIN)
            poll(&ready, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

void sayAs(const QString &program, const QString &text)
{
    writeAll(STDERR_FILENO, (program + ": " + text + u'\n').toUtf8());
}

int complainAs(const QString &program, const Complaint &complaint)
{
    writeAll(STDERR_FILENO, (complaint.text(program) + u'\n').toUtf8());
    return complaint.exitCode;
}

std::optional<Complaint> checkX11(const LaunchLine &line)
{
    if (!line.options.has("x11") || !qEnvironmentVariableIsEmpty("DISPLAY"))
        return std::nullopt;
    return Complaint{.message = "No DISPLAY variable set, cannot setup x11 forwarding.", .exitCode = badOptionExitCode};
}

std::variant<LaunchLine, int> readLaunchLine(const LaunchSyntax &syntax, const QStringList &arguments)
{
    const std::vector<Option> table = allocationSyntax(syntax.own);
    LaunchLine line;
    GivenOptions carried = syntax.inherited;
    for (const ParsedArguments &parsed : parseComponents(arguments, table)) {
        if (!parsed.problems.isEmpty())
            return complainAs(syntax.program,
                              {parsed.problems.first().message, Complaint::Tone::Usage, badOptionExitCode});
        line.options = carried;
        line.options += parsed.options;
        line.command = parsed.operands;
        if (line.options.has("help") || line.options.has("usage") || line.options.has("version")) {
            const QString version = QString("slurm %1\n").arg(followedSlurmRelease);
            writeAll(STDOUT_FILENO, (line.options.has("version") ? version : launchHelp(syntax, table)).toUtf8());
            return 0;
        }
        GivenOptions forJob = line.options;
        // Some, such as --x11, are in sbatch's table only as options that it once had.
        forJob.removeIf([](const GivenOption &given) {
            const JobOption *shared = findJobOption(given.name);
            return shared && !shared->isIn(followedRelease);
        });
        JobReading reading = readJob(forJob, wallClock());
        if (!reading.problems.isEmpty())
            return complainAs(syntax.program, reading.problems.first());
        for (const Complaint &notice : std::as_const(reading.notices))
            complainAs(syntax.program, notice);
        reading.spec.workDir = QDir::cleanPath(QDir::current().absoluteFilePath(reading.spec.workDir));
        reading.spec.submitLine = (QStringList{syntax.program} + arguments).join(u' ');
        line.components << reading.spec;
        carried = carriedOn(line.options);
    }
    return line;
}

} // namespace jobdeck
