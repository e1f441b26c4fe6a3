#include "Plan.h"

#include "Nodes.h"

namespace jobdeck {

Plan::Plan(const State &state) : m_state(state)
{
    for (const auto &[name, reservation] : state.reservations) {
        for (const int node : state.findMachines(reservation.nodeList).value_or(std::vector<int>()))
            m_reserved[node].push_back({reservation.start, reservation.end, &reservation});
        m_newEnds.insert(m_newEnds.end(), {reservation.start, reservation.end});
    }
}

bool Plan::isReservedAgainst(int node, const Job &job, Time from, Time until) const
{
    const QString &own = job.spec.reservation;
    const auto bookings = m_reserved.find(node);
    if (bookings == m_reserved.end())
        return !own.isEmpty();
    if (!own.isEmpty()) {
        return std::ranges::none_of(bookings->second, [&](const Booking &booking) {
            return booking.reservation->name == own && booking.from <= from && until <= booking.until;
        });
    }
    return std::ranges::any_of(bookings->second,
                               [&](const Booking &booking) { return booking.from < until && from < booking.until; });
}

bool Plan::isPromised(int node, Time from, Time until) const
{
    const auto promises = m_promised.find(node);
    if (promises == m_promised.end())
        return false;
    const auto next = promises->second.upper_bound(from);
    return next != promises->second.end() && next->second < until;
}

std::optional<Slot> Plan::fitAt(const Job &job, const PartitionEntry &partition, Time start,
                                const RoomAdjuster &adjust) const
{
    const Demand demand(job.spec.size, m_state.policy, partition.record);
    const NodeChoices &choices = choicesFor(m_state, job.spec, partition);
    TimeLimit longest = *job.spec.timeLimit;
    const TimeLimit shortest = shortestLimit(job);
    const auto isOpen = [&](int node, TimeLimit limit) {
        const bool mustBoot = m_state.machines[node].node.status.flags & (NodeFlag::PoweredDown | NodeFlag::PoweringUp);
        const Time until = limitEnd(limit, start) + (mustBoot ? m_state.policy.bootTime : Seconds());
        return !isReservedAgainst(node, job, start, until) && !isPromised(node, start, until);
    };
    auto picks = place(demand, choices, m_state.machines, [&](int node, Room &free) {
        const Machine &machine = m_state.machines[node];
        if (!machine.node.status.isAvailable() || (!adjust && machine.free.cpus == 0) || !isOpen(node, shortest))
            return false;
        if (machine.isSpare && job.simulatedRunTime)
            return false;
        free = machine.free;
        if (adjust)
            adjust(machine, free);
        if (auto cap = partition.record.maxCpusPerNode) {
            for (const Tenant &tenant : machine.tenants)
                *cap -= tenant.partition == partition.record.position && (start == m_state.now || tenant.end > start)
                            ? tenant.room.cpus
                            : 0;
            free.cpus = std::clamp(*cap, 0, std::max(free.cpus, 0));
        }
        return true;
    });
    if (!picks)
        return std::nullopt;
    // With --time-min the job gets as much as it can have without getting in anyone's way.
    const auto allows = [&](TimeLimit limit) {
        return limit <= std::max(partition.record.maxTime, shortest) &&
               limitEnd(limit, start) <= job.spec.deadline.value_or(Time::max()) &&
               std::ranges::all_of(*picks, [&](const Pick &pick) { return isOpen(pick.node, limit); });
    };
    TimeLimit limit = longest == shortest || allows(longest) ? longest : shortest;
    while (longest.minutes - limit.minutes > Minutes(1)) {
        const TimeLimit middle{(limit.minutes + longest.minutes) / 2};
        (allows(middle) ? limit : longest) = middle;
    }
    return Slot{start, limit, std::move(*picks)};
}

std::optional<Slot> Plan::fitNow(const Job &job, const PartitionEntry &partition) const
{
    return fitAt(job, partition, m_state.now, {});
}

std::optional<Slot> Plan::fitNowWithout(const Job &job, const PartitionEntry &partition,
                                        const std::function<std::optional<Room>(const Tenant &)> &leaves) const
{
    return fitAt(job, partition, m_state.now, [&](const Machine &machine, Room &free) {
        for (const Tenant &tenant : machine.tenants) {
            if (const auto room = leaves(tenant))
                free.add(*room, 1);
        }
    });
}

std::optional<Slot> Plan::fitLater(const Job &job, const PartitionEntry &partition, Time start) const
{
    return fitAt(job, partition, start, [&](const Machine &machine, Room &free) {
        for (const Tenant &tenant : machine.tenants) {
            if (tenant.end <= start)
                free.add(tenant.room, 1);
        }
    });
}

std::optional<Slot> Plan::earliestFit(const Job &job, const PartitionEntry &partition, Time notBefore)
{
    if (auto slot = fitLater(job, partition, notBefore))
        return slot;
    const std::span later(std::ranges::upper_bound(ends(), notBefore), ends().end());
    // The first moments are tried one by one. Further out, strides and bisection give a start that is valid, and
    // the earliest unless it skips a gap between two promises.
    constexpr std::ptrdiff_t triedSingly = 16;
    std::ptrdiff_t failed = -1;
    std::ptrdiff_t index = 0;
    std::optional<Slot> slot;
    while (index < std::ssize(later) && !(slot = fitLater(job, partition, later[index]))) {
        failed = index;
        index = index < triedSingly ? index + 1 : std::max(index + 1, std::min(index * 2, std::ssize(later) - 1));
    }
    while (slot && index - failed > 1) {
        const std::ptrdiff_t middle = (failed + index) / 2;
        auto earlier = fitLater(job, partition, later[middle]);
        (earlier ? index : failed) = middle;
        if (earlier)
            slot = std::move(earlier);
    }
    return slot;
}

bool Plan::couldFitIfIdle(const Job &job, const PartitionEntry &partition, bool heedsReservations) const
{
    const Demand demand(job.spec.size, m_state.policy, partition.record);
    const Time until = limitEnd(shortestLimit(job), m_state.now);
    const auto findRoom = [&](int index, Room &free) {
        const Node &node = m_state.machines[index].node;
        free = Room::wholeOf(node);
        return node.status.isAvailable() && !(heedsReservations && isReservedAgainst(index, job, m_state.now, until));
    };
    return place(demand, choicesFor(m_state, job.spec, partition), m_state.machines, findRoom, 1).has_value();
}

bool Plan::isMaintenanceAhead(const Job &job, const PartitionEntry &partition) const
{
    const Time until = limitEnd(job, m_state.now);
    return std::ranges::any_of(m_reserved, [&](const auto &entry) {
        return std::ranges::binary_search(partition.nodes, entry.first) &&
               std::ranges::any_of(entry.second, [&](const Booking &booking) {
                   return booking.from < until && booking.reservation->flags.contains("MAINT");
               });
    });
}

void Plan::promise(int node, Time from, Time until)
{
    std::map<Time, Time> &promises = m_promised[node];
    // Overlapping promises merge, which keeps them ordered by both ends.
    for (auto next = promises.upper_bound(from); next != promises.end() && next->second < until;
         next = promises.erase(next)) {
        from = std::min(from, next->second);
        until = std::max(until, next->first);
    }
    promises[until] = from;
    noteEnd(until);
}

void Plan::noteEnd(Time end)
{
    m_newEnds.push_back(end);
}

const std::vector<Time> &Plan::ends()
{
    if (!m_ends) {
        m_ends.emplace();
        for (const Machine &machine : m_state.machines) {
            for (const Tenant &tenant : machine.tenants)
                m_newEnds.push_back(tenant.end);
        }
    }
    if (!m_newEnds.empty()) {
        std::ranges::sort(m_newEnds);
        const auto added = m_ends->insert(m_ends->end(), m_newEnds.begin(), m_newEnds.end());
        std::inplace_merge(m_ends->begin(), added, m_ends->end());
        m_ends->erase(std::unique(m_ends->begin(), m_ends->end()), m_ends->end());
        m_newEnds.clear();
    }
    return *m_ends;
}

} // namespace jobdeck
