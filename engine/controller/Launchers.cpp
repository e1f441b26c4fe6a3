#include "Launchers.h"

#include "supervisor/ProcessTree.h"

#include <QFile>

namespace jobdeck {

QString Launchers::notePath(JobNumber job, const QString &step) const
{
    return m_spoolFolder + u'/' + toString(job) + u'.' + step + "-launcher";
}

void Launchers::add(JobNumber job, const QString &step, pid_t process)
{
    const quint64 birth = supervision::birthOf(process);
    QFile note(notePath(job, step));
    if (note.open(QIODevice::WriteOnly))
        note.write(QByteArray::number(process) + ' ' + QByteArray::number(birth));
    note.close();
    watch(job, step, process, birth);
}

void Launchers::adopt(JobNumber job, const QString &step, bool hasRebooted)
{
    QFile note(notePath(job, step));
    const QByteArrayList words =
        !hasRebooted && note.open(QIODevice::ReadOnly) ? note.readAll().split(' ') : QByteArrayList();
    watch(job, step, words.value(0).toInt(), words.value(1).toULongLong());
}

void Launchers::watch(JobNumber job, const QString &step, pid_t process, quint64 birth)
{
    const auto gone = [this, job, step] {
        remove(job, step);
        m_gone(job, step);
    };
    auto watch = std::make_unique<ProcessWatch>(process, gone);
    if (watch->isValid() && supervision::birthOf(process) == birth)
        m_launchers[job][step] = {process, std::move(watch)};
    else
        gone();
}

void Launchers::remove(JobNumber job, const QString &step)
{
    QFile::remove(notePath(job, step));
    m_launchers[job].erase(step);
    if (m_launchers[job].empty())
        m_launchers.erase(job);
}

void Launchers::removeAll(JobNumber job)
{
    while (m_launchers.contains(job))
        remove(job, QString(m_launchers[job].begin()->first));
}

bool Launchers::hasSteps(JobNumber job) const
{
    return !stepProcesses(job).empty();
}

std::map<QString, pid_t> Launchers::stepProcesses(JobNumber job) const
{
    std::map<QString, pid_t> processes;
    if (const auto found = m_launchers.find(job); found != m_launchers.end()) {
        for (const auto &[step, launcher] : found->second)
            processes[step] = launcher.process;
    }
    processes.erase(QString());
    return processes;
}

void Launchers::sendToSteps(JobNumber job, const QString &step, supervision::Command command) const
{
    for (const auto &[name, process] : stepProcesses(job)) {
        if (step.isEmpty() || step == name)
            m_launchers.at(job).at(name).watch->send(command);
    }
}

} // namespace jobdeck
