#pragma once

#include "Accounts.h"

namespace jobdeck {

// By any of sacctmgr's names for it, in any letter case: MaxJobs, MaxJobsPU, MaxTRESPerUser...
std::optional<Limit::Kind> parseLimitKind(QStringView name);
bool countsTres(Limit::Kind kind);

// Takes a value as sacctmgr does: 4, 1-00:00:00 or cpu=8,mem=16G, where -1 removes. False if it is malformed.
bool setLimit(QList<Limit> &limits, Limit::Kind kind, QStringView value);
// As sacctmgr shows it; empty if there is none.
QString formatLimit(const QList<Limit> &limits, Limit::Kind kind);

} // namespace jobdeck
