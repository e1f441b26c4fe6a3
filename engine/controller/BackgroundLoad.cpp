#include "BackgroundLoad.h"

#include "ConfFile.h"
#include "scheduler/Scheduler.h"
#include "scheduler/SettingValues.h"

#include <QRandomGenerator>

#include <cmath>

namespace jobdeck {
namespace {

struct SimulatedGroup {
    const char *account;
    std::array<const char *, 3> cpuJobs;
    const char *gpuJob;
};

constexpr std::array<SimulatedGroup, 5> simulatedGroups{{
    {"astro", {"nbody", "lightcone", "halo-finder"}, "lens-train"},
    {"bio", {"align", "assemble", "call-variants"}, "fold"},
    {"chem", {"relax", "md-run", "band-gap"}, "md-gpu"},
    {"climate", {"ocean-spinup", "ensemble", "regrid"}, "downscale"},
    {"ml", {"tokenise", "features", "evaluate"}, "finetune"},
}};
constexpr int usersPerGroup = 3;

User simulatedUser(int group, int member)
{
    const QString account = simulatedGroups[group].account;
    return {account + QString::number(member + 1), quint32(60001 + group * usersPerGroup + member), account,
            quint32(60001 + group)};
}

void addSimulatedAccounts(Scheduler &scheduler)
{
    using enum Administer::Subject;
    for (int group = 0; group < std::ssize(simulatedGroups); ++group) {
        const QString account = simulatedGroups[group].account;
        if (scheduler.state().accounting.associations.contains(Association::keyOf(account)))
            continue;
        std::ignore =
            scheduler.administer({Administer::Verb::Create, Account, account, {}, {{"Description", "simulated"}}}, {});
        for (int member = 0; member < usersPerGroup; ++member)
            std::ignore =
                scheduler.administer({Administer::Verb::Create, User, simulatedUser(group, member).name, account}, {});
    }
}

NewJob inventJob(const State &state, const LoadProfile &profile, const LoadProfile::Lane &lane)
{
    // Seeded by the job's id, so that the same cluster always gets the same work.
    QRandomGenerator random(quint32(state.nextJob));
    const PartitionEntry &partition = *state.findPartition(lane.partition);
    const Node &node = state.machines[partition.nodes[random.bounded(int(partition.nodes.size()))]].node;
    const int group = random.bounded(int(simulatedGroups.size()));
    const User user = simulatedUser(group, random.bounded(usersPerGroup));
    const int cpus = node.cpus - node.reservedCpus;
    const double longest = double(Seconds(profile.longestRun).count());
    const Seconds runTime(qint64(longest * std::pow(60.0, -std::pow(random.generateDouble(), 2))));

    JobSpec spec{.name = simulatedGroups[group].cpuJobs[random.bounded(3)], .partition = lane.partition};
    const Minutes asked = std::chrono::ceil<Minutes>(runTime * (2 + random.bounded(3)));
    spec.timeLimit = std::min(TimeLimit{(asked / 15 + Minutes(1)) * 15}, partition.record.maxTime);
    spec.workDir = "/home/" + user.name;
    spec.command = spec.workDir + u'/' + spec.name + ".sh";
    const qint64 halfShare = std::max<qint64>((node.memory - node.reservedMemory).count / cpus / 512 * 256, 1);
    spec.size.memory = {{halfShare * (1 + random.bounded(2))}, MemoryRequest::Per::Cpu};
    const int kind = random.bounded(10);
    if (node.gpus() > 0) {
        const int gpus = std::max(int(node.gpus()) >> random.bounded(3), 1);
        spec.name = simulatedGroups[group].gpuJob;
        spec.size.gresPerNode = {{"gpu", {}, gpus}};
        spec.size.cpusPerTask = std::max(int(cpus * gpus / node.gpus() / 2), 1);
    } else if (kind < 3 && lane.maxNodes > 1) {
        spec.size.minNodes = 2 + random.bounded(lane.maxNodes - 1);
        spec.size.tasksPerNode = cpus;
    } else {
        spec.size.cpusPerTask = std::max(cpus >> random.bounded(4), 1);
        if (kind == 9)
            spec.array = "1-" + QString::number(8 + 4 * random.bounded(4)) + "%4";
    }
    return {{spec}, user, true, runTime};
}

} // namespace

Result<LoadProfile> LoadProfile::read(const QString &path)
{
    const auto lines = readConfFile(path);
    if (!lines)
        return lines.error();
    LoadProfile profile;
    const auto minutes = [](Minutes &into) {
        return [&into](const QString &text) { return (into = Minutes(text.toInt())).count() >= 0; };
    };
    for (const ConfLine &line : *lines) {
        Lane lane;
        for (const Setting &setting : line.settings) {
            SettingReader read(setting);
            read(u"PartitionName", lane.partition)(u"Waiting", lane.waiting)(u"MaxNodes", lane.maxNodes);
            read(u"SpareNodes", profile.spareNodes)(u"LongestRun",
                                                    minutes(profile.longestRun))(u"WarmUp", minutes(profile.warmUp));
            if (const Result<> result = read.result(); !result)
                return line.blame(result.error().message);
        }
        if (!lane.partition.isEmpty())
            profile.lanes << lane;
    }
    return profile;
}

void topUpLoad(Scheduler &scheduler, const LoadProfile &profile)
{
    const State &state = scheduler.state();
    if (!profile.lanes.isEmpty())
        addSimulatedAccounts(scheduler);
    // Each round's jobs may start at once and so make room for more, but an administrator could make that endless.
    constexpr int maxRounds = 40;
    for (int round = 0; round < maxRounds; ++round) {
        bool hasSubmitted = false;
        for (const LoadProfile::Lane &lane : profile.lanes) {
            const PartitionEntry *partition = state.findPartition(lane.partition);
            const qint64 missing =
                partition && !partition->nodes.empty() ? lane.waiting - std::ssize(partition->queue) : 0;
            for (qint64 i = 0; i < missing; ++i)
                hasSubmitted = scheduler.submit(inventJob(state, profile, lane)) || hasSubmitted;
        }
        if (!hasSubmitted)
            return;
        scheduler.schedule();
    }
}

void catchUpLoad(Scheduler &scheduler, const LoadProfile &profile, Time now)
{
    // A real job must never start in the past.
    if (!profile.lanes.isEmpty() && scheduler.state().realJobsUnderWay == 0) {
        constexpr Seconds stride(97);
        for (Time time = std::max(scheduler.state().now, now - profile.warmUp); time < now; time += stride) {
            scheduler.advanceTo(time);
            scheduler.schedule();
            topUpLoad(scheduler, profile);
        }
    }
    scheduler.advanceTo(now);
}

} // namespace jobdeck
