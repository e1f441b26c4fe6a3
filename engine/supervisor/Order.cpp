#include "Order.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace jobdeck::supervision {
namespace {

void makeParents(const std::string &path)
{
    for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
        mkdir(path.substr(0, slash).c_str(), 0777);
}

bool openAs(int descriptor, const std::string &path, int flags)
{
    int file = open(path.c_str(), flags, 0666);
    if (file < 0 && errno == ENOENT && flags & O_CREAT) {
        makeParents(path);
        file = open(path.c_str(), flags, 0666);
    }
    if (file < 0 || file == descriptor)
        return file >= 0;
    dup2(file, descriptor);
    close(file);
    return true;
}

bool writeScript(const std::string &path, const std::string &script)
{
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0700);
    return file >= 0 && write(file, script.data(), script.size()) == std::ssize(script) && close(file) == 0;
}

std::vector<char *> pointersTo(std::vector<std::string> &strings)
{
    std::vector<char *> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i)
        pointers[i] = strings[i].data();
    return pointers;
}

void keepToCpus(const std::vector<std::string> &cpus)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    for (const std::string &cpu : cpus)
        CPU_SET(std::strtoul(cpu.c_str(), nullptr, 10), &allowed);
    if (!cpus.empty())
        sched_setaffinity(0, sizeof allowed, &allowed);
}

} // namespace

Order::Order(int descriptor)
{
    std::string bytes;
    std::array<char, 1 << 14> buffer{};
    for (ssize_t size = 0; (size = read(descriptor, buffer.data(), buffer.size())) > 0;)
        bytes.append(buffer.data(), size);
    for (std::size_t start = 0, end = 0; (end = bytes.find('\0', start)) != std::string::npos; start = end + 1) {
        const std::size_t equals = bytes.find('=', start);
        m_entries.emplace(bytes.substr(start, equals - start), bytes.substr(equals + 1, end - equals - 1));
    }
}

std::string Order::text(const std::string &key) const
{
    const auto found = m_entries.find(key);
    return found == m_entries.end() ? std::string() : found->second;
}

std::int64_t Order::number(const std::string &key) const
{
    return std::strtoll(text(key).c_str(), nullptr, 10);
}

std::vector<std::string> Order::all(const std::string &key) const
{
    std::vector<std::string> values;
    for (auto [entry, end] = m_entries.equal_range(key); entry != end; ++entry)
        values.push_back(entry->second);
    return values;
}

void complain(const std::string &line)
{
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
}

bool prepareFiles(const Order &order)
{
    umask(077);
    if (!writeScript(order.text("scriptFile"), order.text("script")))
        return false;
    umask(mode_t(order.number("umask")));
    const int writing = O_WRONLY | O_CREAT | O_APPEND | (order.number("append") != 0 ? 0 : O_TRUNC);
    const bool sharesOneLog = order.text("error") == order.text("output");
    return openAs(STDOUT_FILENO, order.text("output"), writing) &&
           (sharesOneLog ? dup2(STDOUT_FILENO, STDERR_FILENO) >= 0
                         : openAs(STDERR_FILENO, order.text("error"), writing)) &&
           openAs(STDIN_FILENO, order.text("input"), O_RDONLY);
}

void executeScript(const Order &order)
{
    setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (order.number("nice") > 0)
        setpriority(PRIO_PROCESS, 0, int(order.number("nice")));
    keepToCpus(order.all("cpu"));
    if (const std::string folder = order.text("workDir"); chdir(folder.c_str()) != 0) {
        complain("slurmstepd: error: couldn't chdir to `" + folder + "': " + std::strerror(errno) +
                 ": going to /tmp instead\n");
        if (chdir("/tmp") != 0)
            _exit(1);
    }
    std::vector<std::string> arguments = order.all("argument");
    arguments.insert(arguments.begin(), order.text("scriptFile"));
    std::vector<std::string> environment = order.all("variable");
    environment.push_back("SLURM_TASK_PID=" + std::to_string(getpid()));
    execve(arguments.front().c_str(), pointersTo(arguments).data(), pointersTo(environment).data());
    const int cause = errno;
    const std::string script = order.text("script");
    const std::string interpreter = script.substr(2, script.find('\n') - 2);
    complain("slurmstepd: error: execve(): bad interpreter(" + interpreter + "): " + std::strerror(cause) + "\n");
    _exit(cause);
}

} // namespace jobdeck::supervision
