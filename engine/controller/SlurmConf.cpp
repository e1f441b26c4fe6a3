#include "SlurmConf.h"

#include "PolicySettings.h"
#include "core/HostList.h"
#include "core/Tr.h"
#include "scheduler/Partitions.h"
#include "scheduler/SettingValues.h"

#include <QDir>
#include <QRegularExpression>

namespace jobdeck {
namespace {

constexpr qint64 maxCpusPerNode = 65'535;

// A misplaced quote would otherwise turn a line's other settings into names.
bool isPlainName(const QString &name)
{
    static const QRegularExpression plain(R"(^[\w.+-]+$)");
    return plain.match(name).hasMatch();
}

Error badName(const QString &name)
{
    return failure(Tr::tr("\"%1\" is not a name: use letters, digits, dots, dashes and underscores.").arg(name));
}

struct NodeShape {
    int boards = 1;
    std::optional<int> sockets;
    std::optional<int> cpus;
    int reservedCores = 0;
    QString reservedCpuList;
};

Result<> applyNodeKey(Node &node, NodeShape &shape, const Setting &setting)
{
    const auto gres = [&](const QString &text) {
        const auto list = parseGres(QString(text).remove(":no_consume"));
        node.gres.clear();
        for (const Gres &entry : list.value_or(GresList()))
            addGres(node.gres, entry);
        return list.has_value();
    };
    const auto state = [&](const QString &text) {
        const QString word = text.toUpper();
        node.status = NodeStatus::parse(word == "CLOUD" ? "CLOUD+POWERED_DOWN" : word);
        if (node.status.state == NodeState::Unknown)
            node.status.state = NodeState::Idle;
        return QStringList{"CLOUD", "DOWN", "DRAIN", "FAIL", "FUTURE", "IDLE", "UNKNOWN"}.contains(word);
    };
    SettingReader read(setting);
    read(u"Boards", shape.boards)(u"Sockets", shape.sockets)(u"SocketsPerBoard", shape.sockets);
    read(u"CoresPerSocket", node.coresPerSocket)(u"ThreadsPerCore", node.threadsPerCore);
    read(u"CPUs", shape.cpus)(u"Procs", shape.cpus)(u"CoreSpecCount", shape.reservedCores);
    read(u"CpuSpecList", shape.reservedCpuList)(u"RealMemory", node.memory)(u"MemSpecLimit", node.reservedMemory);
    read(u"TmpDisk", node.tmpDisk)(u"Weight", node.weight)(u"Features", node.features)(u"Feature", node.features);
    read(u"Gres", gres)(u"State", state)(u"Reason", node.reason)(u"Comment", node.comment);
    return read.isKnown() ? read.result() : Result<>();
}

Result<Node> nodeFrom(const Settings &settings)
{
    Node node{.status = {NodeState::Idle}, .memory = {1}};
    NodeShape shape;
    for (const Setting &setting : settings) {
        if (const auto applied = applyNodeKey(node, shape, setting); !applied)
            return applied.error();
    }
    const auto isCount = [](qint64 count) { return count >= 1 && count <= maxCpusPerNode; };
    const Error badShape =
        failure(Tr::tr("a node's CPUs must be its sockets, cores or threads, and from 1 to %1.").arg(maxCpusPerNode));
    const qint64 perSocket = qint64(node.coresPerSocket) * node.threadsPerCore;
    if (!isCount(perSocket) || !isCount(qint64(shape.sockets.value_or(1)) * shape.boards))
        return badShape;
    node.sockets = shape.sockets ? *shape.sockets * shape.boards : std::max(shape.cpus.value_or(1) / int(perSocket), 1);
    if (!isCount(node.sockets * perSocket))
        return badShape;
    const int cores = node.sockets * node.coresPerSocket;
    // Like Slurm, trust the layout where the count matches no level of it.
    node.cpus = shape.cpus == cores ? cores : int(node.sockets * perSocket);
    node.reservedCpus = shape.reservedCores * (node.cpus / cores);
    if (const auto reserved = IndexSet::parse(shape.reservedCpuList))
        node.reservedCpus = int(reserved->size());
    if (shape.reservedCores >= cores || node.reservedCpus >= node.cpus || node.reservedMemory >= node.memory)
        return failure(Tr::tr("the node keeps all of its CPUs or memory for the system."));
    return node;
}

class ConfigBuilder {
public:
    Result<ClusterConfig> build(const QList<ConfLine> &slurmConf, const QList<ConfLine> &gresConf)
    {
        m_config.settings = defaultPolicySettings();
        // Nodes come first wherever they stand, since sets and partitions name them.
        for (const int stage : {0, 1, 2}) {
            for (const ConfLine &line : slurmConf) {
                if (const Result<> added = addLine(line.settings, stage); !added)
                    return line.blame(added.error().message);
            }
        }
        if (m_config.nodes.empty())
            return failure(Tr::tr("The configuration has no nodes: it needs a NodeName line."));
        for (const ConfLine &line : gresConf) {
            if (const Result<> added = addDevices(line.settings); !added)
                return line.blame(added.error().message);
        }
        typeDevices();
        addAlwaysOnNodes();
        std::ranges::sort(m_config.settings, {}, [](const Setting &setting) { return setting.key.toLower(); });
        return m_config;
    }

private:
    Result<> addLine(const Settings &settings, int stage)
    {
        const Setting &first = settings.first();
        if (first.is(u"NodeName"))
            return stage == 0 ? addNodes(first.value, settings.mid(1)) : Result<>();
        if (first.is(u"NodeSet"))
            return stage == 1 ? addNodeSet(first.value, settings) : Result<>();
        if (first.is(u"PartitionName"))
            return stage == 2 ? addPartition(first.value, settings.mid(1)) : Result<>();
        if (first.is(u"DownNodes"))
            return stage == 2 ? markDown(first.value, settings) : Result<>();
        for (const Setting &setting : stage == 0 && !first.is(u"FrontendName") ? settings : Settings()) {
            if (auto applied = applyPolicySetting(m_config, setting); !applied)
                return applied;
            const auto known =
                std::ranges::find_if(m_config.settings, [&](const Setting &s) { return s.is(setting.key); });
            if (known != m_config.settings.end())
                known->value = setting.value;
            else if (!setting.key.endsWith("Pass", Qt::CaseInsensitive))
                m_config.settings << setting;
        }
        return {};
    }

