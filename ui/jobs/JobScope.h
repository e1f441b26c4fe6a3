#pragma once

namespace jobdeck {

// Which jobs the Jobs pane lists.
enum class JobScope { Mine, All, History };

} // namespace jobdeck
