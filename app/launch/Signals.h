#pragma once

#include "controller/ProcessWatch.h"

#include <sys/signalfd.h>

namespace jobdeck {

// Blocks these signals, and hands them to `received` from the event loop.
class SignalInbox {
public:
    SignalInbox(std::initializer_list<int> signalNumbers, std::function<void(const signalfd_siginfo &)> received);

private:
    FileDescriptor m_descriptor;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
};

// For a child between fork and exec: undoes what this process did to its signals, and runs the command.
// Returns errno if that fails.
int executeCommand(const QStringList &command, const QByteArrayList &environment);

// As a shell reports it: the exit code, or 128 plus the signal.
int shellExitCode(int waitStatus);

} // namespace jobdeck