    Result<> addNodes(const QString &hostList, const Settings &settings)
    {
        auto node = nodeFrom(m_nodeDefaults + settings);
        if (!node)
            return node.error();
        if (hostList.compare("DEFAULT", Qt::CaseInsensitive) == 0) {
            m_nodeDefaults += settings;
            return {};
        }
        const auto names = expandHostList(hostList);
        if (!names || names->isEmpty() || names->size() + m_positions.size() > maxHostListSize)
            return failure(
                Tr::tr("\"%1\" is not a host list, or makes more than %2 nodes.").arg(hostList).arg(maxHostListSize));
        for (const QString &name : *names) {
            if (!isPlainName(name))
                return badName(name);
            if (m_positions.contains(name))
                return failure(Tr::tr("node %1 is defined twice.").arg(name));
            node->name = name;
            node->position = m_positions[name] = int(m_config.nodes.size());
            m_config.nodes.push_back(*node);
        }
        return {};
    }

    Result<QStringList> nodesNamed(const QString &hostList) const
    {
        const auto names = expandHostList(hostList);
        if (!names)
            return failure(Tr::tr("\"%1\" is not a host list.").arg(hostList));
        QStringList nodes;
        for (const QString &name : *names) {
            if (name.compare("ALL", Qt::CaseInsensitive) == 0)
                nodes += m_positions.keys();
            else if (m_sets.contains(name))
                nodes += m_sets[name];
            else if (m_positions.contains(name))
                nodes << name;
            else
                return failure(Tr::tr("there is no node or node set %1.").arg(name));
        }
        std::ranges::sort(nodes, {}, [&](const QString &name) { return m_positions[name]; });
        nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
        return nodes;
    }

    Result<> addNodeSet(const QString &name, const Settings &settings)
    {
        auto nodes = nodesNamed(valueOf(settings, u"Nodes"));
        if (!nodes)
            return nodes.error();
        const QString feature = valueOf(settings, u"Feature");
        for (const Node &node : m_config.nodes) {
            if (node.features.contains(feature))
                *nodes << node.name;
        }
        m_sets[name] = *nodes;
        return {};
    }

    Result<> addPartition(const QString &name, const Settings &settings)
    {
        Partition partition{.name = name, .position = int(m_config.partitions.size())};
        for (const Setting &setting : m_partitionDefaults + settings) {
            if (auto applied = applyPartitionSetting(partition, setting);
                !applied && applied.error().kind != Error::Kind::Unsupported)
                return applied;
        }
        if (name.compare("DEFAULT", Qt::CaseInsensitive) == 0) {
            m_partitionDefaults += settings;
            return {};
        }
        if (!isPlainName(name))
            return badName(name);
        if (std::ranges::count(m_config.partitions, name, &Partition::name) > 0)
            return failure(Tr::tr("partition %1 is defined twice.").arg(name));
        const auto nodes = nodesNamed(partition.nodeList);
        if (!nodes)
            return nodes.error();
        partition.nodeList = compressHostList(*nodes);
        m_config.partitions.push_back(partition);
        return {};
    }

