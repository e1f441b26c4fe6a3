#pragma once

#include "Units.h"

#include <QStringList>

namespace jobdeck {

// One cap of an association or a QOS, such as MaxTRESPerUser on gres/gpu.
struct Limit {
    enum class Kind {
        GrpJobs,
        GrpSubmitJobs,
        GrpTres,
        GrpTresMins,
        MaxJobsPerUser, // an association's MaxJobs
        MaxSubmitJobsPerUser,
        MaxJobsPerAccount,
        MaxSubmitJobsPerAccount,
        MaxTresPerJob,
        MaxTresPerNode,
        MaxTresPerUser,
        MaxTresPerAccount,
        MaxTresMinsPerJob,
        MinTresPerJob,
        MaxWall,
    };

    Kind kind = Kind::GrpJobs;
    QString tres;      // for the kinds that count one: cpu, mem, gres/gpu...
    qint64 amount = 0; // memory in MiB, time in minutes

    JOBDECK_FIELDS(kind, tres, amount)
    bool operator==(const Limit &) const = default;
};

// Use so far, in seconds times amount, decayed by the cluster's half-life.
struct TresUsage {
    QString tres;
    double amount = 0;

    JOBDECK_FIELDS(tres, amount)
    bool operator==(const TresUsage &) const = default;
};

// An account (with no user), or one user's place in an account.
struct Association {
    using Key = QString;

    QString account;
    QString user;
    QString parent;         // of an account; empty for root
    bool isDefault = false; // the user's default account
    QString description;
    QString organization;
    qint64 shares = 1;
    quint32 priority = 0;
    QStringList qos; // empty to inherit
    QString defaultQos;
    QList<Limit> limits;
    QList<TresUsage> usage; // an account's includes all below it; billing is what fair-share counts
    double normalisedShares = 0;
    double effectiveUsage = 0;
    double levelFairShare = 0; // infinite while unused
    double fairShare = 0;

    static Key keyOf(const QString &account, const QString &user = {}) { return account + u'/' + user; }
    Key key() const { return keyOf(account, user); }

    JOBDECK_FIELDS(account, user, parent, isDefault, description, organization, shares, priority, qos, defaultQos,
                   limits, usage, normalisedShares, effectiveUsage, levelFairShare, fairShare)
    bool operator==(const Association &) const = default;
};

struct Qos {
    using Key = QString;

    QString name;
    int position = 0; // in order of creation
    QString description;
    quint32 priority = 0;
    double usageFactor = 1;
    QStringList flags;    // DenyOnLimit, PartitionTimeLimit...
    QStringList preempts; // other QOS
    QString preemptMode;  // empty for the cluster's
    Seconds graceTime{};
    QList<Limit> limits;
    QList<TresUsage> usage;

    const Key &key() const { return name; }

    JOBDECK_FIELDS(name, position, description, priority, usageFactor, flags, preempts, preemptMode, graceTime, limits,
                   usage)
    bool operator==(const Qos &) const = default;
};

} // namespace jobdeck
