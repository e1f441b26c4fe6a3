#pragma once

#include "Database.h"
#include "scheduler/Scheduler.h"

namespace jobdeck {

// What a batch job needs besides its record in order to run.
struct Launch {
    QStringList arguments;
    QByteArrayList environment;
    int umask = 022;

    JOBDECK_FIELDS(arguments, environment, umask)
};

// An embedded cluster's queue, history and accounts. Changes gather in one transaction until commit().
class Store {
public:
    static constexpr int formatVersion = 1;

    struct Contents {
        SavedState state;
        std::vector<Mail> mail;
        bool hasRebooted = false; // since it was last written
    };

    explicit Store(const QString &path) : m_database(path) {}

    // What administrators changed in partitions and nodes is dropped if the configuration is no longer the same.
    Result<Contents> open(const ClusterConfig &config);

    void addScript(JobNumber job, const QByteArray &script, const Launch &launch);
    void addMail(const Mail &mail);
    // Nothing is durable, and so nothing may be acknowledged, before this has succeeded.
    Result<> commit(const State &state, const Journal &journal);

    std::optional<QByteArray> script(JobNumber job);
    std::optional<Launch> launch(JobNumber job);
    // Jobs that have left the queue and ended in or after the request's range.
    Result<Rows<Job>> pastJobs(const ReadHistory &request);

private:
    struct Header {
        Time time;
        JobNumber nextJob{};
        QString boot;
        QByteArray configDigest;
        bool hasOwnPartitions = false;

        JOBDECK_FIELDS(time, nextJob, boot, configDigest, hasOwnPartitions)
    };

    void createOrCheckFormat();
    void begin();
    void putJob(const Job &job, bool isQueued);
    void putRecords(const State &state, const Journal &journal);
    template <class T>
    void put(const char *kind, const QString &name, const T &record);
    template <class T>
    std::vector<T> all(const char *kind);
    template <class T>
    T decoded(QByteArrayView bytes);

    Database m_database;
    Header m_header;
    bool m_isInTransaction = false;
};

inline constexpr qint64 mailboxSize = 1000;

} // namespace jobdeck