    Result<> markDown(const QString &hostList, const Settings &settings)
    {
        const auto nodes = nodesNamed(hostList);
        if (!nodes)
            return nodes.error();
        const QString state = valueOf(settings, u"State");
        for (const QString &name : *nodes) {
            NodeShape unused;
            for (const Setting &setting :
                 Settings{{"State", state.isEmpty() ? "DOWN" : state}, {"Reason", valueOf(settings, u"Reason")}}) {
                if (auto applied = applyNodeKey(m_config.nodes[m_positions[name]], unused, setting); !applied)
                    return applied;
            }
        }
        return {};
    }

    Result<> addDevices(const Settings &settings)
    {
        Gres gres{valueOf(settings, u"Name"), valueOf(settings, u"Type")};
        if (gres.name.isEmpty() || gres.type.isEmpty())
            return {};
        const QString hostList = valueOf(settings, u"NodeName");
        const auto nodes = nodesNamed(hostList.isEmpty() ? "ALL" : hostList);
        const QString count = valueOf(settings, u"Count");
        const auto counted = parseGres(QString("x:" + count));
        const auto files = expandHostList(valueOf(settings, u"File"));
        if (!nodes)
            return nodes.error();
        if (!files || (!count.isEmpty() && !counted))
            return invalidSetting({"File/Count", valueOf(settings, u"File") + count});
        gres.count = count.isEmpty() ? std::max<qint64>(files->size(), 1) : counted->first().count;
        for (const QString &name : *nodes)
            addGres(m_devices[name], gres);
        return {};
    }

    // slurm.conf says how many devices a node has; gres.conf may say of which types.
    void typeDevices()
    {
        for (Node &node : m_config.nodes) {
            for (const Gres &typed : m_devices.value(node.name)) {
                const qint64 untyped =
                    std::ranges::any_of(node.gres,
                                        [&](const Gres &g) { return g.name == typed.name && g.type.isEmpty(); })
                        ? countGres(node.gres, typed.name)
                        : 0;
                if (untyped == countGres(m_devices[node.name], typed.name)) {
                    addGres(node.gres, {typed.name, {}, -typed.count});
                    addGres(node.gres, typed);
                }
            }
            for (const Gres &gres : std::as_const(node.gres)) {
                if (!m_config.policy.gresTypes.contains(gres.name))
                    m_config.policy.gresTypes << gres.name;
            }
        }
    }

    void addAlwaysOnNodes()
    {
        QStringList lists{valueOf(m_config.settings, u"SuspendExcNodes")};
        const QStringList partitions = valueOf(m_config.settings, u"SuspendExcParts").split(u',');
        for (const Partition &partition : m_config.partitions) {
            if (partitions.contains(partition.name))
                lists << partition.nodeList;
        }
        // In c[1-8]:2, only that many of the nodes stay on.
        const QString joined = lists.join(u',');
        for (const QStringView item : splitOutsideBrackets(joined)) {
            const QStringList parts = item.toString().split(u':');
            if (const auto nodes = nodesNamed(parts.first())) {
                for (const QString &name : nodes->mid(0, parts.size() > 1 ? parts[1].toInt() : -1))
                    m_config.policy.alwaysOnNodes << name;
            }
        }
    }

    ClusterConfig m_config;
    Settings m_nodeDefaults;
    Settings m_partitionDefaults;
    QHash<QString, int> m_positions;
    QHash<QString, QStringList> m_sets;
    QHash<QString, GresList> m_devices;
};

} // namespace

Result<ClusterConfig> configFrom(const QList<ConfLine> &slurmConf, const QList<ConfLine> &gresConf)
{
    return ConfigBuilder().build(slurmConf, gresConf);
}

Result<ClusterConfig> readSlurmConf(const QString &path)
{
    const auto slurmConf = readConfFile(path);
    const QString gresPath = QFileInfo(path).dir().filePath("gres.conf");
    const auto gresConf = QFileInfo::exists(gresPath) ? readConfFile(gresPath) : QList<ConfLine>();
    if (!slurmConf || !gresConf)
        return (slurmConf ? gresConf : slurmConf).error();
    return configFrom(*slurmConf, *gresConf);
}

} // namespace jobdeck
