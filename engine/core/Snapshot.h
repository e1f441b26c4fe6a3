#pragma once

#include "Accounts.h"
#include "Node.h"
#include "Partition.h"
#include "Reservation.h"
#include "Setting.h"
#include "Table.h"

namespace jobdeck {

// A --mail-type message that no mail program took.
struct Mail {
    using Key = qint64;

    qint64 serial = 0;
    Time sent;
    QString recipient;
    QString subject;
    JobNumber job{};

    Key key() const { return serial; }
    JOBDECK_FIELDS(serial, sent, recipient, subject, job)
    bool operator==(const Mail &) const = default;
};

enum class Capability {
    Submit = 1 << 0,
    ControlJobs = 1 << 1,
    History = 1 << 2,
    Files = 1 << 3,
    Administer = 1 << 4,
    Mailbox = 1 << 5,
};

struct MissingCapability {
    Capability capability = Capability::Submit;
    QString why;

    JOBDECK_FIELDS(capability, why)
    bool operator==(const MissingCapability &) const = default;
};

struct ClusterInfo {
    QString name;
    QString description; // for people: "Slurm 22.05.8", "Practice cluster"
    QString user;        // who we are there
    QList<MissingCapability> missing;
    Settings configuration; // as `scontrol show config`, where asked for

    // Nothing if the cluster can do it.
    std::optional<QString> whyNot(Capability capability) const;

    JOBDECK_FIELDS(name, description, user, missing, configuration)
    bool operator==(const ClusterInfo &) const = default;
};

template <template <class> class Of>
struct PerTable {
    Of<Job> jobs; // waiting, running, and finished in the last few minutes
    Of<Node> nodes;
    Of<Partition> partitions;
    Of<Reservation> reservations;
    Of<Licence> licences;
    Of<Association> associations;
    Of<Qos> qos;
    Of<Mail> mail;

    JOBDECK_FIELDS(jobs, nodes, partitions, reservations, licences, associations, qos, mail)
};

// Calls `visit` once a table, with that table's member of each argument.
void forEachTable(auto &&visit, auto &...all)
{
    visit(all.jobs...);
    visit(all.nodes...);
    visit(all.partitions...);
    visit(all.reservations...);
    visit(all.licences...);
    visit(all.associations...);
    visit(all.qos...);
    visit(all.mail...);
}

using Delta = PerTable<Changes>;

struct Snapshot : PerTable<Table> {
    quint64 revision = 0; // zero until the cluster has first answered
    ClusterInfo info;

    Snapshot with(const Delta &delta) const;
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

template <class>
using Wanted = bool;

// What a client wants kept up to date. Reading less is kinder to a real controller.
struct Interest {
    PerTable<Wanted> tables{};
    bool onlyMyJobs = false;
    QList<JobNumber> onlyJobs; // with their array tasks and components; empty for all
    bool configuration = false;
    bool isHidden = false;         // nobody is looking, so updates may come slowly
    bool needsFinishedJobs = true; // if not, those that had finished at the start may be left out

    JOBDECK_FIELDS(tables, onlyMyJobs, onlyJobs, configuration, isHidden, needsFinishedJobs)
};

} // namespace jobdeck
