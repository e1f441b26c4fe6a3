#pragma once

#include "core/Result.h"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>

namespace jobdeck::slurm {

// Repeats one kind of read, never two at once, and less often when the replies are slow.
class Poll : public QObject {
public:
    using Interval = std::chrono::milliseconds;

    // `read` starts a read, which must end in finish().
    Poll(QObject *parent, std::function<void()> read);

    // The first interval starts a read at once; none stops the polling.
    void setInterval(std::optional<Interval> interval);
    // Brings the next read forward to no later than `gap` after the last one.
    void hasten(Interval gap = {});
    void finish(const std::optional<Error> &error);

    // Of the latest read.
    const std::optional<Error> &error() const { return m_error; }

private:
    void schedule();

    std::function<void()> m_read;
    QTimer m_timer{this};
    std::optional<Interval> m_interval;
    std::optional<Interval> m_shorterGap;
    QElapsedTimer m_clock; // since the last read started or, once it has, finished
    Interval m_lastDuration{};
    bool m_isReading = false;
    std::optional<Error> m_error;
};

} // namespace jobdeck::slurm
