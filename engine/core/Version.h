#pragma once

namespace jobdeck {

const char *jobdeckVersion();

// The release whose behaviour the embedded engine and the commands follow.
inline constexpr const char *followedSlurmRelease = "24.11.5";

} // namespace jobdeck
