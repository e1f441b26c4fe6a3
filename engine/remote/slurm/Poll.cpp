#include "Poll.h"

namespace jobdeck::slurm {

Poll::Poll(QObject *parent, std::function<void()> read) : QObject(parent), m_read(std::move(read))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_isReading = true;
        m_shorterGap.reset();
        m_clock.start();
        m_read();
    });
}

void Poll::setInterval(std::optional<Interval> interval)
{
    m_interval = interval;
    if (!interval)
        m_error.reset();
    schedule();
}

void Poll::hasten(Interval gap)
{
    m_shorterGap = std::min(gap, m_shorterGap.value_or(gap));
    schedule();
}

void Poll::finish(const std::optional<Error> &error)
{
    m_isReading = false;
    // A failure's duration is a time-out, which says nothing about the cost of an answer.
    m_lastDuration = error ? Interval() : Interval(m_clock.elapsed());
    m_clock.start();
    m_error = m_interval ? error : std::nullopt;
    schedule();
}

void Poll::schedule()
{
    m_timer.stop();
    if (!m_interval || m_isReading)
        return;
    // We keep the controller busy for a tenth of the time at most.
    const Interval usual = std::max(*m_interval, m_lastDuration * 10);
    const Interval gap = std::min(usual, m_shorterGap.value_or(usual));
    m_timer.start(m_clock.isValid() ? std::max(gap - Interval(m_clock.elapsed()), Interval()) : Interval());
}

} // namespace jobdeck::slurm
