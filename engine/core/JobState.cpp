#include "JobState.h"

namespace jobdeck {

std::span<const Name<JobState>> jobStateNames()
{
    using enum JobState;
    static constexpr Name<JobState> names[] = {
        {Pending, u"PENDING", u"PD"},          {Running, u"RUNNING", u"R"},
        {Suspended, u"SUSPENDED", u"S"},       {Completed, u"COMPLETED", u"CD"},
        {Cancelled, u"CANCELLED", u"CA"},      {Failed, u"FAILED", u"F"},
        {Timeout, u"TIMEOUT", u"TO"},          {NodeFail, u"NODE_FAIL", u"NF"},
        {Preempted, u"PREEMPTED", u"PR"},      {BootFail, u"BOOT_FAIL", u"BF"},
        {Deadline, u"DEADLINE", u"DL"},        {OutOfMemory, u"OUT_OF_MEMORY", u"OOM"},
        {Completing, u"COMPLETING", u"CG"},    {Configuring, u"CONFIGURING", u"CF"},
        {StageOut, u"STAGE_OUT", u"SO"},       {Expediting, u"EXPEDITING", u"EX"},
        {Resizing, u"RESIZING", u"RS"},        {Requeued, u"REQUEUED", u"RQ"},
        {RequeueFed, u"REQUEUE_FED", u"RF"},   {RequeueHold, u"REQUEUE_HOLD", u"RH"},
        {SpecialExit, u"SPECIAL_EXIT", u"SE"}, {Stopped, u"STOPPED", u"ST"},
        {Revoked, u"REVOKED", u"RV"},          {ReservationDeletedHold, u"RESV_DEL_HOLD", u"RD"},
        {Signaling, u"SIGNALING", u"SI"},      {Unknown, u"UNKNOWN", u"?"},
    };
    return names;
}

QString stateName(JobState state)
{
    return nameIn(jobStateNames(), state).full.toString();
}

QString stateCode(JobState state)
{
    return nameIn(jobStateNames(), state).brief.toString();
}

std::optional<JobState> parseJobState(QStringView nameOrCode)
{
    return valueIn(jobStateNames(), nameOrCode);
}

bool isWaiting(JobState state)
{
    using enum JobState;
    return state == Pending || state == Expediting || state == RequeueFed || state == RequeueHold ||
           state == SpecialExit || state == ReservationDeletedHold;
}

bool isFinished(JobState state)
{
    using enum JobState;
    return (state >= Completed && state <= OutOfMemory) || state == Requeued || state == Revoked;
}

bool holdsNodes(JobState state)
{
    return !isWaiting(state) && !isFinished(state) && state != JobState::Unknown;
}

} // namespace jobdeck
