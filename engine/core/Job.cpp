#include "Job.h"

#include <grp.h>
#include <pwd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <limits>
#include <vector>

namespace jobdeck {

User User::current()
{
    static const User me = [] {
        std::vector<char> buffer(1 << 16);
        passwd account{};
        passwd *foundAccount = nullptr;
        getpwuid_r(getuid(), &account, buffer.data(), buffer.size(), &foundAccount);
        const QString name = foundAccount ? QString::fromUtf8(account.pw_name) : QString::number(getuid());
        struct group team{};
        struct group *foundTeam = nullptr;
        getgrgid_r(getgid(), &team, buffer.data(), buffer.size(), &foundTeam);
        return User{name, getuid(), foundTeam ? QString::fromUtf8(team.gr_name) : QString::number(getgid()), getgid()};
    }();
    return me;
}

ExitStatus ExitStatus::fromWaitStatus(int status)
{
    return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)} : ExitStatus{.code = WEXITSTATUS(status)};
}

QString ExitStatus::toString() const
{
    return QString::number(code) + u':' + QString::number(signal);
}

JobKey Job::key() const
{
    constexpr quint32 afterEveryTask = std::numeric_limits<quint32>::max();
    if (array)
        return {array->array, array->task.value_or(afterEveryTask), number, submit};
    return {het ? het->leader : number, 0, number, submit};
}

QString Job::id() const
{
    if (array && !array->task)
        return toString(array->array) + "_[" + array->waiting.toString() + u']';
    return ref().toString();
}

JobRef Job::ref() const
{
    if (het)
        return {.number = het->leader, .component = het->offset};
    if (!array)
        return {.number = number};
    if (!array->task)
        return {.number = array->array, .tasks = array->waiting.indices};
    IndexSet task;
    task.insert(*array->task);
    return {.number = array->array, .tasks = task};
}

bool Job::matches(const JobRef &ref) const
{
    if (ref.component)
        return het && *het == HetPlace{ref.number, *ref.component};
    if (!ref.tasks)
        return ref.number == number || ref.number == key().shownNumber;
    if (!array || array->array != ref.number)
        return false;
    if (array->task)
        return ref.tasks->contains(*array->task);
    return std::ranges::any_of(ref.tasks->values(),
                               [&](quint32 task) { return array->waiting.indices.contains(task); });
}

qint64 Job::jobCount() const
{
    return array && !array->task ? array->waiting.indices.size() : 1;
}

Seconds Job::runTime(Time now) const
{
    if (!start || isWaiting(state))
        return {};
    const bool hasEnded = isFinished(state) || state == JobState::Completing;
    const Time until = hasEnded && end ? *end : suspendedAt.value_or(now);
    return std::max(until - *start - suspendedFor, Seconds{});
}

} // namespace jobdeck
