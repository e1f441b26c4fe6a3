#pragma once

#include "Room.h"

#include <QBitArray>

namespace jobdeck {

struct Tenant {
    JobNumber job{};
    Time end; // by its time limit
    Room room;
    int partition = 0; // its position
};

// A node, and who has what of it.
struct Machine {
    Node node;
    Room free;
    std::vector<Tenant> tenants;
    QBitArray busyCpus;
    std::optional<Time> powerChangeAt;
    bool isSpare = false; // not for simulated jobs

    explicit Machine(Node described);

    // Chooses the very CPUs and devices for a pick.
    NodeShare bind(const Pick &pick, const JobSpec &spec) const;
    Room roomOf(const NodeShare &share) const;
    void admit(const Job &job, int partition, const NodeShare &share);
    void evict(JobNumber job, const NodeShare &share);

private:
    void account(const NodeShare &share, int sign);
};

} // namespace jobdeck
