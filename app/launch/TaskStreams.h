#pragma once

#include "controller/ProcessWatch.h"

#include <termios.h>

#include <list>

namespace jobdeck {

// Carries the tasks' output to srun's own or to files, a whole line at a time, and its input to them.
class TaskStreams : public QObject {
public:
    ~TaskStreams() override;

    // Each gives the task's end of a new pipe. An unbuffered stream passes bytes on as they come.
    FileDescriptor pipeTo(int destination, const QByteArray &label, bool isUnbuffered);
    FileDescriptor pipeFromInput();
    // A terminal joined to srun's own, which is put in raw mode.
    FileDescriptor openTerminal();

    void startInput(int source);
    void followWindowSize() const;
    // Whether whoever read srun's output has gone, as after `srun yes | head`.
    static bool hasLostOutput();
    // Passes on what is left, once the tasks have gone.
    void finish();

private:
    struct Outlet {
        FileDescriptor pipe;
        int destination = -1;
        QByteArray label;
        bool isUnbuffered = false;
        QByteArray partLine;
        bool isMidLine = false;
        QSocketNotifier notifier{QSocketNotifier::Read};
    };
    struct Inlet {
        FileDescriptor pipe;
        QByteArray backlog;
        QSocketNotifier notifier{QSocketNotifier::Write};
    };

    void addOutlet(FileDescriptor pipe, int destination, const QByteArray &label, bool isUnbuffered);
    void addInlet(FileDescriptor pipe);
    static bool drain(Outlet &outlet);
    static void passOn(Outlet &outlet, bool isLast);
    void readInput();
    void feed();

    std::list<Outlet> m_outlets;
    std::list<Inlet> m_inlets;
    QSocketNotifier m_input{QSocketNotifier::Read};
    bool m_hasInputEnded = false;
    int m_terminal = -1;
    std::optional<termios> m_ownTerminalMode;
};

} // namespace jobdeck
