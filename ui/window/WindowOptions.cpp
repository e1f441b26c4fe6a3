#include "WindowOptions.h"

#include "ui/common/WindowSettings.h"

namespace jobdeck {
namespace {

QString allJobsSetting(const QString &clusterKey)
{
    return "allJobs/" + clusterKey.toUtf8().toPercentEncoding();
}

} // namespace

JobScope WindowOptions::savedScope() const
{
    return WindowSettings().value(allJobsSetting(settingsKey), firstScope == JobScope::All).toBool() ? JobScope::All
                                                                                                     : JobScope::Mine;
}

void WindowOptions::saveScope(JobScope scope) const
{
    if (scope != JobScope::History)
        WindowSettings().setValue(allJobsSetting(settingsKey), scope == JobScope::All);
}

Interest WindowOptions::firstInterest() const
{
    return {.tables = {.jobs = true, .nodes = true, .partitions = true}, .onlyMyJobs = savedScope() != JobScope::All};
}

} // namespace jobdeck
