#include "Store.h"

#include "ThisComputer.h"
#include "core/Codec.h"
#include "core/Tr.h"

#include <QCryptographicHash>

namespace jobdeck {
namespace {

// With an exclusive lock, SQLite keeps its WAL index in memory and not in a shared file, which NFS cannot provide.
constexpr const char *connectionSetUp = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;";

// Records are in core/Codec.h's format; the other columns only serve to find them.
constexpr const char *schema = R"(
    BEGIN;
    CREATE TABLE jobs (number INTEGER NOT NULL, submitted INTEGER NOT NULL, family INTEGER NOT NULL,
                       ended INTEGER, -- null while the job is in the queue
                       simulated INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (number, submitted));
    CREATE INDEX jobs_by_end ON jobs (ended);
    CREATE INDEX jobs_by_family ON jobs (family);
    CREATE TABLE scripts (job INTEGER PRIMARY KEY, script BLOB NOT NULL, launch BLOB);
    CREATE TABLE records (kind TEXT NOT NULL, name TEXT NOT NULL, record BLOB NOT NULL,
                          PRIMARY KEY (kind, name)) WITHOUT ROWID;
    PRAGMA user_version = 1;
    COMMIT;)";

constexpr Seconds simulatedHistory(7 * 86400);

qint64 epochOf(Time time)
{
    return time.time_since_epoch().count();
}

QByteArray digestOf(const ClusterConfig &config)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const Partition &partition : config.partitions)
        hash.addData(codec::encode(partition));
    for (const Node &node : config.nodes)
        hash.addData((node.name + node.features.join(u',') + QString::number(node.weight)).toUtf8());
    return hash.result();
}

QString mailName(qint64 serial)
{
    return QString::number(serial).rightJustified(12, u'0');
}

} // namespace

template <class T>
T Store::decoded(QByteArrayView bytes)
{
    auto record = codec::decode<T>(bytes);
    if (!record)
        m_database.fail(Tr::tr("a record in it is damaged"));
    return record ? std::move(*record) : T();
}

template <class T>
void Store::put(const char *kind, const QString &name, const T &record)
{
    begin();
    m_database.run("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", {QString(kind), name, codec::encode(record)});
}

template <class T>
std::vector<T> Store::all(const char *kind)
{
    std::vector<T> records;
    m_database.run("SELECT record FROM records WHERE kind = ? ORDER BY name", {QString(kind)},
                   [&](const Database::Row &row) { records.push_back(decoded<T>(row.bytes(0))); });
    return records;
}

void Store::createOrCheckFormat()
{
    qint64 version = 0;
    m_database.runScript("PRAGMA locking_mode = EXCLUSIVE");
    m_database.run("PRAGMA user_version", {}, [&](const Database::Row &row) { version = row.number(0); });
    if (version > formatVersion)
        m_database.fail(
            Tr::tr("a newer Jobdeck wrote it (format %1; this one reads up to %2)").arg(version).arg(formatVersion));
    m_database.runScript(connectionSetUp);
    if (version == 0)
        m_database.runScript(schema);
}

Result<Store::Contents> Store::open(const ClusterConfig &config)
{
    createOrCheckFormat();
    const std::vector<Header> headers = all<Header>("header");
    const Header last = headers.empty() ? Header() : headers.front();
    m_header = {last.time, last.nextJob, bootIdentity(), digestOf(config)};
    const bool isSameConfig = last.configDigest == m_header.configDigest;
    m_header.hasOwnPartitions = isSameConfig && last.hasOwnPartitions;

    Contents contents{
        .state = {last.time, last.nextJob}, .mail = all<Mail>("mail"), .hasRebooted = last.boot != m_header.boot};
    SavedState &state = contents.state;
    m_database.run("SELECT record FROM jobs WHERE ended IS NULL", {},
                   [&](const Database::Row &row) { state.jobs.push_back(decoded<Job>(row.bytes(0))); });
    state.nodes = all<Node>("node");
    for (Node &node : state.nodes) {
        const auto described =
            isSameConfig ? config.nodes.end() : std::ranges::find(config.nodes, node.name, &Node::name);
        if (described != config.nodes.end()) {
            std::tie(node.features, node.weight) = std::tie(described->features, described->weight);
            put("node", node.name, node);
        }
    }
    if (m_header.hasOwnPartitions)
        state.partitions = all<Partition>("partition");
    state.reservations = all<Reservation>("reservation");
    state.associations = all<Association>("association");
    state.qos = all<Qos>("qos");
    begin();
    m_database.run("DELETE FROM jobs WHERE ended < ? AND simulated", {epochOf(last.time - simulatedHistory)});
    const Result<> status = m_database.status();
    return status ? Result(std::move(contents)) : status.error();
}

