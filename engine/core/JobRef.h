#pragma once

#include "IndexSet.h"

namespace jobdeck {

enum class JobNumber : quint32 {};

inline QString toString(JobNumber number)
{
    return QString::number(quint32(number));
}

// A job as users name it: 7, 7_3, 7_[1-5], 5+1 or 7.0. A bare number means a whole array.
struct JobRef {
    JobNumber number{};
    std::optional<IndexSet> tasks;
    std::optional<int> component;
    QString step; // a number, or batch

    static std::optional<JobRef> parse(QStringView text);
    QString toString() const;

    JOBDECK_FIELDS(number, tasks, component, step)
    bool operator==(const JobRef &) const = default;
};

} // namespace jobdeck
