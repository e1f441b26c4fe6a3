#pragma once

#include "Engine.h"
#include "Protocol.h"

namespace jobdeck {

// What a client with that interest is to be told: everything, or with `news` only what has changed, if anything.
// The rows point into the engine, so the update must be sent before the engine is next called.
std::optional<protocol::Update> updateFor(const Engine &engine, const Interest &interest, const Engine::News *news);

} // namespace jobdeck
