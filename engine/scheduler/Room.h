#pragma once

#include "core/Node.h"

#include <QVarLengthArray>

namespace jobdeck {

// An amount of one node's resources: what is free there, or what a job needs of it.
struct Room {
    int cpus = 0;
    Mebibytes memory;
    QVarLengthArray<qint64, 3> gres; // one count for each entry of Node::gres

    static Room wholeOf(const Node &node)
    {
        Room room{node.cpus - node.reservedCpus, node.memory - node.reservedMemory};
        for (const Gres &gres : node.gres)
            room.gres << gres.count;
        return room;
    }

    void add(const Room &other, int times)
    {
        cpus += other.cpus * times;
        memory += other.memory * times;
        for (qsizetype i = 0; i < other.gres.size(); ++i)
            gres[i] += other.gres[i] * times;
    }

    bool holds(const Room &need) const
    {
        return need.cpus <= cpus && need.memory <= memory &&
               std::equal(need.gres.begin(), need.gres.end(), gres.begin(), std::less_equal());
    }
};

// One node of a placement.
struct Pick {
    int node = 0;
    int tasks = 0;
    Room room;
};
using Picks = std::vector<Pick>;

} // namespace jobdeck
