#include "ProcessWatch.h"

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>

namespace jobdeck {

FileDescriptor::~FileDescriptor()
{
    if (isOpen())
        ::close(m_descriptor);
}

FileDescriptor &FileDescriptor::operator=(FileDescriptor &&other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    return *this;
}

ProcessWatch::ProcessWatch(pid_t process, std::function<void()> ended)
    : m_handle(int(syscall(SYS_pidfd_open, process, 0)))
{
    if (!isValid())
        return;
    m_notifier = new QSocketNotifier(m_handle.get(), QSocketNotifier::Read);
    QObject::connect(m_notifier, &QSocketNotifier::activated, m_notifier, [this, ended = std::move(ended)] {
        m_notifier->setEnabled(false);
        siginfo_t reaped{};
        waitid(P_PIDFD, m_handle.get(), &reaped, WEXITED | WNOHANG);
        ended();
    });
}

ProcessWatch::~ProcessWatch()
{
    if (m_notifier) {
        m_notifier->setEnabled(false);
        m_notifier->deleteLater();
    }
}

void ProcessWatch::send(supervision::Command command) const
{
    siginfo_t info{};
    info.si_signo = supervision::commandSignal();
    info.si_code = SI_QUEUE;
    info.si_value = std::bit_cast<sigval>(command);
    syscall(SYS_pidfd_send_signal, m_handle.get(), info.si_signo, &info, 0);
}

} // namespace jobdeck
