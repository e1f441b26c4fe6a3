#include "commands/Dispatch.h"

#include <QCoreApplication>

#include <unistd.h>

#include <string_view>

int main(int argc, char **argv)
{
    // A detached host must not keep open what the command that started it had inherited, such as a shell's pipes.
    if (argc > 2 && std::string_view(argv[argc - 2]) == "serve" && std::string_view(argv[argc - 1]) == "--until-idle")
        closefrom(3);
    const QByteArrayList words(argv, argv + argc);
    // Qt would take arguments such as -qmljsdebugger for its own.
    int programNameOnly = 1;
    // Qt's own event loop starts sooner than GLib's. The variable must not reach jobs, so it goes again.
    const bool setsNoGlib = !qEnvironmentVariableIsSet("QT_NO_GLIB") && qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(programNameOnly, argv);
    if (setsNoGlib)
        qunsetenv("QT_NO_GLIB");
    return jobdeck::runJobdeck(words);
}
