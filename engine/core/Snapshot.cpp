#include "Snapshot.h"

namespace jobdeck {

std::optional<QString> ClusterInfo::whyNot(Capability capability) const
{
    const auto found = std::ranges::find(missing, capability, &MissingCapability::capability);
    return found == missing.end() ? std::nullopt : std::optional(found->why);
}

Snapshot Snapshot::with(const Delta &delta) const
{
    Snapshot next = *this;
    ++next.revision;
    forEachTable([](auto &table, const auto &changes) { table = table.with(changes); }, next, delta);
    return next;
}

} // namespace jobdeck
