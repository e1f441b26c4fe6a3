#pragma once

#include "core/Job.h"
#include "core/Table.h"

#include <map>

namespace jobdeck::slurm {

// Before 24.05, accounting does not record where a job's logs went. This notes it, in a private file, for the
// user's jobs seen in the queue, so that their logs can be found after the controller has forgotten them.
class LogPaths {
public:
    explicit LogPaths(const QString &clusterName);

    void note(const Table<Job> &jobs, const QString &user);
    void fillIn(Rows<Job> &jobs) const;

private:
    using Key = std::pair<Time, JobNumber>; // an array's tasks share one entry
    struct Paths {
        QString output;
        QString error;

        bool operator==(const Paths &) const = default;
    };

    static Key keyOf(const Job &job);
    void load();
    void save() const;

    QString m_file;
    std::map<Key, Paths> m_paths;
};

} // namespace jobdeck::slurm
