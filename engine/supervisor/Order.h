#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace jobdeck::supervision {

// The job that a supervisor is to run, as read from orderDescriptor.
class Order {
public:
    explicit Order(int descriptor);

    std::string text(const std::string &key) const;
    std::int64_t number(const std::string &key) const;
    std::vector<std::string> all(const std::string &key) const;

private:
    std::multimap<std::string, std::string> m_entries;
};

// Creates the script and the logs, and makes the logs this process's own output. False if that fails.
bool prepareFiles(const Order &order);

// Becomes the job's script.
[[noreturn]] void executeScript(const Order &order);

void complain(const std::string &line);

} // namespace jobdeck::supervision
