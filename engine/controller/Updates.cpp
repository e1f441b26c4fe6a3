#include "Updates.h"

namespace jobdeck {
namespace {

template <class T>
void addBorrowed(Changes<T> &changes, const T &record)
{
    changes.changed.emplace_back(Row<T>(), &record);
}

// A small table is sent whole whenever it changes. The client works out which of its rows are gone.
template <class T>
void addWhole(Changes<T> &changes, const auto &entries, auto recordOf)
{
    changes.status.emplace();
    for (const auto &[key, entry] : entries)
        addBorrowed(changes, std::invoke(recordOf, entry));
}

void addJobs(Changes<Job> &changes, const State &state, const Interest &interest, const Journal *journal)
{
    const QString me = User::current().name;
    const auto isNamed = [&](JobNumber number, JobNumber family) {
        return interest.onlyJobs.isEmpty() || interest.onlyJobs.contains(number) || interest.onlyJobs.contains(family);
    };
    const auto isWanted = [&](const Job &job) {
        return (!interest.onlyMyJobs || job.user.name == me) && isNamed(job.number, familyOf(job));
    };
    const auto add = [&](JobNumber number) {
        if (const Job &job = state.find(number)->job; isWanted(job))
            addBorrowed(changes, job);
    };
    if (journal) {
        std::ranges::for_each(journal->jobs, add);
        for (const Row<Job> &job : journal->retired) {
            if (isWanted(*job))
                changes.gone.push_back(job->key());
        }
        std::ranges::copy_if(journal->renamed, std::back_inserter(changes.gone),
                             [&](const JobKey &key) { return isNamed(key.number, key.shownNumber); });
        std::ranges::sort(changes.gone);
    } else if (interest.onlyJobs.size() == 1) {
        std::ranges::for_each(state.resolve({.number = interest.onlyJobs.first()}), add);
    } else {
        for (const auto &[number, entry] : state.jobs) {
            if ((interest.needsFinishedJobs || !isFinished(entry.job.state)) && isWanted(entry.job))
                addBorrowed(changes, entry.job);
        }
    }
}

} // namespace

std::optional<protocol::Update> updateFor(const Engine &engine, const Interest &interest, const Engine::News *news)
{
    const State &state = engine.state();
    const Journal *journal = news ? &news->journal : nullptr;
    const auto &wanted = interest.tables;
    protocol::Update update;
    Delta &delta = update.delta;
    if (wanted.jobs)
        addJobs(delta.jobs, state, interest, journal);
    if (wanted.nodes && journal)
        std::ranges::for_each(journal->nodes, [&](int node) { addBorrowed(delta.nodes, state.machines[node].node); });
    else if (wanted.nodes)
        std::ranges::for_each(state.machines, [&](const Machine &machine) { addBorrowed(delta.nodes, machine.node); });
    if (wanted.partitions && (!journal || journal->partitions))
        addWhole(delta.partitions, state.partitions, &PartitionEntry::record);
    if (wanted.reservations && (!journal || journal->reservations))
        addWhole(delta.reservations, state.reservations, std::identity());
    if (wanted.licences && (!journal || journal->licences))
        addWhole(delta.licences, state.licences, std::identity());
    if (wanted.associations && (!journal || journal->accounts))
        addWhole(delta.associations, state.accounting.associations, &AssociationEntry::record);
    if (wanted.qos && (!journal || journal->accounts))
        addWhole(delta.qos, state.accounting.qos, &QosEntry::record);
    if (wanted.mail && (!news || news->mailCount > 0)) {
        delta.mail.status.emplace();
        std::ranges::for_each(engine.mailbox(), [&](const Mail &mail) { addBorrowed(delta.mail, mail); });
    }

    bool hasChanges = false;
    forEachTable(
        [&]<class T>(Changes<T> &changes, bool isWanted) {
            const bool isWhole = !news || changes.status;
            hasChanges = hasChanges || isWhole || !changes.isEmpty();
            Table<T>::sortByKey(changes.changed);
            if (isWhole)
                changes.status = {isWanted ? Coverage::All : Coverage::None, state.now};
        },
        delta, wanted);
    if (!news && wanted.jobs && interest.onlyMyJobs)
        delta.jobs.status->coverage = Coverage::Mine;
    if (!hasChanges)
        return std::nullopt;
    update.info = engine.info(interest.configuration);
    return update;
}

} // namespace jobdeck
