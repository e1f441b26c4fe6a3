#pragma once

#include "core/Accounts.h"
#include "core/Job.h"

#include <map>

namespace jobdeck {

// What a group of jobs has in the queue now.
struct Tally {
    qint64 submitted = 0;
    qint64 running = 0;
    Tres inUse;
};

struct AssociationEntry {
    Association record;
    Tally tally;            // with everything below it
    double billingRate = 0; // a second, after each QOS's usage factor
};

struct QosEntry {
    Qos record;
    Tally tally;
    std::map<QString, Tally> byUser;
    std::map<QString, Tally> byAccount;
};

// The tree of accounts and users, the QOS, and what they use.
class Accounting {
public:
    Accounting();

    std::map<Association::Key, AssociationEntry> associations;
    std::map<Qos::Key, QosEntry> qos;

    // The user's place in that account, or in their default one if `account` is empty.
    const AssociationEntry *find(const QString &user, const QString &account) const;
    // From the association itself up to root.
    std::vector<const AssociationEntry *> lineage(const Association::Key &key) const;
    QStringList allowedQos(const Association::Key &key) const;
    QString defaultQos(const Association::Key &key) const;
    const QosEntry *findQos(const QString &name) const;

    // Adds `change` to every tally that the job counts in, or with `sign` -1 takes it away.
    void count(const Job &job, const QString &partitionQos, const Tally &change, int sign);
    void forgetTallies();
    // Lets time pass: past usage decays, and running jobs add to it.
    void accrue(Seconds elapsed, Seconds halfLife);
};

double usageOf(const QList<TresUsage> &usage, QStringView tres);

// Sets every association's shares and fair-share factor by Slurm's Fair Tree.
void rankFairTree(Accounting &accounting);

} // namespace jobdeck
