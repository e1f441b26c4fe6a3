#include "Accounting.h"

#include <cmath>

namespace jobdeck {
namespace {

void addUsage(QList<TresUsage> &usage, const QString &tres, double amount)
{
    const auto found = std::ranges::find(usage, tres, &TresUsage::tres);
    if (found != usage.end())
        found->amount += amount;
    else if (amount > 0)
        usage << TresUsage{tres, amount};
}

void accrueOne(QList<TresUsage> &usage, const Tres &inUse, double billingRate, double kept, double seconds)
{
    for (TresUsage &entry : usage)
        entry.amount *= kept;
    if (inUse.cpus == 0)
        return;
    addUsage(usage, "billing", billingRate * seconds);
    for (const QString name : {"cpu", "mem", "node"})
        addUsage(usage, name, double(inUse.amountOf(name)) * seconds);
    for (const Gres &gres : inUse.gres) {
        addUsage(usage, "gres/" + gres.name, double(gres.count) * seconds);
        if (!gres.type.isEmpty())
            addUsage(usage, "gres/" + gres.name + u':' + gres.type, double(gres.count) * seconds);
    }
}

} // namespace

Accounting::Accounting()
{
    const Association root{
        .account = "root", .description = "default root account", .organization = "root", .qos = {"normal"}};
    associations[root.key()] = {root};
    qos["normal"] = {Qos{.name = "normal", .description = "Normal QOS default"}};
}

const AssociationEntry *Accounting::find(const QString &user, const QString &account) const
{
    if (!account.isEmpty()) {
        const auto found = associations.find(Association::keyOf(account, user));
        return found == associations.end() ? nullptr : &found->second;
    }
    for (const auto &[key, entry] : associations) {
        if (entry.record.isDefault && entry.record.user == user)
            return &entry;
    }
    return nullptr;
}

std::vector<const AssociationEntry *> Accounting::lineage(const Association::Key &key) const
{
    std::vector<const AssociationEntry *> line;
    for (auto found = associations.find(key); found != associations.end();) {
        line.push_back(&found->second);
        const Association &record = found->second.record;
        found = associations.find(Association::keyOf(record.user.isEmpty() ? record.parent : record.account));
    }
    return line;
}

QStringList Accounting::allowedQos(const Association::Key &key) const
{
    for (const AssociationEntry *entry : lineage(key)) {
        if (!entry->record.qos.isEmpty())
            return entry->record.qos;
    }
    return {"normal"};
}

QString Accounting::defaultQos(const Association::Key &key) const
{
    for (const AssociationEntry *entry : lineage(key)) {
        if (!entry->record.defaultQos.isEmpty())
            return entry->record.defaultQos;
    }
    const QStringList allowed = allowedQos(key);
    return allowed.size() == 1 ? allowed.first() : "normal";
}

const QosEntry *Accounting::findQos(const QString &name) const
{
    const auto found = qos.find(name);
    return found == qos.end() ? nullptr : &found->second;
}

void Accounting::count(const Job &job, const QString &partitionQos, const Tally &change, int sign)
{
    const auto apply = [&](Tally &tally) {
        tally.submitted += sign * change.submitted;
        tally.running += sign * change.running;
        tally.inUse.add(change.inUse, sign);
    };
    const QosEntry *own = findQos(job.spec.qos);
    for (const AssociationEntry *above : lineage(Association::keyOf(job.spec.account, job.user.name))) {
        AssociationEntry &entry = associations[above->record.key()];
        apply(entry.tally);
        entry.billingRate += double(sign * change.inUse.billing) * (own ? own->record.usageFactor : 1);
    }
    for (const QString &name : {job.spec.qos, partitionQos == job.spec.qos ? QString() : partitionQos}) {
        if (const auto found = qos.find(name); found != qos.end()) {
            apply(found->second.tally);
            apply(found->second.byUser[job.user.name]);
            apply(found->second.byAccount[job.spec.account]);
        }
    }
}

void Accounting::forgetTallies()
{
    for (auto &[key, entry] : associations)
        entry = {entry.record};
    for (auto &[name, entry] : qos)
        entry = {entry.record};
}

void Accounting::accrue(Seconds elapsed, Seconds halfLife)
{
    const auto seconds = double(elapsed.count());
    const double decayRate = halfLife.count() > 0 ? std::log(2.0) / double(halfLife.count()) : 0;
    const double kept = std::exp(-decayRate * seconds);
    // What was used early in a long interval has already decayed by its end.
    const double counted = decayRate > 0 ? (1 - kept) / decayRate : seconds;
    for (auto &[key, entry] : associations)
        accrueOne(entry.record.usage, entry.tally.inUse, entry.billingRate, kept, counted);
    for (auto &[name, entry] : qos) {
        const double rate = double(entry.tally.inUse.billing) * entry.record.usageFactor;
        accrueOne(entry.record.usage, entry.tally.inUse, rate, kept, counted);
    }
}

double usageOf(const QList<TresUsage> &usage, QStringView tres)
{
    const auto found = std::ranges::find_if(usage, [&](const TresUsage &entry) { return entry.tres == tres; });
    return found == usage.end() ? 0 : found->amount;
}

} // namespace jobdeck
