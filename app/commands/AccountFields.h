#pragma once

#include "Field.h"
#include "core/Snapshot.h"

namespace jobdeck {

// An association as sacctmgr and sshare list it.
struct AssociationLine {
    const Association *record;
    const Snapshot *snapshot;
    int depth; // in the tree of accounts; zero where the listing is not indented
};

// Depth first: an account, its users, and then the accounts below it.
std::vector<AssociationLine> associationTree(const Snapshot &snapshot);

const std::vector<Field<AssociationLine>> &associationFields();
const std::vector<Field<Qos>> &qosFields();

} // namespace jobdeck
