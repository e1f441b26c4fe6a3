#include "PolicySettings.h"

#include "scheduler/SettingValues.h"

namespace jobdeck {
namespace {

QStringList wordsOf(const QString &text)
{
    return text.toLower().split(u',', Qt::SkipEmptyParts);
}

// For a value that is a list of words, which cannot be malformed.
auto fromWords(auto apply)
{
    return [apply](const QString &text) {
        apply(wordsOf(text));
        return true;
    };
}

auto minutesOrLonger(Seconds &into)
{
    return [&into](const QString &text) {
        const auto duration = parseDuration(text);
        into = duration.value_or(into);
        return duration.has_value();
    };
}

void readSelection(SettingReader &read, Policy &policy)
{
    const auto memory = [](MemoryRequest::Per per, std::optional<MemoryRequest> &into) {
        return [per, &into](const QString &text) { return readMemory(text, per, into); };
    };
    read(u"SelectType",
         fromWords([&](const QStringList &words) { policy.wholeNodes = words.contains("select/linear"); }));
    read(u"SelectTypeParameters", fromWords([&](const QStringList &words) {
             policy.wholeCores = !words.contains("cr_cpu") && !words.contains("cr_cpu_memory");
             policy.tracksMemory = words.join(u',').contains("_memory");
             policy.leastLoadedFirst = words.contains("cr_lln");
         }));
    read(u"DefMemPerCPU", memory(MemoryRequest::Per::Cpu, policy.defaultMemory));
    read(u"DefMemPerNode", memory(MemoryRequest::Per::Node, policy.defaultMemory));
    read(u"MaxMemPerCPU", memory(MemoryRequest::Per::Cpu, policy.maxMemory));
    read(u"MaxMemPerNode", memory(MemoryRequest::Per::Node, policy.maxMemory));
    read(u"GresTypes", policy.gresTypes);
}

void readPriority(SettingReader &read, Policy &policy)
{
    PriorityWeights &weights = policy.weights;
    read(u"PriorityType",
         fromWords([&](const QStringList &words) { policy.multifactor = !words.contains("priority/basic"); }));
    read(u"PriorityFlags",
         fromWords([&](const QStringList &words) { policy.billsLargestTres = words.contains("max_tres"); }));
    read(u"PriorityWeightAge", weights.age)(u"PriorityWeightFairshare", weights.fairShare);
    read(u"PriorityWeightJobSize", weights.jobSize)(u"PriorityWeightPartition", weights.partition);
    read(u"PriorityWeightQOS", weights.qos)(u"PriorityWeightAssoc", weights.association);
    read(u"PriorityWeightTRES", weights.tres)(u"PriorityFavorSmall", policy.favourSmall);
    read(u"PriorityMaxAge", minutesOrLonger(policy.maxAge))(u"PriorityDecayHalfLife", minutesOrLonger(policy.halfLife));
    read(u"PriorityCalcPeriod", minutesOrLonger(policy.priorityPeriod));
    policy.priorityPeriod = std::max(policy.priorityPeriod, Seconds(60));
}

void readScheduling(SettingReader &read, Policy &policy)
{
    const auto parameters = [&](const QStringList &words) {
        for (const QString &word : words) {
            const int value = word.section(u'=', 1).toInt();
            if (word.startsWith("bf_max_job_test=") && value > 0)
                policy.backfillDepth = std::min(value, 10'000);
            if (word.startsWith("bf_window=") && value > 0)
                policy.backfillWindow = Minutes(value);
            policy.killsOnInvalidDependency = policy.killsOnInvalidDependency || word == "kill_invalid_depend";
        }
    };
    const auto enforce = [&](const QStringList &words) {
        policy.enforcesLimits = words.contains("limits") || words.contains("safe") || words.contains("all");
        policy.enforcesQos = words.contains("qos") || words.contains("all");
        policy.enforcesAssociations = policy.enforcesLimits || policy.enforcesQos || words.contains("associations");
    };
    const auto preemption = [&](const QStringList &words) {
        policy.preemption = words.contains("preempt/qos") ? Policy::Preemption::ByQos : Policy::Preemption::None;
        if (words.contains("preempt/partition_prio"))
            policy.preemption = Policy::Preemption::ByPartition;
    };
    const auto suspendTime = [&](const QString &text) {
        const bool isOff = QStringList{"-1", "infinite", "none"}.contains(text.toLower());
        policy.suspendTime.reset();
        return isOff || readValue(text, policy.suspendTime.emplace());
    };
    const auto firstJob = [&](const QString &text) {
        policy.firstJob = JobNumber(text.toUInt());
        return policy.firstJob != JobNumber{};
    };
    read(u"SchedulerType",
         fromWords([&](const QStringList &words) { policy.backfill = !words.contains("sched/builtin"); }));
    read(u"SchedulerParameters", fromWords(parameters))(u"DependencyParameters", fromWords(parameters));
    read(u"AccountingStorageEnforce", fromWords(enforce))(u"PreemptType", fromWords(preemption));
    read(u"PreemptMode", [&](const QString &text) { return readValue(text.toUpper(), policy.preemptMode); });
    read(u"EnforcePartLimits",
         fromWords([&](const QStringList &words) { policy.enforcesPartitionLimits = !words.contains("no"); }));
    read(u"MaxJobCount", policy.maxJobCount)(u"MaxArraySize", policy.maxArraySize)(u"FirstJobId", firstJob);
    read(u"MinJobAge", policy.minJobAge)(u"KillWait", policy.killWait)(u"JobRequeue", policy.requeues);
    read(u"SuspendTime", suspendTime)(u"SuspendTimeout", policy.suspendTimeout);
}

} // namespace

Settings defaultPolicySettings()
{
    return {{"AccountingStorageEnforce", "none"},
            {"ClusterName", "practice"},
            {"EnforcePartLimits", "NO"},
            {"FirstJobId", "1"},
            {"JobRequeue", "1"},
            {"KillWait", "30"},
            {"MaxArraySize", "1001"},
            {"MaxJobCount", "10000"},
            {"MinJobAge", "300"},
            {"PreemptMode", "OFF"},
            {"PriorityCalcPeriod", "00:05:00"},
            {"PriorityDecayHalfLife", "7-00:00:00"},
            {"PriorityFavorSmall", "no"},
            {"PriorityMaxAge", "7-00:00:00"},
            {"PriorityType", "priority/multifactor"},
            {"PriorityWeightAge", "0"},
            {"PriorityWeightAssoc", "0"},
            {"PriorityWeightFairShare", "0"},
            {"PriorityWeightJobSize", "0"},
            {"PriorityWeightPartition", "0"},
            {"PriorityWeightQOS", "0"},
            {"SchedulerType", "sched/backfill"},
            {"SelectType", "select/cons_tres"},
            {"SelectTypeParameters", "CR_CORE_MEMORY"},
            {"SuspendTime", "INFINITE"},
            {"SuspendTimeout", "30"}};
}

Result<> applyPolicySetting(ClusterConfig &config, const Setting &setting)
{
    const auto licences = [&](const QString &text) {
        const auto list = parseGres(QString(text).replace(u'*', u':'));
        config.licences.clear();
        for (const Gres &licence : list.value_or(GresList()))
            config.licences.push_back({licence.name, licence.count});
        return list.has_value();
    };
    SettingReader read(setting);
    read(u"ClusterName", [&](const QString &text) { return readValue(text.toLower(), config.name); })(u"Licenses",
                                                                                                      licences);
    readSelection(read, config.policy);
    readPriority(read, config.policy);
    readScheduling(read, config.policy);
    return read.isKnown() ? read.result() : Result<>();
}

} // namespace jobdeck
