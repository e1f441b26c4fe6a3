#include "AccountAdmin.h"

#include "Priority.h"
#include "SettingValues.h"
#include "core/LimitNames.h"

namespace jobdeck {
namespace {

using AdminVerb = Administer::Verb;

// Nothing if the setting is neither a limit nor RawUsage.
std::optional<Result<>> applyLimitOrUsage(QList<Limit> &limits, QList<TresUsage> &usage, const Setting &setting)
{
    if (const auto kind = parseLimitKind(setting.key))
        return setLimit(limits, *kind, setting.value) ? Result<>() : invalidSetting(setting);
    if (!setting.is(u"RawUsage"))
        return std::nullopt;
    usage.clear();
    return setting.value == "0" ? Result<>() : invalidSetting(setting);
}

Result<> checkQosExist(const Accounting &accounting, const QStringList &names)
{
    for (const QString &name : names) {
        if (!name.isEmpty() && !accounting.findQos(name))
            return refusal(QString("You gave a bad qos '%1'.").arg(name));
    }
    return {};
}

Result<> applyAssociationSetting(const Accounting &accounting, Association &record, const Setting &setting)
{
    if (auto applied = applyLimitOrUsage(record.limits, record.usage, setting))
        return *applied;
    if (setting.key.startsWith("QOS", Qt::CaseInsensitive) && record.qos.isEmpty())
        record.qos = accounting.allowedQos(Association::keyOf(record.user.isEmpty() ? record.parent : record.account));
    const auto parent = [&](const QString &text) {
        const auto line = accounting.lineage(Association::keyOf(text.toLower()));
        record.parent = text.toLower();
        return record.user.isEmpty() && !line.empty() && std::ranges::none_of(line, [&](const AssociationEntry *above) {
                   return above->record.account == record.account;
               });
    };
    const auto defaultAccount = [&](const QString &text) {
        record.isDefault = record.account == text.toLower();
        return true;
    };
    SettingReader read(setting);
    read(u"Description", record.description)(u"Organization", record.organization)(u"Parent", parent);
    read(u"Fairshare", record.shares)(u"Share", record.shares)(u"Shares", record.shares)(u"Priority", record.priority);
    read(u"QOS", record.qos)(u"QosLevel", record.qos)(u"DefaultQOS", record.defaultQos)(u"DefaultAccount",
                                                                                        defaultAccount);
    const Result<> result = read.result();
    record.qos.sort();
    return result ? checkQosExist(accounting, record.qos + QStringList{record.defaultQos}) : result;
}

Result<> applyQosSetting(const Accounting &accounting, Qos &record, const Setting &setting)
{
    if (auto applied = applyLimitOrUsage(record.limits, record.usage, setting))
        return *applied;
    const auto grace = [&](const QString &text) {
        if (const auto duration = parseDuration(text); duration && text.contains(u':'))
            return (record.graceTime = *duration, true);
        return readValue(text, record.graceTime);
    };
    SettingReader read(setting);
    read(u"Description", record.description)(u"Priority", record.priority)(u"UsageFactor", record.usageFactor);
    read(u"Flags", record.flags)(u"Preempt", record.preempts)(u"PreemptMode", record.preemptMode)(u"GraceTime", grace);
    static const QStringList known{"DenyOnLimit", "OverPartQOS", "PartitionMaxNodes", "PartitionMinNodes",
                                   "PartitionTimeLimit"};
    for (QString &flag : record.flags) {
        const auto spelt = std::ranges::find_if(
            known, [&](const QString &name) { return name.compare(flag, Qt::CaseInsensitive) == 0; });
        if (spelt == known.end())
            return unsupportedSetting({"Flags=" + flag});
        flag = *spelt;
    }
    const Result<> result = read.result();
    return result ? checkQosExist(accounting, record.preempts) : result;
}

Result<Administered> administerQos(Accounting &accounting, const Administer &request)
{
    const QString name = request.name.toLower();
    const bool exists = accounting.qos.contains(name);
    if (exists == (request.verb == AdminVerb::Create))
        return Administered{};
    if (request.verb == AdminVerb::Delete) {
        if (accounting.qos.at(name).tally.submitted > 0)
            return refusal("Job(s) active, cancel job(s) before remove");
        accounting.qos.erase(name);
        for (auto &[key, entry] : accounting.associations) {
            entry.record.qos.removeAll(name);
            entry.record.defaultQos = entry.record.defaultQos == name ? QString() : entry.record.defaultQos;
        }
        for (auto &[other, entry] : accounting.qos)
            entry.record.preempts.removeAll(name);
        return Administered{{name}};
    }
    Qos record = exists ? accounting.qos.at(name).record : Qos{.name = name, .description = name};
    for (const auto &[other, entry] : accounting.qos)
        record.position = exists ? record.position : std::max(record.position, entry.record.position + 1);
    for (const Setting &setting : request.settings) {
        if (const auto applied = applyQosSetting(accounting, record, setting); !applied)
            return applied.error();
    }
    accounting.qos[name].record = record;
    return Administered{{name}};
}

Result<Administered> deleteAssociations(Accounting &accounting, const std::vector<Association> &records)
{
    Administered deleted;
    for (const Association &record : records) {
        if (accounting.associations.at(record.key()).tally.submitted > 0)
            return refusal("Job(s) active, cancel job(s) before remove");
        if (record.key() == Association::keyOf("root"))
            return refusal("You are not allowed to remove the root account.");
        std::vector<Association::Key> doomed;
        for (const auto &[key, entry] : accounting.associations) {
            const auto isRecord = [&](const AssociationEntry *above) { return above->record.key() == record.key(); };
            if (std::ranges::any_of(accounting.lineage(key), isRecord))
                doomed.push_back(key);
        }
        for (const Association::Key &key : doomed)
            accounting.associations.erase(key);
        deleted.names << record.account;
    }
    return deleted;
}

Result<std::vector<Association>> associationsNamedBy(const Accounting &accounting, const Administer &request)
{
    const bool isUser = request.subject == Administer::Subject::User;
    const QString user = isUser ? request.name : QString();
    QString account = (isUser ? request.account : request.name).toLower();
    std::vector<Association> records;
    if (request.verb != AdminVerb::Create) {
        for (const auto &[key, entry] : accounting.associations) {
            if (entry.record.user == user && (account.isEmpty() || entry.record.account == account))
                records.push_back(entry.record);
        }
        return records;
    }
    account = account.isEmpty() ? valueOf(request.settings, u"DefaultAccount").toLower() : account;
    if (account.isEmpty() || (isUser && !accounting.associations.contains(Association::keyOf(account))))
        return refusal(QString("No account '%1' exists.").arg(account));
    if (accounting.associations.contains(Association::keyOf(account, user)))
        return records;
    if (isUser)
        records.push_back({.account = account, .user = user, .isDefault = !accounting.find(user, {})});
    else
        records.push_back({.account = account, .parent = "root", .description = account, .organization = account});
    return records;
}

// Every user keeps exactly one default account.
void settleDefaultAccounts(Accounting &accounting, const std::vector<Association> &changed)
{
    for (auto &[key, entry] : accounting.associations) {
        for (const Association &record : changed) {
            if (record.isDefault && record.user == entry.record.user && record.key() != key)
                entry.record.isDefault = false;
        }
    }
    for (auto &[key, entry] : accounting.associations) {
        if (!entry.record.user.isEmpty() && !accounting.find(entry.record.user, {}))
            entry.record.isDefault = true;
    }
}

Result<Administered> administerAssociations(Accounting &accounting, const Administer &request)
{
    auto records = associationsNamedBy(accounting, request);
    if (!records)
        return records.error();
    if (request.verb == AdminVerb::Delete) {
        auto deleted = deleteAssociations(accounting, *records);
        settleDefaultAccounts(accounting, {});
        return deleted;
    }
    Administered changed;
    for (Association &record : *records) {
        const QString parent = valueOf(request.settings, u"Parent").toLower();
        if (request.verb == AdminVerb::Create && !parent.isEmpty() && parent != "root")
            record.organization = parent;
        for (const Setting &setting : request.settings) {
            if (const auto applied = applyAssociationSetting(accounting, record, setting); !applied)
                return applied.error();
        }
        accounting.associations[record.key()].record = record;
        changed.names << record.account;
    }
    settleDefaultAccounts(accounting, *records);
    return changed;
}

} // namespace

Result<Administered> administerAccounts(State &state, const Administer &request)
{
    Accounting next = state.accounting;
    auto result = request.subject == Administer::Subject::Qos ? administerQos(next, request)
                                                              : administerAssociations(next, request);
    if (result && !result->names.isEmpty()) {
        state.accounting = std::move(next);
        state.recountAccounts();
        state.journal.accountsToStore = true;
        refreshPriorities(state);
    }
    return result;
}

} // namespace jobdeck
