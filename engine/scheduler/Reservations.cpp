#include "Reservations.h"

#include "Lifecycle.h"
#include "SettingValues.h"
#include "core/Tr.h"

namespace jobdeck {
namespace {

struct ReservationDraft {
    Reservation record;
    std::optional<TimeLimit> duration;
    int nodeCount = 0;
    bool namesNodes = false;
};

Result<> applyReservationSetting(ReservationDraft &draft, const Setting &setting, Time now)
{
    Reservation &record = draft.record;
    const auto time = [&](Time &into) {
        return [&](const QString &text) {
            const auto parsed = parseTime(text, now);
            into = parsed.value_or(into);
            return parsed.has_value();
        };
    };
    const auto nodes = [&](const QString &text) { return draft.namesNodes = readValue(text, record.nodeList); };
    SettingReader read(setting);
    read(u"StartTime", time(record.start))(u"EndTime", time(record.end))(u"Duration", draft.duration);
    read(u"Nodes", nodes)(u"NodeCnt", draft.nodeCount)(u"NodeCount", draft.nodeCount);
    read(u"PartitionName", record.partition)(u"Partition", record.partition)(u"Flags", record.flags);
    read(u"Users", record.users)(u"User", record.users)(u"Accounts", record.accounts)(u"Account", record.accounts);
    return read.result();
}

Result<> settleReservationFlags(ReservationDraft &draft)
{
    static const QStringList known{"MAINT", "OVERLAP", "IGNORE_JOBS", "SPEC_NODES", "ALL_NODES"};
    QStringList flags =
        draft.record.flags.join(u',').toUpper().replace("MAINTENANCE", "MAINT").split(u',', Qt::SkipEmptyParts);
    if (draft.namesNodes)
        flags << "SPEC_NODES";
    if (draft.record.nodeList.compare("ALL", Qt::CaseInsensitive) == 0 && draft.record.partition.isEmpty())
        flags << "ALL_NODES";
    for (const QString &flag : std::as_const(flags)) {
        if (!known.contains(flag))
            return unsupportedSetting({"Flags=" + flag});
    }
    draft.record.flags = known;
    draft.record.flags.removeIf([&](const QString &flag) { return !flags.contains(flag); });
    return {};
}

bool isReservedByOther(const State &state, const Reservation &wanted, int node)
{
    if (wanted.flags.contains("MAINT") || wanted.flags.contains("OVERLAP"))
        return false;
    return std::ranges::any_of(state.reservations, [&](const auto &entry) {
        const Reservation &other = entry.second;
        return other.name != wanted.name && other.start < wanted.end && wanted.start < other.end &&
               std::ranges::binary_search(state.findMachines(other.nodeList).value_or(std::vector<int>()), node);
    });
}

bool isBusyDuring(const State &state, const Reservation &wanted, int node)
{
    return !wanted.flags.contains("IGNORE_JOBS") &&
           std::ranges::any_of(state.machines[node].tenants, [&](const Tenant &tenant) {
               const bool isInside =
                   !wanted.name.isEmpty() && state.find(tenant.job)->job.spec.reservation == wanted.name;
               return tenant.end > wanted.start && !isInside;
           });
}

Result<std::vector<int>> chooseReservedNodes(const State &state, ReservationDraft &draft)
{
    Reservation &record = draft.record;
    const bool takesAll = record.nodeList.compare("ALL", Qt::CaseInsensitive) == 0;
    const bool choosesNodes = draft.nodeCount > 0 && !draft.namesNodes;
    for (const auto &[name, partition] : state.partitions) {
        if (choosesNodes && record.partition.isEmpty() && partition.record.isDefault)
            record.partition = name;
    }
    const PartitionEntry *partition = state.findPartition(record.partition);
    if (!partition && (choosesNodes || !record.partition.isEmpty()))
        return refusal("Invalid partition name specified");
    auto nodes = partition && (takesAll || choosesNodes) ? partition->nodes : state.findMachines(record.nodeList);
    if (!nodes)
        return refusal("Invalid node name specified");
    const auto isReserved = [&](int node) { return isReservedByOther(state, record, node); };
    const auto isBusy = [&](int node) { return isBusyDuring(state, record, node); };
    if (choosesNodes) {
        std::erase_if(
            *nodes, [&](int n) { return isReserved(n) || isBusy(n) || !state.machines[n].node.status.isAvailable(); });
        if (std::ssize(*nodes) < draft.nodeCount)
            return refusal("Requested nodes are busy");
        nodes->resize(draft.nodeCount);
    }
    if (nodes->empty())
        return refusal("CoreCnt, Nodes, NodeCnt, BurstBuffer or Licenses must be specified.  No reservation created.");
    if (std::ranges::any_of(*nodes, isReserved))
        return refusal("Requested reservation overlaps with another reservation");
    if (std::ranges::any_of(*nodes, isBusy))
        return refusal("Requested nodes are busy");
    return *nodes;
}

Result<> settleReservation(const State &state, ReservationDraft &draft)
{
    Reservation &record = draft.record;
    if (record.start == Time())
        return refusal("A start time must be given.  No reservation created.");
    if (draft.duration)
        record.end = limitEnd(*draft.duration, record.start);
    if (record.end == Time())
        return refusal("An end time or duration must be given.  No reservation created.");
    if (record.end <= std::max(record.start, state.now))
        return refusal("Invalid time specified");
    if (record.users.isEmpty() && record.accounts.isEmpty())
        return refusal("Either Users/Groups and/or Accounts must be specified.  No reservation created.");
    if (auto flagged = settleReservationFlags(draft); !flagged)
        return flagged;
    const auto nodes = chooseReservedNodes(state, draft);
    if (!nodes)
        return nodes.error();
    record.nodeList = state.hostListOf(*nodes);
    record.total = state.totalOf(*nodes);
    record.cores = 0;
    for (const int node : *nodes)
        record.cores += state.machines[node].node.sockets * state.machines[node].node.coresPerSocket;
    for (int serial = 1; record.name.isEmpty(); ++serial) {
        const QString name = (record.accounts + record.users).first() + u'_' + QString::number(serial);
        record.name = state.reservations.contains(name) ? QString() : name;
    }
    return {};
}

std::vector<JobNumber> jobsInReservation(const State &state, const QString &name)
{
    std::vector<JobNumber> numbers;
    for (const auto &[number, entry] : state.jobs) {
        if (entry.job.spec.reservation == name && !isFinished(entry.job.state))
            numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

void dropReservation(State &state, const QString &name)
{
    for (const JobNumber number : jobsInReservation(state, name)) {
        JobEntry &entry = *state.find(number);
        if (holdsNodes(entry.job.state)) {
            stopJob(state, entry, JobState::Timeout);
            continue;
        }
        state.change(entry, [](Job &job) {
            job.spec.reservation.clear();
            job.priority = 0;
            job.reason = "ReservationDeleted";
        });
    }
    state.reservations.erase(name);
    state.journal.reservations = true;
}

} // namespace

Result<Administered> administerReservation(State &state, const Administer &request)
{
    const auto existing = state.reservations.find(request.name);
    const bool exists = existing != state.reservations.end();
    if (exists == (request.verb == Administer::Verb::Create))
        return refusal(exists ? "Duplicate reservation name" : "Requested reservation is invalid");
    ReservationDraft draft{exists ? existing->second : Reservation{.name = request.name}};
    if (request.verb == Administer::Verb::Delete) {
        const auto isRunning = [&](JobNumber number) { return holdsNodes(state.find(number)->job.state); };
        if (std::ranges::any_of(jobsInReservation(state, request.name), isRunning))
            return refusal("Requested reservation is in use");
        dropReservation(state, request.name);
    } else {
        const Seconds length = draft.record.end - draft.record.start;
        for (const Setting &setting : request.settings) {
            if (const auto applied = applyReservationSetting(draft, setting, state.now); !applied)
                return applied.error();
        }
        if (exists && valueOf(request.settings, u"EndTime").isEmpty())
            draft.record.end = draft.record.start + length;
        if (const auto settled = settleReservation(state, draft); !settled)
            return settled.error();
        state.reservations[draft.record.name] = draft.record;
        state.journal.reservations = true;
    }
    refreshReservations(state);
    return Administered{{draft.record.name}};
}

void refreshReservations(State &state)
{
    std::vector<NodeFlags> marks(state.machines.size());
    for (const auto &[name, reservation] : std::map(state.reservations)) {
        if (reservation.end <= state.now)
            dropReservation(state, name);
        if (!reservation.isActive(state.now))
            continue;
        for (const int node : state.findMachines(reservation.nodeList).value_or(std::vector<int>()))
            marks[node] |=
                reservation.flags.contains("MAINT") ? NodeFlag::Reserved | NodeFlag::Maintenance : NodeFlag::Reserved;
    }
    for (Machine &machine : state.machines) {
        NodeFlags &flags = machine.node.status.flags;
        const NodeFlags next = (flags & ~(NodeFlag::Reserved | NodeFlag::Maintenance)) | marks[machine.node.position];
        if (std::exchange(flags, next) != next)
            state.journal.nodes.insert(machine.node.position);
    }
    state.needsPass = true;
}

std::optional<Time> nextReservationChange(const State &state)
{
    std::optional<Time> next;
    for (const auto &[name, reservation] : state.reservations) {
        const Time change = reservation.start > state.now ? reservation.start : reservation.end;
        next = std::min(next.value_or(change), change);
    }
    return next;
}

bool mayUseReservation(const Reservation &reservation, const Job &job)
{
    const auto admits = [](const QStringList &names, const QString &name) {
        const bool denies = !names.isEmpty() && names.first().startsWith(u'-');
        return names.isEmpty() || (denies ? !names.contains(u'-' + name) : names.contains(name));
    };
    return admits(reservation.users, job.user.name) && admits(reservation.accounts, job.spec.account);
}

} // namespace jobdeck
