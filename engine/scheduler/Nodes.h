#pragma once

#include "State.h"

namespace jobdeck {

// Brings a node's state in line with its jobs.
void refreshNode(State &state, int index);

// Power saving: idle nodes go to sleep, and wake for a job.
void startPowerUp(State &state, int index);
void startPowerDown(State &state, int index);
void ringNodeAlarm(State &state, int index);

// The nodes that a job could ever use in a partition, by its features and its named and excluded nodes.
const NodeChoices &choicesFor(const State &state, const JobSpec &spec, const PartitionEntry &partition);

// As `scontrol update NodeName=...`.
Result<Administered> administerNodes(State &state, const Administer &request, const User &by);

} // namespace jobdeck
