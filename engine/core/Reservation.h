#pragma once

#include "Tres.h"

#include <QStringList>

namespace jobdeck {

struct Reservation {
    using Key = QString;

    QString name;
    Time start;
    Time end;
    QString nodeList;
    Tres total;
    int cores = 0;
    QString partition;
    QStringList users;
    QStringList accounts;
    QStringList flags; // MAINT, IGNORE_JOBS, SPEC_NODES...

    const Key &key() const { return name; }
    bool isActive(Time now) const { return start <= now && now < end; }

    JOBDECK_FIELDS(name, start, end, nodeList, total, cores, partition, users, accounts, flags)
    bool operator==(const Reservation &) const = default;
};

struct Licence {
    using Key = QString;

    QString name;
    qint64 total = 0;
    qint64 used = 0;

    const Key &key() const { return name; }

    JOBDECK_FIELDS(name, total, used)
    bool operator==(const Licence &) const = default;
};

} // namespace jobdeck
