#include "Lifecycle.h"
#include "Nodes.h"
#include "SettingValues.h"
#include "core/Tr.h"

namespace jobdeck {
namespace {

void setNodeDown(State &state, int index)
{
    state.machines[index].node.status.state = NodeState::Down;
    for (const Tenant &tenant : std::vector(state.machines[index].tenants))
        stopJob(state, *state.find(tenant.job), JobState::NodeFail);
}

// False if the node cannot go there from where it is.
bool setNodeState(State &state, int index, const QString &word)
{
    Node &node = state.machines[index].node;
    NodeStatus &status = node.status;
    const bool isOut = status.flags & (NodeFlag::Drain | NodeFlag::Fail);
    const bool isDown = status.state == NodeState::Down || status.state == NodeState::Future;
    if (word == "DRAIN" || word == "FAIL") {
        status.flags.setFlag(NodeFlag::Drain, word == "DRAIN").setFlag(NodeFlag::Fail, word == "FAIL");
    } else if (word == "DOWN") {
        setNodeDown(state, index);
    } else if ((word == "RESUME" && (isOut || isDown)) || (word == "UNDRAIN" && isOut) || word == "IDLE") {
        status.flags &= ~(NodeFlag::Drain | NodeFlag::Fail);
        if (word != "UNDRAIN")
            status.state = NodeState::Idle;
        if (status.state != NodeState::Down) {
            node.reason = node.reasonUser = QString();
            node.reasonTime.reset();
        }
    } else if (word == "POWER_UP") {
        if (status.flags & NodeFlag::PoweredDown)
            startPowerUp(state, index);
    } else if (word == "POWER_DOWN") {
        status.flags.setFlag(NodeFlag::PowerDown, !(status.flags & (NodeFlag::PoweredDown | NodeFlag::PoweringDown)));
    } else {
        return false;
    }
    return true;
}

Result<> applyNodeSetting(State &state, int index, const Setting &setting, const User &by)
{
    Node &node = state.machines[index].node;
    bool isValid = true;
    if (setting.is(u"State")) {
        if (!setNodeState(state, index, setting.value.toUpper()))
            return refusal("Invalid node state specified");
    } else if (setting.is(u"Reason")) {
        node.reason = setting.value;
        node.reasonUser = by.name;
        node.reasonTime = state.now;
    } else if (setting.is(u"Comment")) {
        node.comment = setting.value;
    } else if (setting.is(u"Weight")) {
        const quint32 weight = setting.value.toUInt(&isValid);
        node.weight = isValid ? weight : node.weight;
    } else if (setting.is(u"Features") || setting.is(u"AvailableFeatures") || setting.is(u"ActiveFeatures")) {
        node.features = setting.value.split(u',', Qt::SkipEmptyParts);
    } else {
        return unsupportedSetting(setting);
    }
    return isValid ? Result<>() : invalidSetting(setting);
}

} // namespace

Result<Administered> administerNodes(State &state, const Administer &request, const User &by)
{
    if (request.verb != Administer::Verb::Update)
        return Error{Error::Kind::Unsupported, Tr::tr("Nodes come from slurm.conf: add or remove them there.")};
    const auto nodes = state.findMachines(request.name);
    if (!nodes || nodes->empty())
        return refusal("Invalid node name specified");
    const QString word = valueOf(request.settings, u"State").toUpper();
    if ((word == "DRAIN" || word == "DOWN" || word == "FAIL") && valueOf(request.settings, u"Reason").isEmpty())
        return refusal("You must specify a reason when DOWNING or DRAINING a node. Request denied");
    Result<Administered> result = Administered{{state.hostListOf(*nodes)}};
    for (const int index : *nodes) {
        for (const Setting &setting : request.settings) {
            if (const auto applied = applyNodeSetting(state, index, setting, by); !applied)
                result = applied.error();
        }
        refreshNode(state, index);
        state.journal.nodesToStore.insert(index);
    }
    state.choiceCache.clear();
    state.needsPass = true;
    return result;
}

} // namespace jobdeck
