#pragma once

#include "supervisor/Contract.h"

#include <QSocketNotifier>

#include <functional>
#include <memory>

namespace jobdeck {

class FileDescriptor {
public:
    explicit FileDescriptor(int descriptor = -1) : m_descriptor(descriptor) {}
    ~FileDescriptor();
    FileDescriptor(FileDescriptor &&other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}
    FileDescriptor &operator=(FileDescriptor &&other) noexcept;
    Q_DISABLE_COPY(FileDescriptor)

    int get() const { return m_descriptor; }
    bool isOpen() const { return m_descriptor >= 0; }

private:
    int m_descriptor;
};

// A hold on one process, child or not. Signals reach that process or none, even after its id has been reused.
class ProcessWatch {
public:
    // `ended` runs from the event loop, and may destroy this object.
    ProcessWatch(pid_t process, std::function<void()> ended);
    ~ProcessWatch();
    Q_DISABLE_COPY_MOVE(ProcessWatch)

    bool isValid() const { return m_handle.isOpen(); }
    void send(supervision::Command command) const;

private:
    FileDescriptor m_handle;
    QSocketNotifier *m_notifier = nullptr;
};

} // namespace jobdeck
