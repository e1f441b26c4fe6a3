#pragma once

#include "ClusterConfig.h"
#include "Room.h"

namespace jobdeck {

// A job's size as arithmetic: what any number of its tasks needs of a node.
class Demand {
public:
    Demand(const JobSize &size, const Policy &policy, const Partition &partition);

    int minNodes() const { return m_minNodes; }
    int maxNodes() const { return m_maxNodes; }
    // More than minNodes() for --nodes=2-4.
    int wantedNodes() const { return m_size.maxNodes ? m_maxNodes : m_minNodes; }
    int tasksOn(int nodes) const;
    int minTasksPerNode() const { return m_size.tasks ? 1 : m_size.tasksPerNode.value_or(1); }
    // What --gpus asks for, which may be split over the nodes in any way.
    qint64 sharedGres() const { return m_size.gresPerJob.isEmpty() ? 0 : m_size.gresPerJob.first().count; }
    const JobSize &size() const { return m_size; }
    bool prefersEmptyNodes() const { return m_prefersEmptyNodes; }

    // Nothing if `free` does not hold it.
    std::optional<Room> need(const Node &node, const Room &free, int tasks, qint64 shared) const;
    int tasksPerCoreOn(const Node &node) const;
    int mostTasks(const Node &node, const Room &free) const;
    qint64 mostShared(const Node &node, const Room &free, int tasks) const;

    // Before rounding to whole cores, as Slurm shows it while the job waits.
    Tres requested(Mebibytes nodeMemory) const;

private:
    bool addGresNeeds(Room &room, const Node &node, const Room &free, int tasks, qint64 shared) const;

    JobSize m_size;
    int m_minNodes = 1;
    int m_maxNodes = 1;
    bool m_wholeCores = true;
    bool m_tracksMemory = true;
    bool m_prefersEmptyNodes = false;
};

} // namespace jobdeck
