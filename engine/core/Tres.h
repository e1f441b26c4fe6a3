#pragma once

#include "Units.h"

#include <QList>

namespace jobdeck {

// A generic resource such as gpu:a100:2, or a licence (which has no type).
struct Gres {
    QString name;
    QString type;
    qint64 count = 1;

    JOBDECK_FIELDS(name, type, count)
    bool operator==(const Gres &) const = default;
};
using GresList = QList<Gres>;

// "gpu:a100:2(S:0-1),ssd:1K,matlab", with or without "gres:" or "gres/" before each name.
std::optional<GresList> parseGres(QStringView text);
QString formatGres(const GresList &list);
// An empty type counts every type.
qint64 countGres(const GresList &list, QStringView name, QStringView type = {});
void addGres(GresList &list, const Gres &more);

// Trackable resources: what a job asks for or holds.
struct Tres {
    qint64 cpus = 0;
    Mebibytes memory;
    qint64 nodes = 0;
    qint64 billing = 0;
    GresList gres;
    GresList licences;

    qint64 gpus() const { return countGres(gres, u"gpu"); }
    // By Slurm's name: cpu, mem, node, billing, gres/gpu, gres/gpu:a100, license/matlab.
    qint64 amountOf(QStringView name) const;
    void add(const Tres &other, qint64 times = 1);

    JOBDECK_FIELDS(cpus, memory, nodes, billing, gres, licences)
    bool operator==(const Tres &) const = default;
};

// "cpu=2,mem=2000M,node=1,gres/gpu=1,gres/gpu:a100=1". Unknown names are passed over.
Tres parseTres(QStringView text);
QString formatTres(const Tres &tres);

} // namespace jobdeck
