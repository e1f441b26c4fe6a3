#include "Signals.h"

#include <QStringList>

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace jobdeck {
namespace {

std::vector<char *> nullEnded(QByteArrayList &strings)
{
    std::vector<char *> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](QByteArray &text) { return text.data(); });
    return pointers;
}

} // namespace

SignalInbox::SignalInbox(std::initializer_list<int> signalNumbers,
                         std::function<void(const signalfd_siginfo &)> received)
{
    sigset_t set;
    sigemptyset(&set);
    for (const int number : signalNumbers)
        sigaddset(&set, number);
    sigprocmask(SIG_BLOCK, &set, nullptr);
    m_descriptor = FileDescriptor(signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK));
    m_notifier.setSocket(m_descriptor.get());
    m_notifier.setEnabled(true);
    QObject::connect(&m_notifier, &QSocketNotifier::activated, [this, received = std::move(received)] {
        for (signalfd_siginfo info{}; ::read(m_descriptor.get(), &info, sizeof info) == sizeof info;)
            received(info);
    });
}

int executeCommand(const QStringList &command, const QByteArrayList &environment)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::ignore = std::signal(SIGPIPE, SIG_DFL);
    QByteArrayList words;
    for (const QString &word : command)
        words << word.toUtf8();
    QByteArrayList variables = environment;
    std::vector<char *> pointers = nullEnded(variables);
    environ = pointers.data(); // so that the command is looked for on its own PATH
    execvp(words.first().constData(), nullEnded(words).data());
    return errno;
}

int shellExitCode(int waitStatus)
{
    return WIFSIGNALED(waitStatus) ? 128 + WTERMSIG(waitStatus) : WEXITSTATUS(waitStatus);
}

} // namespace jobdeck
