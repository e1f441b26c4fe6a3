#include "LogPaths.h"

#include "core/Folders.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace jobdeck::slurm {

constexpr size_t maxNotedJobs = 10'000;

LogPaths::LogPaths(const QString &clusterName)
    : m_file(stateFolder() + "/log-paths/" + clusterName.toUtf8().toPercentEncoding() + ".json")
{
    load();
}

LogPaths::Key LogPaths::keyOf(const Job &job)
{
    return {job.submit, job.array ? job.array->array : job.number};
}

void LogPaths::note(const Table<Job> &jobs, const QString &user)
{
    bool hasNews = false;
    for (const Row<Job> &job : jobs) {
        const Paths paths{job->spec.output, job->spec.error};
        if (job->user.name == user && paths != Paths())
            hasNews |= m_paths.emplace(keyOf(*job), paths).second;
    }
    if (!hasNews)
        return;
    load(); // another window may have noted others
    while (m_paths.size() > maxNotedJobs)
        m_paths.erase(m_paths.begin());
    save();
}

void LogPaths::fillIn(Rows<Job> &jobs) const
{
    for (Row<Job> &job : jobs) {
        if (const auto noted = m_paths.find(keyOf(*job)); noted != m_paths.end()) {
            auto filled = std::make_shared<Job>(*job);
            filled->spec.output = noted->second.output;
            filled->spec.error = noted->second.error;
            job = std::move(filled);
        }
    }
}

void LogPaths::load()
{
    QFile file(m_file);
    if (!file.open(QIODevice::ReadOnly))
        return;
    const QJsonArray entries = QJsonDocument::fromJson(file.readAll())["jobs"].toArray();
    for (const auto &entry : entries) {
        const Key key{Time(Seconds(entry[0].toInteger())), JobNumber(entry[1].toInteger())};
        m_paths.emplace(key, Paths{entry[2].toString(), entry[3].toString()});
    }
}

void LogPaths::save() const
{
    QJsonArray entries;
    for (const auto &[key, paths] : m_paths)
        entries.append(
            QJsonArray{qint64(key.first.time_since_epoch().count()), qint64(key.second), paths.output, paths.error});
    // If this fails, only old logs with unusual names are harder to find, which is not worth stopping for.
    QSaveFile file(m_file);
    if (makePrivateFolder(QFileInfo(m_file).path()) && file.open(QIODevice::WriteOnly)) {
        file.write(QJsonDocument(QJsonObject{{"version", 1}, {"jobs", entries}}).toJson(QJsonDocument::Compact));
        file.commit();
    }
}

} // namespace jobdeck::slurm
