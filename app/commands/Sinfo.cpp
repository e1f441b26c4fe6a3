#include "CommandLine.h"
#include "Commands.h"
#include "Layout.h"
#include "NodeFields.h"
#include "core/HostList.h"

#include <QHash>
#include <QSet>

namespace jobdeck {
namespace {

constexpr Option sinfoOptions[] = {
    {"all", 'a', Argument::None, "ALL"},
    {"dead", 'd'},
    {"exact", 'e'},
    {"format", 'o', Argument::Required, "FORMAT"},
    {"Format", 'O', Argument::Required},
    {"future", 'F'},
    {"hide"},
    {"iterate", 'i', Argument::Required},
    {"list-reasons", 'R'},
    {"local"},
    {"long", 'l'},
    {"noconvert"},
    {"Node", 'N'},
    {"nodes", 'n', Argument::Required},
    {"noheader", 'h'},
    {"partition", 'p', Argument::Required, "PARTITION"},
    {"reservation", 'T'},
    {"responding", 'r'},
    {"sort", 'S', Argument::Required, "SORT"},
    {"states", 't', Argument::Required},
    {"summarize", 's'},
};

bool isInState(const NodeStatus &status, const QString &word)
{
    using enum NodeFlag;
    static constexpr Name<NodeFlag> flags[] = {{Drain, u"drain"},
                                               {NotResponding, u"no_respond"},
                                               {Reserved, u"reserved", u"resv"},
                                               {Planned, u"planned", u"plnd"},
                                               {Completing, u"completing", u"comp"},
                                               {RebootRequested, u"reboot", u"boot"}};
    if (word == u"drained" || word == u"draining" || word == u"drng")
        return status.flags & Drain && status.isBusy() == (word != u"drained");
    if (const auto flag = valueIn<NodeFlag>(flags, word))
        return status.flags.testFlag(*flag);
    const NodeStatus wanted = NodeStatus::parse(word);
    if (wanted.flags)
        return status.flags.testFlags(wanted.flags);
    if (wanted.state == NodeState::Unknown && !abbreviates(word, u"unknown", 3))
        stopWith("Bad state string: \"" + word + u'"');
    return status.state == wanted.state || (wanted.state == NodeState::Allocated && status.state == NodeState::Mixed);
}

std::vector<const Node *> selectedNodes(const Snapshot &snapshot, const GivenOptions &options)
{
    const QStringList listed = expandHostList(options.text("nodes")).value_or(QStringList());
    const QSet<QString> names(listed.begin(), listed.end());
    const QString stateList =
        textOr(options.text("states").toLower(), options.has("list-reasons") ? "down,drain,fail" : "all");
    const bool needsAll = stateList.contains(u'&');
    const QStringList states = stateList.split(needsAll ? u'&' : u',', Qt::SkipEmptyParts);
    const bool onlyDead = options.has("dead"), onlyResponding = options.has("responding");
    const bool hasNames = options.has("nodes"), showsFuture = options.has("future");
    std::vector<const Node *> nodes;
    for (const Row<Node> &node : snapshot.nodes) {
        const NodeStatus &status = node->status;
        const auto matches = std::ranges::count_if(
            states, [&](const QString &word) { return word == u"all" || isInState(status, word); });
        const bool isSilent = status.flags.testFlag(NodeFlag::NotResponding);
        if (matches >= (needsAll ? states.size() : 1) && (!hasNames || names.contains(node->name)) &&
            !(isSilent ? onlyResponding : onlyDead) && (showsFuture || status.state != NodeState::Future))
            nodes.push_back(node.get());
    }
    return nodes;
}

std::vector<const Partition *> selectedPartitions(const Snapshot &snapshot, const GivenOptions &options)
{
    const QStringList names = listIn(options, "partition");
    std::vector<const Partition *> partitions;
    for (const Row<Partition> &partition : snapshot.partitions) {
        if (names.isEmpty() ? !partition->isHidden || options.has("all") : names.contains(partition->name))
            partitions.push_back(partition.get());
    }
    std::ranges::sort(partitions, {}, &Partition::position);
    return partitions;
}

QString standardNodeFormat(const GivenOptions &options, std::span<const Partition *const> partitions,
                           std::span<const Node *const> nodes)
{
    qsizetype partitionWidth = 9, nodeWidth = 9;
    for (const Partition *partition : partitions)
        partitionWidth = std::max(partitionWidth, partition->name.size() + int(partition->isDefault));
    for (const Node *node : nodes)
        nodeWidth = std::max(nodeWidth, node->name.size() + 1);
    const QString partition = QString::number(partitionWidth) + u'P';
    const bool isLong = options.has("long");
    if (options.has("summarize"))
        return u'%' + partition + " %.5a %.10l %.16F %N";
    if (options.has("Node"))
        return u'%' + QString::number(nodeWidth) + "N %.6D %." + partition +
               (isLong ? " %.11T %4c %.8z %.6m %.8d %.6w %.8f %20E" : " %6t");
    if (options.has("list-reasons"))
        return isLong ? "%20E %12U %19H %6t %N" : "%20E %9u %19H %N";
    return u'%' + partition +
           (isLong ? " %.5a %.10l %.10s %.4r %.8h %.10g %.6D %.11T %.11i %N" : " %.5a %.10l %.6D %.6t %N");
}

QHash<QString, QString> activeReservationsByNode(const Snapshot &snapshot)
{
    QHash<QString, QString> names;
    for (const Row<Reservation> &reservation : snapshot.reservations) {
        if (!reservation->isActive(wallClock()))
            continue;
        for (const QString &node : expandHostList(reservation->nodeList).value_or(QStringList()))
            names[node] = reservation->name;
    }
    return names;
}

std::vector<NodeGroup> groupNodes(const Snapshot &snapshot, const GivenOptions &options, const Layout &layout,
                                  std::span<const Partition *const> partitions, std::span<const Node *const> nodes)
{
    std::vector<const NodeField *> telling;
    bool showsPartitions = false;
    for (int index = 0; const NodeField &field : nodeFields()) {
        const bool tells =
            field.grouping == Grouping::Always || (field.grouping == Grouping::WhenExact && options.has("exact"));
        if (layout.shows(index++) && tells) {
            telling.push_back(&field);
            showsPartitions = showsPartitions || field.name.letter == 'P' || field.name.letter == 'R';
        }
    }
    const bool isByNode = options.has("Node");
    const auto reservations = activeReservationsByNode(snapshot);
    std::vector<NodeGroup> groups;
    QHash<QString, size_t> groupWithKey;
    for (const Partition *partition : partitions) {
        const size_t before = groups.size();
        NodeGroup one{partition, {}, &snapshot.info, options.has("long")};
        for (const Node *node : nodes) {
            if (!node->partitions.contains(partition->name))
                continue;
            one.nodes = {node};
            one.reservation = reservations.value(node->name);
            QString key = isByNode ? node->name + u'\n' + partition->name : QString();
            for (const NodeField *field : telling)
                key += u'\n' + field->cell(one).text;
            if (const auto found = groupWithKey.constFind(key); found != groupWithKey.cend()) {
                groups[*found].nodes.push_back(node);
            } else {
                groupWithKey.insert(key, groups.size());
                groups.push_back(one);
            }
        }
        if (groups.size() == before && showsPartitions && !isByNode && !options.has("list-reasons"))
            groups.push_back(one);
    }
    // Where partitions are not told apart, a node that is in several has come more than once.
    for (NodeGroup &group : groups) {
        std::ranges::sort(group.nodes, {}, &Node::position);
        group.nodes.erase(std::unique(group.nodes.begin(), group.nodes.end()), group.nodes.end());
    }
    return groups;
}

void printReservationList(const Snapshot &snapshot, const GivenOptions &options)
{
    if (snapshot.reservations.size() == 0) {
        printLine("No reservations in the system");
        return;
    }
    qsizetype width = 9;
    for (const Row<Reservation> &reservation : snapshot.reservations)
        width = std::max(width, reservation->name.size());
    const auto print = [&](const QStringList &cells) {
        printLine(cells[0].leftJustified(width) + cells[1].rightJustified(10) + cells[2].rightJustified(21) +
                  cells[3].rightJustified(21) + cells[4].rightJustified(13) + "  " + cells[5]);
    };
    if (!options.has("noheader"))
        print({"RESV_NAME", "STATE", "START_TIME", "END_TIME", "DURATION", "NODELIST"});
    for (const Row<Reservation> &each : snapshot.reservations)
        print({each->name, each->isActive(wallClock()) ? "ACTIVE" : "INACTIVE", shownTime(each->start),
               shownTime(each->end), formatPaddedDuration(each->end - each->start), each->nodeList});
}

void printNodeSummary(Session &session, const GivenOptions &options)
{
    const bool hasFormat = options.has("format") || options.has("Format");
    const SnapshotPtr snapshot =
        session.read({.tables = {.nodes = true, .partitions = true, .reservations = true}, .configuration = hasFormat});
    if ((options.has("long") || options.has("iterate")) && !options.has("noheader"))
        printLine(dateLine());
    if (options.has("reservation")) {
        printReservationList(*snapshot, options);
        return;
    }
    const auto partitions = selectedPartitions(*snapshot, options);
    const auto nodes = selectedNodes(*snapshot, options);
    const Layout layout(session, namesOf(nodeFields()), options, standardNodeFormat(options, partitions, nodes));
    printListing(layout, nodeFields(), groupNodes(*snapshot, options, layout, partitions, nodes), options,
                 options.has("Node")           ? "N"
                 : options.has("list-reasons") ? "E"
                                               : "#P,-t");
}

} // namespace

// Like Slurm's, it passes over words that are no options.
int runSinfo(Session &session, const QStringList &arguments)
{
    const GivenOptions options =
        readCommandLine(session, arguments,
                        {"", sinfoOptions, {"M,clusters", "federation", "json", "yaml", "v,verbose"}})
            .options;
    printRepeatedly(options, [&] { printNodeSummary(session, options); });
    return 0;
}

} // namespace jobdeck
