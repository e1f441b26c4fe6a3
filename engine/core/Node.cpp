#include "Node.h"

namespace jobdeck {
namespace {

constexpr Name<NodeState> nodeStateNames[] = {
    {NodeState::Down, u"down", u"down"},
    {NodeState::Idle, u"idle", u"idle"},
    {NodeState::Allocated, u"allocated", u"alloc"},
    {NodeState::Error, u"error", u"err"},
    {NodeState::Mixed, u"mixed", u"mix"},
    {NodeState::Future, u"future", u"futr"},
    {NodeState::Unknown, u"unknown", u"unk"},
};

// In the order that scontrol lists them.
constexpr Name<NodeFlag> nodeFlagNames[] = {
    {NodeFlag::Blocked, u"BLOCKED"},
    {NodeFlag::Cloud, u"CLOUD"},
    {NodeFlag::Completing, u"COMPLETING"},
    {NodeFlag::Drain, u"DRAIN"},
    {NodeFlag::InvalidRegistration, u"INVALID_REG"},
    {NodeFlag::Fail, u"FAIL"},
    {NodeFlag::Maintenance, u"MAINTENANCE", u"MAINT"},
    {NodeFlag::PowerDown, u"POWER_DOWN"},
    {NodeFlag::PowerUp, u"POWER_UP"},
    {NodeFlag::PoweredDown, u"POWERED_DOWN"},
    {NodeFlag::RebootRequested, u"REBOOT_REQUESTED"},
    {NodeFlag::RebootIssued, u"REBOOT_ISSUED"},
    {NodeFlag::Reserved, u"RESERVED"},
    {NodeFlag::NotResponding, u"NOT_RESPONDING"},
    {NodeFlag::Planned, u"PLANNED"},
    {NodeFlag::PoweringUp, u"POWERING_UP"},
    {NodeFlag::PoweringDown, u"POWERING_DOWN"},
};

struct ShownState {
    QStringView full;
    QStringView brief;
    NodeFlags spelt; // flags that the word already tells, so that they get no suffix
};

ShownState shownState(const NodeStatus &status)
{
    using enum NodeFlag;
    const NodeFlags flags = status.flags;
    const bool isBusy = status.isBusy();
    const bool isIdle = status.state == NodeState::Idle;
    if (flags & InvalidRegistration)
        return {u"inval", u"inval", flags};
    if (flags & Maintenance && !(flags & Drain) && !isBusy && status.state != NodeState::Down)
        return {u"maint", u"maint", Maintenance};
    if (flags & (RebootRequested | RebootIssued) && !isBusy)
        return {u"reboot", u"boot", RebootRequested};
    if (flags & Drain)
        return isBusy ? ShownState{u"draining", u"drng", Completing} : ShownState{u"drained", u"drain"};
    if (flags & Fail)
        return isBusy ? ShownState{u"failing", u"failg", Completing} : ShownState{u"fail", u"fail"};
    if (flags & Completing && status.state != NodeState::Allocated && status.state != NodeState::Down)
        return {u"completing", u"comp", Completing};
    if (isIdle && !(flags & (PoweredDown | PoweringUp | PoweringDown | PowerDown | NotResponding))) {
        if (flags & Blocked)
            return {u"blocked", u"block"};
        if (flags & Reserved)
            return {u"reserved", u"resv"};
        if (flags & Planned)
            return {u"planned", u"plnd"};
    }
    const auto &name = nameIn<NodeState>(nodeStateNames, status.state);
    return {name.full, name.brief};
}

QString stateSuffix(NodeFlags flags, bool showsPlans)
{
    using enum NodeFlag;
    static constexpr std::pair<NodeFlag, char16_t> suffixes[] = {
        {Maintenance, u'$'}, {RebootIssued, u'^'}, {RebootRequested, u'@'}, {PoweringUp, u'#'}, {PoweringDown, u'%'},
        {PoweredDown, u'~'}, {PowerDown, u'!'},    {NotResponding, u'*'},   {Completing, u'+'}, {Planned, u'-'}};
    for (const auto &[flag, suffix] : suffixes) {
        if (flags & flag && (flag != Planned || showsPlans))
            return QChar(suffix);
    }
    return {};
}

} // namespace

NodeStatus NodeStatus::parse(QStringView complete)
{
    NodeStatus status;
    for (const QStringView word : complete.tokenize(u'+')) {
        if (const auto state = valueIn<NodeState>(nodeStateNames, word))
            status.state = *state;
        else if (const auto flag = valueIn<NodeFlag>(nodeFlagNames, word))
            status.flags |= *flag;
    }
    return status;
}

QString NodeStatus::complete() const
{
    QString text = nameIn<NodeState>(nodeStateNames, state).full.toString().toUpper();
    for (const auto &flag : nodeFlagNames) {
        if (flags & flag.value)
            text.append(u'+').append(flag.full);
    }
    return text;
}

QString NodeStatus::name() const
{
    const ShownState shown = shownState(*this);
    return shown.full.toString() + stateSuffix(flags & ~shown.spelt, shown.full == u"mixed");
}

QString NodeStatus::code() const
{
    const ShownState shown = shownState(*this);
    return shown.brief.toString() + stateSuffix(flags & ~shown.spelt, shown.full == u"mixed");
}

bool NodeStatus::isBusy() const
{
    return state == NodeState::Allocated || state == NodeState::Mixed || flags & NodeFlag::Completing;
}

bool NodeStatus::isAvailable() const
{
    using enum NodeFlag;
    const bool isUp = state == NodeState::Idle || state == NodeState::Mixed || state == NodeState::Allocated;
    const bool isSilent = flags & NotResponding && !(flags & (PoweredDown | PoweringUp));
    return isUp && !isSilent && !(flags & (Drain | Fail | PoweringDown | InvalidRegistration));
}

qint64 Node::allocatedGpus() const
{
    qint64 total = 0;
    for (const GresShare &share : allocatedGres)
        total += share.gres.name == u"gpu" ? share.gres.count : 0;
    return total;
}

} // namespace jobdeck
