#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

namespace jobdeck::supervision {

struct TreeUsage {
    std::int64_t userMilliseconds = 0;
    std::int64_t systemMilliseconds = 0;
    std::int64_t kibibytes = 0;
};

// Everything below a process. A subreaper keeps even the orphans and daemons of its children in its tree.
std::vector<pid_t> descendantsOf(pid_t root);
void signalEach(const std::vector<pid_t> &processes, int signal);
// Kills all below this process, and waits for them.
void killDescendants();

// Quick, but counts pages that the processes share once for each.
TreeUsage usageOf(const std::vector<pid_t> &processes);
// Slower: shared pages count once, and mapped files not at all.
std::int64_t ownKibibytesOf(const std::vector<pid_t> &processes);

// Ticks after boot, which tell a process from a later one with its id. Zero if there is none.
std::uint64_t birthOf(pid_t process);

// Slurm's line for the log of a job or step that is being stopped. `what` is "JOB 7" or "STEP 7.0".
std::string cancellationNotice(const std::string &what, const std::string &node, int why);

} // namespace jobdeck::supervision
