#pragma once

#include "Job.h"
#include "Result.h"
#include "Setting.h"
#include "Table.h"

namespace jobdeck {

struct Submitted {
    JobNumber job{};
    QStringList notices; // what sbatch said on stderr although it accepted the job
    // For --test-only, which queues nothing: when and where the job would start.
    std::optional<Job> trial;

    JOBDECK_FIELDS(job, notices, trial)
};

// What sbatch is given. The cluster reads the script's #SBATCH lines.
struct SubmitScript {
    using Reply = Submitted;

    QByteArray script;
    QString path;          // absolute; empty for a script that is in no file
    QStringList options;   // sbatch's own, which beat the script's
    QStringList arguments; // the script's
    QString workDir;
    QByteArrayList environment; // NAME=VALUE
    int umask = 022;
    QString submitLine;

    // With the working folder, environment and umask of this process.
    static SubmitScript fromHere(const QByteArray &script);
    JOBDECK_FIELDS(script, path, options, arguments, workDir, environment, umask, submitLine)
};

struct JobFailure {
    JobRef job;
    QString message;

    JOBDECK_FIELDS(job, message)
};

// Jobs that are not listed were changed as asked.
struct JobFailures {
    QList<JobFailure> failures;

    JOBDECK_FIELDS(failures)
};

struct ControlJobs {
    using Reply = JobFailures;
    enum class Action { Cancel, Hold, UserHold, Release, Requeue, RequeueHold, Suspend, Resume };

    Action action = Action::Cancel;
    QList<JobRef> jobs;

    JOBDECK_FIELDS(action, jobs)
};

struct SignalJobs {
    using Reply = JobFailures;
    enum class Reach { Steps, BatchShell, Everything };

    QList<JobRef> jobs;
    int signal = 0;
    Reach reach = Reach::Steps;

    JOBDECK_FIELDS(jobs, signal, reach)
};

// As `scontrol update JobId=...`.
struct UpdateJobs {
    using Reply = JobFailures;

    QList<JobRef> jobs;
    Settings settings;

    JOBDECK_FIELDS(jobs, settings)
};

struct Administered {
    QStringList names; // of what was created, changed or deleted

    JOBDECK_FIELDS(names)
};

// As scontrol and sacctmgr create, update and delete, with their keys.
struct Administer {
    using Reply = Administered;
    enum class Verb { Create, Update, Delete };
    enum class Subject { Node, Partition, Reservation, Account, User, Qos };

    Verb verb = Verb::Update;
    Subject subject = Subject::Node;
    QString name;    // a host list for nodes; may be empty for a new reservation
    QString account; // for a user: which of their associations; empty for all
    Settings settings;

    JOBDECK_FIELDS(verb, subject, name, account, settings)
};

struct History {
    Rows<Job> jobs; // sorted by key, with their steps

    JOBDECK_FIELDS(jobs)
};

// Jobs that were queued or running at some time in the range, finished or not.
struct ReadHistory {
    using Reply = History;

    std::optional<Time> from;
    std::optional<Time> to;
    QStringList users;        // empty for all
    QList<JobNumber> jobs;    // with their array tasks and components; empty for all
    bool earlierRuns = false; // of requeued jobs

    JOBDECK_FIELDS(from, to, users, jobs, earlierRuns)
};

struct ScriptText {
    QByteArray bytes;

    JOBDECK_FIELDS(bytes)
};

struct ReadScript {
    using Reply = ScriptText;

    JobNumber job{};

    JOBDECK_FIELDS(job)
};

struct FilePart {
    bool exists = false;
    qint64 size = 0;   // of the whole file; less than the offset asked for if it was cut short
    qint64 offset = 0; // of the bytes
    QByteArray bytes;

    JOBDECK_FIELDS(exists, size, offset, bytes)
};

// Reads a job's log. Where more than maxBytes follow the offset, the last maxBytes are returned.
struct ReadFile {
    using Reply = FilePart;

    QString path;
    qint64 offset = 0;
    qint64 maxBytes = 1 << 20;

    JOBDECK_FIELDS(path, offset, maxBytes)
};

// As salloc: a job with no script, which lasts until EndAllocation or until the process that asked has gone.
struct Allocate {
    using Reply = Submitted;

    QList<JobSpec> components;
    bool testOnly = false;

    JOBDECK_FIELDS(components, testOnly)
};

struct EndAllocation {
    using Reply = Done;

    JobNumber job{};
    ExitStatus exit;

    JOBDECK_FIELDS(job, exit)
};

struct StepGrant {
    std::optional<Step> step; // unset while other steps hold what it needs

    JOBDECK_FIELDS(step)
};

// As srun within a job. The process that asks runs the tasks, and is sent the step's signals.
struct StartStep {
    using Reply = StepGrant;

    JobNumber job{};
    JobSpec spec; // its name, size, nodes, distribution and time limit count
    bool overlap = false;
    bool exact = false;

    JOBDECK_FIELDS(job, spec, overlap, exact)
};

struct EndStep {
    using Reply = Done;

    JobNumber job{};
    QString step;
    JobState state = JobState::Completed;
    ExitStatus exit;
    Usage usage;

    JOBDECK_FIELDS(job, step, state, exit, usage)
};

// Cancels an embedded cluster's jobs and ends its host.
struct StopCluster {
    using Reply = Done;

    JOBDECK_FIELDS()
};

using Request = std::variant<SubmitScript, ControlJobs, SignalJobs, UpdateJobs, Administer, ReadHistory, ReadScript,
                             ReadFile, StopCluster, Allocate, EndAllocation, StartStep, EndStep>;
using Reply = std::variant<Done, Submitted, JobFailures, Administered, History, ScriptText, FilePart, StepGrant>;

} // namespace jobdeck
