#pragma once

#include "State.h"

namespace jobdeck {

Result<Administered> administerReservation(State &state, const Administer &request);

// Marks the nodes of reservations that have begun, and drops those that are over.
void refreshReservations(State &state);
std::optional<Time> nextReservationChange(const State &state);

bool mayUseReservation(const Reservation &reservation, const Job &job);

} // namespace jobdeck
