#include "Accounting.h"

#include <limits>

namespace jobdeck {
namespace {

using Siblings = std::vector<Association *>;

void setLevelFairShare(const Siblings &siblings)
{
    double shares = 0;
    double usage = 0;
    for (const Association *sibling : siblings) {
        shares += double(sibling->shares);
        usage += usageOf(sibling->usage, u"billing");
    }
    for (Association *sibling : siblings) {
        sibling->normalisedShares = shares > 0 ? double(sibling->shares) / shares : 0;
        sibling->effectiveUsage = usage > 0 ? usageOf(sibling->usage, u"billing") / usage : 0;
        const double unused = sibling->shares > 0 ? std::numeric_limits<double>::infinity() : 0;
        sibling->levelFairShare =
            sibling->effectiveUsage > 0 ? sibling->normalisedShares / sibling->effectiveUsage : unused;
    }
}

struct FairTreeWalk {
    std::map<QString, Siblings> children; // by account
    int users = 0;
    int ranked = 0;

    // Tied users share a rank, tied accounts pool their children, and a user tied with an account ranks with its
    // best user: `tiedRank` carries that rank down.
    void rank(Siblings siblings, std::optional<int> tiedRank)
    {
        std::ranges::stable_sort(siblings, std::greater(), &Association::levelFairShare);
        for (auto next = siblings.begin(); next != siblings.end(); tiedRank.reset()) {
            const double level = (*next)->levelFairShare;
            Siblings pooled;
            for (; next != siblings.end() && (*next)->levelFairShare == level; ++next) {
                if ((*next)->user.isEmpty()) {
                    std::ranges::copy(children[(*next)->account], std::back_inserter(pooled));
                } else {
                    tiedRank = tiedRank.value_or(users - ranked);
                    (*next)->fairShare = double(*tiedRank) / users;
                    ++ranked;
                }
            }
            if (!pooled.empty())
                rank(pooled, tiedRank);
        }
    }
};

} // namespace

void rankFairTree(Accounting &accounting)
{
    FairTreeWalk walk;
    for (auto &[key, entry] : accounting.associations) {
        Association &record = entry.record;
        walk.children[record.user.isEmpty() ? record.parent : record.account].push_back(&record);
        walk.users += record.user.isEmpty() ? 0 : 1;
    }
    for (const auto &[account, siblings] : walk.children)
        setLevelFairShare(siblings);
    walk.rank(walk.children["root"], std::nullopt);
}

} // namespace jobdeck
