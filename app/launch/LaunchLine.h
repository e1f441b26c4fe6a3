#pragma once

#include "script/JobReading.h"

namespace jobdeck {

// What salloc or srun was asked to do.
struct LaunchLine {
    QList<JobSpec> components;
    GivenOptions options; // of the last component
    QStringList command;
};

struct LaunchSyntax {
    QString program;
    std::span<const Option> own; // beyond the job options
    QString usage;
    GivenOptions inherited; // from the environment
};

// Gives an exit code instead where it has printed help, the version or a complaint.
std::variant<LaunchLine, int> readLaunchLine(const LaunchSyntax &syntax, const QStringList &arguments);

// Tasks run on this computer, so --x11 only has to find a display.
std::optional<Complaint> checkX11(const LaunchLine &line);

// "srun: text" on stderr.
void sayAs(const QString &program, const QString &text);
int complainAs(const QString &program, const Complaint &complaint);
void writeAll(int descriptor, QByteArrayView bytes);

} // namespace jobdeck
