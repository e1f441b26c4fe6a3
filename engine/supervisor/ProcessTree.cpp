#include "ProcessTree.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>

namespace jobdeck::supervision {
namespace {

std::string readProcFile(const std::string &path)
{
    std::string text;
    const int file = open(("/proc/" + path).c_str(), O_RDONLY | O_CLOEXEC);
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; file >= 0 && (size = read(file, buffer.data(), buffer.size())) > 0;)
        text.append(buffer.data(), size);
    if (file >= 0)
        close(file);
    return text;
}

std::vector<std::int64_t> numbersIn(const char *text)
{
    std::vector<std::int64_t> numbers;
    for (char *end = nullptr;; text = end) {
        const std::int64_t number = std::strtoll(text, &end, 10);
        if (end == text)
            return numbers;
        numbers.push_back(number);
    }
}

// The fields of /proc/PID/stat, by the numbers that proc(5) gives them.
struct ProcessStatus {
    enum Field { Parent = 4, UserTicks = 14, SystemTicks, ChildUserTicks, ChildSystemTicks, Birth = 22, Pages = 24 };

    explicit ProcessStatus(pid_t process)
    {
        const std::string text = readProcFile(std::to_string(process) + "/stat");
        if (const std::size_t nameEnd = text.rfind(") "); nameEnd != std::string::npos)
            m_fields = numbersIn(text.c_str() + nameEnd + 3);
    }

    std::int64_t operator[](Field field) const
    {
        return field - Parent < std::ssize(m_fields) ? m_fields[field - Parent] : 0;
    }

private:
    std::vector<std::int64_t> m_fields;
};

std::vector<pid_t> allProcesses()
{
    std::vector<pid_t> processes;
    if (DIR *folder = opendir("/proc")) {
        while (const dirent *entry = readdir(folder)) {
            if (const auto process = pid_t(std::strtol(entry->d_name, nullptr, 10)); process > 0)
                processes.push_back(process);
        }
        closedir(folder);
    }
    return processes;
}

} // namespace

// /proc/PID/task/TID/children would be quicker, but kernels may lack it and it can miss children that come and go.
std::vector<pid_t> descendantsOf(pid_t root)
{
    const uid_t owner = getuid();
    std::vector<std::pair<pid_t, pid_t>> byParent;
    for (const pid_t process : allProcesses()) {
        // Only processes that we could signal matter, which on a login node saves reading most of them.
        if (owner == 0 || kill(process, 0) == 0)
            byParent.emplace_back(pid_t(ProcessStatus(process)[ProcessStatus::Parent]), process);
    }
    std::ranges::sort(byParent);
    std::vector<pid_t> tree{root};
    for (std::size_t i = 0; i < tree.size() && tree.size() <= byParent.size(); ++i) {
        for (const auto &[parent, child] :
             std::ranges::equal_range(byParent, tree[i], {}, &std::pair<pid_t, pid_t>::first))
            tree.push_back(child);
    }
    return {tree.begin() + 1, tree.end()};
}

void signalEach(const std::vector<pid_t> &processes, int signal)
{
    for (const pid_t process : processes)
        kill(process, signal);
}

void killDescendants()
{
    for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
        if (reaped > 0)
            continue;
        const std::vector<pid_t> left = descendantsOf(getpid());
        if (left.empty())
            return;
        signalEach(left, SIGKILL);
        usleep(2000);
    }
}

TreeUsage usageOf(const std::vector<pid_t> &processes)
{
    const long ticksPerSecond = sysconf(_SC_CLK_TCK);
    TreeUsage usage;
    for (const pid_t process : processes) {
        using enum ProcessStatus::Field;
        const ProcessStatus status(process);
        usage.userMilliseconds += (status[UserTicks] + status[ChildUserTicks]) * 1000 / ticksPerSecond;
        usage.systemMilliseconds += (status[SystemTicks] + status[ChildSystemTicks]) * 1000 / ticksPerSecond;
        usage.kibibytes += status[Pages] * (sysconf(_SC_PAGESIZE) / 1024);
    }
    return usage;
}

std::int64_t ownKibibytesOf(const std::vector<pid_t> &processes)
{
    std::int64_t total = 0;
    for (const pid_t process : processes) {
        const std::string text = readProcFile(std::to_string(process) + "/smaps_rollup");
        for (const std::string key : {"Pss_Anon:", "Pss_Shmem:"}) {
            if (const std::size_t at = text.find(key); at != std::string::npos)
                total += std::strtoll(text.c_str() + at + key.size(), nullptr, 10);
        }
    }
    return total;
}

std::uint64_t birthOf(pid_t process)
{
    return ProcessStatus(process)[ProcessStatus::Birth];
}

std::string cancellationNotice(const std::string &what, const std::string &node, int why)
{
    constexpr std::array causes{"", " DUE TO TIME LIMIT", " DUE TO PREEMPTION", " DUE TO JOB REQUEUE",
                                " DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS"};
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    std::array<char, 32> time{};
    std::strftime(time.data(), time.size(), "%Y-%m-%dT%H:%M:%S", localtime_r(&now, &local));
    return "slurmstepd: error: *** " + what + " ON " + node + " CANCELLED AT " + time.data() +
           causes[std::size_t(why) % causes.size()] + " ***\n";
}

} // namespace jobdeck::supervision
