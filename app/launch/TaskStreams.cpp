#include "TaskStreams.h"

#include "LaunchLine.h"

#include <QTimer>

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>

#include <cerrno>

namespace jobdeck {
namespace {

constexpr qsizetype streamChunk = 1 << 16;

// The read end, then the write end. srun's end never blocks.
std::pair<FileDescriptor, FileDescriptor> makeTaskPipe(int ownEnd)
{
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) == 0)
        fcntl(ends[ownEnd], F_SETFL, O_NONBLOCK);
    return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

} // namespace

TaskStreams::~TaskStreams()
{
    finish();
}

FileDescriptor TaskStreams::pipeTo(int destination, const QByteArray &label, bool isUnbuffered)
{
    auto [own, tasks] = makeTaskPipe(0);
    addOutlet(std::move(own), destination, label, isUnbuffered);
    return std::move(tasks);
}

FileDescriptor TaskStreams::pipeFromInput()
{
    auto [tasks, own] = makeTaskPipe(1);
    addInlet(std::move(own));
    return std::move(tasks);
}

FileDescriptor TaskStreams::openTerminal()
{
    termios mode{};
    const bool hasTerminal = tcgetattr(STDIN_FILENO, &mode) == 0;
    int tasks = -1;
    if (openpty(&m_terminal, &tasks, nullptr, hasTerminal ? &mode : nullptr, nullptr) != 0)
        return FileDescriptor();
    for (const int end : {m_terminal, tasks})
        fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(m_terminal, F_SETFL, O_NONBLOCK);
    addOutlet(FileDescriptor(m_terminal), STDOUT_FILENO, {}, true);
    addInlet(FileDescriptor(fcntl(m_terminal, F_DUPFD_CLOEXEC, 0)));
    followWindowSize();
    if (hasTerminal) {
        m_ownTerminalMode = mode;
        cfmakeraw(&mode);
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
    return FileDescriptor(tasks);
}

void TaskStreams::followWindowSize() const
{
    if (winsize size{}; m_terminal >= 0 && ioctl(STDIN_FILENO, TIOCGWINSZ, &size) == 0)
        ioctl(m_terminal, TIOCSWINSZ, &size);
}

void TaskStreams::addOutlet(FileDescriptor pipe, int destination, const QByteArray &label, bool isUnbuffered)
{
    Outlet &outlet = m_outlets.emplace_back();
    outlet.pipe = std::move(pipe);
    outlet.destination = destination;
    outlet.label = label;
    outlet.isUnbuffered = isUnbuffered;
    outlet.notifier.setSocket(outlet.pipe.get());
    outlet.notifier.setEnabled(true);
    connect(&outlet.notifier, &QSocketNotifier::activated, this, [&outlet] { drain(outlet); });
}

void TaskStreams::addInlet(FileDescriptor pipe)
{
    Inlet &inlet = m_inlets.emplace_back();
    inlet.pipe = std::move(pipe);
    inlet.notifier.setSocket(inlet.pipe.get());
    connect(&inlet.notifier, &QSocketNotifier::activated, this, &TaskStreams::feed);
}

// False when there is nothing more for now.
bool TaskStreams::drain(Outlet &outlet)
{
    QByteArray bytes(streamChunk, Qt::Uninitialized);
    const ssize_t size = ::read(outlet.pipe.get(), bytes.data(), bytes.size());
    const bool hasEnded = size == 0 || (size < 0 && errno != EAGAIN);
    outlet.partLine += bytes.first(std::max<ssize_t>(size, 0));
    passOn(outlet, hasEnded);
    if (hasEnded)
        outlet.notifier.setEnabled(false);
    return size > 0;
}

void TaskStreams::passOn(Outlet &outlet, bool isLast)
{
    const bool passesAll = isLast || outlet.isUnbuffered || outlet.partLine.size() >= streamChunk;
    const qsizetype ready = passesAll ? outlet.partLine.size() : outlet.partLine.lastIndexOf('\n') + 1;
    QByteArray bytes;
    for (qsizetype start = 0, end = 0; start < ready; start = end) {
        end = outlet.label.isEmpty() ? 0 : outlet.partLine.indexOf('\n', start) + 1;
        end = end == 0 ? ready : end;
        bytes += (outlet.isMidLine ? QByteArray() : outlet.label) + outlet.partLine.mid(start, end - start);
        outlet.isMidLine = !bytes.endsWith('\n');
    }
    if (isLast && std::exchange(outlet.isMidLine, false) && !outlet.label.isEmpty())
        bytes += '\n';
    outlet.partLine.remove(0, ready);
    writeAll(outlet.destination, bytes);
}

void TaskStreams::startInput(int source)
{
    m_input.setSocket(source);
    connect(&m_input, &QSocketNotifier::activated, this, &TaskStreams::readInput);
    feed();
}

void TaskStreams::readInput()
{
    const int source = int(m_input.socket());
    // Reading a terminal from the background would stop srun, and with it the step.
    if (const pid_t foreground = tcgetpgrp(source); foreground > 0 && foreground != getpgrp()) {
        m_input.setEnabled(false);
        QTimer::singleShot(200, this, &TaskStreams::feed);
        return;
    }
    QByteArray bytes(streamChunk, Qt::Uninitialized);
    const ssize_t size = ::read(source, bytes.data(), bytes.size());
    m_hasInputEnded = size == 0 || (size < 0 && errno != EAGAIN);
    bytes.resize(std::max<ssize_t>(size, 0));
    if (m_hasInputEnded && m_terminal >= 0)
        bytes = "\x04";
    for (Inlet &inlet : m_inlets)
        inlet.backlog += inlet.pipe.isOpen() ? bytes : QByteArray();
    feed();
}

// Input is read as long as some task wants more, but no faster than a bound on what the others have waiting.
void TaskStreams::feed()
{
    constexpr qsizetype maxBacklog = 16 << 20;
    bool isAnyHungry = false;
    bool isAnyFull = false;
    for (Inlet &inlet : m_inlets) {
        if (!inlet.pipe.isOpen())
            continue;
        const ssize_t written =
            inlet.backlog.isEmpty() ? 0 : ::write(inlet.pipe.get(), inlet.backlog.constData(), inlet.backlog.size());
        const bool hasGone = written < 0 && errno != EAGAIN;
        inlet.backlog.remove(0, hasGone ? inlet.backlog.size() : std::max<ssize_t>(written, 0));
        inlet.notifier.setEnabled(!inlet.backlog.isEmpty());
        if (hasGone || (m_hasInputEnded && inlet.backlog.isEmpty()))
            inlet.pipe = FileDescriptor();
        isAnyHungry = isAnyHungry || (inlet.pipe.isOpen() && inlet.backlog.isEmpty());
        isAnyFull = isAnyFull || inlet.backlog.size() > maxBacklog;
    }
    m_input.setEnabled(isAnyHungry && !isAnyFull && !m_hasInputEnded);
}

bool TaskStreams::hasLostOutput()
{
    pollfd output{STDOUT_FILENO, POLLOUT, 0};
    return poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}

void TaskStreams::finish()
{
    m_input.setEnabled(false);
    for (Outlet &outlet : m_outlets) {
        while (drain(outlet)) {
        }
        passOn(outlet, true);
    }
    if (const auto mode = std::exchange(m_ownTerminalMode, std::nullopt))
        tcsetattr(STDIN_FILENO, TCSADRAIN, &*mode);
}

} // namespace jobdeck