void Store::begin()
{
    if (!std::exchange(m_isInTransaction, true))
        m_database.run("BEGIN");
}

void Store::addScript(JobNumber job, const QByteArray &script, const Launch &launch)
{
    begin();
    m_database.run("INSERT OR REPLACE INTO scripts VALUES (?, ?, ?)", {qint64(job), script, codec::encode(launch)});
}

void Store::addMail(const Mail &mail)
{
    put("mail", mailName(mail.serial), mail);
    m_database.run("DELETE FROM records WHERE kind = 'mail' AND name = ?", {mailName(mail.serial - mailboxSize)});
}

void Store::putJob(const Job &job, bool isQueued)
{
    begin();
    const qint64 ended = isQueued ? -1 : epochOf(job.end.value_or(job.submit));
    m_database.run("INSERT INTO jobs VALUES (?1, ?2, ?3, NULLIF(?4, -1), ?5, ?6) "
                   "ON CONFLICT DO UPDATE SET ended = excluded.ended, record = ?6",
                   {qint64(job.number), epochOf(job.submit), qint64(familyOf(job)), ended,
                    qint64(job.simulatedRunTime.has_value()), codec::encode(job)});
}

void Store::putRecords(const State &state, const Journal &journal)
{
    const auto replace = [&](const char *kind, const auto &entries, auto recordOf) {
        begin();
        m_database.run("DELETE FROM records WHERE kind = ?", {QString(kind)});
        for (const auto &[name, entry] : entries)
            put(kind, name, std::invoke(recordOf, entry));
    };
    for (const int node : journal.nodesToStore)
        put("node", state.machines[node].node.name, state.machines[node].node);
    if (journal.partitions) {
        replace("partition", state.partitions, &PartitionEntry::record);
        m_header.hasOwnPartitions = true;
    }
    if (journal.reservations)
        replace("reservation", state.reservations, std::identity());
    // Usage moves all the time, so it rides along with other changes and causes no write of its own.
    if (journal.accountsToStore || (journal.accounts && m_isInTransaction)) {
        replace("association", state.accounting.associations, &AssociationEntry::record);
        replace("qos", state.accounting.qos, &QosEntry::record);
    }
}

Result<> Store::commit(const State &state, const Journal &journal)
{
    for (const Row<Job> &job : journal.retired) {
        putJob(*job, false);
        // An environment can hold secrets, so it goes as soon as the job can no longer be requeued.
        const JobNumber family = familyOf(*job);
        if (!job->simulatedRunTime && !state.find(family) && !state.families.contains(family))
            m_database.run("UPDATE scripts SET launch = NULL WHERE job = ?", {qint64(family)});
    }
    for (const JobNumber number : journal.jobsToStore)
        putJob(state.find(number)->job, true);
    putRecords(state, journal);
    if (m_isInTransaction || state.nextJob != m_header.nextJob) {
        m_header.time = state.now;
        m_header.nextJob = state.nextJob;
        put("header", {}, m_header);
        m_database.run("COMMIT");
        m_isInTransaction = false;
    }
    return m_database.status();
}

std::optional<QByteArray> Store::script(JobNumber job)
{
    std::optional<QByteArray> script;
    m_database.run("SELECT script FROM scripts WHERE job IN (?1, (SELECT family FROM jobs WHERE number = ?1))",
                   {qint64(job)}, [&](const Database::Row &row) { script = row.bytes(0).toByteArray(); });
    return script;
}

std::optional<Launch> Store::launch(JobNumber job)
{
    std::optional<Launch> launch;
    m_database.run("SELECT launch FROM scripts WHERE job = ? AND launch IS NOT NULL", {qint64(job)},
                   [&](const Database::Row &row) { launch = decoded<Launch>(row.bytes(0)); });
    return launch;
}

Result<Rows<Job>> Store::pastJobs(const ReadHistory &request)
{
    Rows<Job> jobs;
    const auto add = [&](const Database::Row &row) {
        jobs.push_back(std::make_shared<const Job>(decoded<Job>(row.bytes(0))));
    };
    const qint64 from = epochOf(request.from.value_or(Time()));
    if (request.jobs.isEmpty())
        m_database.run("SELECT record FROM jobs WHERE ended >= ?", {from}, add);
    for (const JobNumber number : request.jobs)
        m_database.run("SELECT record FROM jobs WHERE (family = ?1 OR number = ?1) AND +ended >= ?2",
                       {qint64(number), from}, add);
    const Result<> status = m_database.status();
    return status ? Result(std::move(jobs)) : status.error();
}

} // namespace jobdeck
