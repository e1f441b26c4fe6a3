#include "Signals.h"

#include "core/Names.h"

#include <csignal>

namespace jobdeck {

std::optional<int> parseSignal(QStringView text)
{
    static constexpr Name<int> names[] = {
        {SIGHUP, u"HUP"},   {SIGINT, u"INT"},   {SIGQUIT, u"QUIT"}, {SIGABRT, u"ABRT"}, {SIGKILL, u"KILL"},
        {SIGALRM, u"ALRM"}, {SIGTERM, u"TERM"}, {SIGCHLD, u"CHLD"}, {SIGUSR1, u"USR1"}, {SIGUSR2, u"USR2"},
        {SIGPIPE, u"PIPE"}, {SIGURG, u"URG"},   {SIGCONT, u"CONT"}, {SIGSTOP, u"STOP"}, {SIGTSTP, u"TSTP"},
        {SIGTTIN, u"TTIN"}, {SIGTTOU, u"TTOU"}, {SIGXCPU, u"XCPU"}};
    if (const int number = text.toUShort(); number > 0)
        return number;
    return valueIn<int>(names, text.startsWith(u"SIG", Qt::CaseInsensitive) ? text.mid(3) : text);
}

} // namespace jobdeck
