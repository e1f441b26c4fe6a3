#pragma once

#include "State.h"

namespace jobdeck {

struct Slot {
    Time start;
    TimeLimit limit; // cut short for a job with --time-min
    Picks picks;
};

// Who is promised which nodes when: reservations, and the waiting jobs that this pass has planned so far.
// Like Slurm's backfill it promises whole nodes, and trusts time limits.
class Plan {
public:
    explicit Plan(const State &state);

    std::optional<Slot> fitNow(const Job &job, const PartitionEntry &partition) const;
    // As if the jobs for which `leaves` holds had given up that much room.
    std::optional<Slot> fitNowWithout(const Job &job, const PartitionEntry &partition,
                                      const std::function<std::optional<Room>(const Tenant &)> &leaves) const;
    std::optional<Slot> earliestFit(const Job &job, const PartitionEntry &partition, Time notBefore);
    // Whether enough of its nodes are up, and, if `heedsReservations`, not reserved for the time that it needs.
    bool couldFitIfIdle(const Job &job, const PartitionEntry &partition, bool heedsReservations) const;
    bool isMaintenanceAhead(const Job &job, const PartitionEntry &partition) const;

    void promise(int node, Time from, Time until);
    void noteEnd(Time end);

private:
    struct Booking {
        Time from;
        Time until;
        const Reservation *reservation = nullptr;
    };
    using RoomAdjuster = std::function<void(const Machine &, Room &)>;

    bool isReservedAgainst(int node, const Job &job, Time from, Time until) const;
    bool isPromised(int node, Time from, Time until) const;
    std::optional<Slot> fitAt(const Job &job, const PartitionEntry &partition, Time start,
                              const RoomAdjuster &adjust) const;
    std::optional<Slot> fitLater(const Job &job, const PartitionEntry &partition, Time start) const;
    const std::vector<Time> &ends();

    const State &m_state;
    std::unordered_map<int, std::vector<Booking>> m_reserved;
    std::unordered_map<int, std::map<Time, Time>> m_promised; // from, by until
    std::optional<std::vector<Time>> m_ends;                  // ascending: the moments at which room can appear
    std::vector<Time> m_newEnds;
};

} // namespace jobdeck
