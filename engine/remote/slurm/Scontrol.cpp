#include "Scontrol.h"

#include "core/HostList.h"

#include <QRegularExpression>

#include <string_view>

namespace jobdeck::slurm {
namespace {

using Bytes = std::string_view;

QString decoded(Bytes bytes)
{
    return QString::fromUtf8(bytes.data(), qsizetype(bytes.size()));
}

// Reads the KEY=VALUE words of one record after another. Neighbours are mostly alike, so each starts as a copy of
// the one before and only differing words are read: with 10,000 nodes that saves most of the time and memory.
template <class Record>
class WordReader {
public:
    explicit WordReader(std::span<const FieldReader<Record>> fields) : m_fields(fields) {}

    const Record &read(Bytes line)
    {
        if (!readDifferences(line)) {
            m_record = {};
            m_words.clear();
            forEachWord(line, [&](Bytes word) {
                const Bytes key = keyOf(word);
                const auto field = std::ranges::find_if(m_fields, [&](const auto &f) { return key == f.name; });
                m_words.push_back({word, field == m_fields.end() ? nullptr : &*field});
                apply(m_words.back());
                return true;
            });
        }
        return m_record;
    }

private:
    struct Word {
        Bytes text;
        const FieldReader<Record> *field;
    };

    static Bytes keyOf(Bytes word) { return word.substr(0, word.find('=')); }

    static bool forEachWord(Bytes line, auto &&visit)
    {
        for (size_t start = 0, end = 0; start < line.size(); start = end + 1) {
            end = std::min(line.find(' ', start), line.size());
            if (end > start && !visit(line.substr(start, end - start)))
                return false;
        }
        return true;
    }

    void apply(const Word &word)
    {
        if (word.field)
            word.field->read(m_record, decoded(word.text.substr(word.text.find('=') + 1)));
    }

    // False if the line does not have the keys of the one before.
    bool readDifferences(Bytes line)
    {
        size_t count = 0;
        const auto readWord = [&](Bytes text) {
            if (count == m_words.size())
                return false;
            Word &word = m_words[count++];
            if (word.text == text)
                return true;
            if (keyOf(word.text) != keyOf(text))
                return false;
            word.text = text;
            apply(word);
            return true;
        };
        return forEachWord(line, readWord) && count == m_words.size();
    }

    std::span<const FieldReader<Record>> m_fields;
    std::vector<Word> m_words;
    Record m_record;
};

// A record runs from a line that starts with `firstKey` to the next, since a reason may hold line breaks.
// Text before the first one, such as "No nodes in the system", is not data.
void forEachEntry(const QByteArray &reply, const std::string &firstKey, const std::function<void(Bytes)> &read)
{
    const Bytes text(reply.constData(), size_t(reply.size()));
    const std::string boundary = '\n' + firstKey;
    size_t start = text.starts_with(firstKey) ? 0 : text.find(boundary);
    while (start != Bytes::npos) {
        const size_t end = text.find(boundary, start + 1);
        const Bytes entry = text.substr(start, end == Bytes::npos ? end : end - start);
        const size_t first = entry.find_first_not_of('\n');
        read(entry.substr(first, entry.find_last_not_of("\n ") + 1 - first));
        start = end;
    }
}

QStringList namesIn(QStringView value)
{
    return value == u"ALL" ? QStringList() : valueText(value).split(u',', Qt::SkipEmptyParts);
}

template <class Number>
std::optional<Number> numberIn(QStringView value)
{
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    return isNumber ? std::optional(Number(number)) : std::nullopt;
}

// gpu:a100:1(IDX:0),ssd:0
void readUsedGres(Node &node, QStringView value)
{
    node.allocatedGres.clear();
    for (const QStringView item : splitOutsideBrackets(value)) {
        // An untyped resource is spelt gpu:(null):2(IDX:0-1).
        const QString text = valueText(item).remove(":(null)");
        const auto gres = parseGres(text);
        if (!gres || gres->isEmpty() || gres->first().count == 0)
            continue;
        const auto indices = IndexSet::parse(text.section("(IDX:", 1).section(u')', 0, 0));
        node.allocatedGres << GresShare{gres->first(), indices.value_or(IndexSet())};
    }
}

constexpr FieldReader<Node> nodeFields[] = {
    {"NodeName", [](Node &n, QStringView v) { n.name = v.toString(); }},
    {"State", [](Node &n, QStringView v) { n.status = NodeStatus::parse(v); }},
    {"Partitions", [](Node &n, QStringView v) { n.partitions = v.toString().split(u',', Qt::SkipEmptyParts); }},
    {"Sockets", [](Node &n, QStringView v) { n.sockets = v.toInt(); }},
    {"CoresPerSocket", [](Node &n, QStringView v) { n.coresPerSocket = v.toInt(); }},
    {"ThreadsPerCore", [](Node &n, QStringView v) { n.threadsPerCore = v.toInt(); }},
    {"CPUTot", [](Node &n, QStringView v) { n.cpus = v.toInt(); }},
    {"CPUEfctv", [](Node &n, QStringView v) { n.reservedCpus = v.toInt(); }}, // turned round in parseNodes()
    {"CPUAlloc", [](Node &n, QStringView v) { n.allocatedCpus = v.toInt(); }},
    {"CPULoad", [](Node &n, QStringView v) { n.load = numberIn<double>(v); }},
    {"RealMemory", [](Node &n, QStringView v) { n.memory = {v.toLongLong()}; }},
    {"MemSpecLimit", [](Node &n, QStringView v) { n.reservedMemory = {v.toLongLong()}; }},
    {"AllocMem", [](Node &n, QStringView v) { n.allocatedMemory = {v.toLongLong()}; }},
    {"FreeMem", [](Node &n, QStringView v) { n.freeMemory = parseMemory(v); }},
    {"TmpDisk", [](Node &n, QStringView v) { n.tmpDisk = {v.toLongLong()}; }},
    {"Gres",
     [](Node &n, QStringView v) { n.gres = parseGres(valueText(v).remove(":no_consume")).value_or(GresList()); }},
    {"GresUsed", readUsedGres},
    {"ActiveFeatures", [](Node &n, QStringView v) { n.features = freeText(v).split(u',', Qt::SkipEmptyParts); }},
    {"Weight", [](Node &n, QStringView v) { n.weight = v.toUInt(); }},
    {"BootTime", [](Node &n, QStringView v) { n.bootTime = epochTime(v); }},
    {"LastBusyTime", [](Node &n, QStringView v) { n.lastBusy = epochTime(v); }},
};

// Text that administrators write comes last and unquoted, so keys within it must not be believed.
size_t startOfRemarks(Bytes line)
{
    const size_t lastFixedKey = std::min(line.rfind(" CfgTRES=", line.find(" AllocTRES=")), line.size());
    const size_t from = lastFixedKey == line.size() ? 0 : lastFixedKey;
    return std::min(
        {line.find(" Reason=", from), line.find(" Comment=", from), line.find(" Extra=", from), line.size()});
}

void readRemarks(Node &node, const QString &remarks)
{
    static const QRegularExpression parts(
        R"(^(?: Reason=(.*?)(?: \[([^@\s]*)@(\d+)\])?)?(?: +Comment=(.*?))?)"
        R"((?: +(?:Extra|InstanceId|InstanceType|ReservationName|TLSCertLastRenewal)=.*)?$)",
        QRegularExpression::DotMatchesEverythingOption);
    const auto match = parts.match(remarks);
    node.reason = match.captured(1);
    node.reasonUser = match.captured(2);
    node.reasonTime = epochTime(match.capturedView(3));
    node.comment = freeText(match.capturedView(4));
}

std::optional<MemoryRequest> memoryRule(QStringView value, MemoryRequest::Per per)
{
    const auto amount = parseMemory(value);
    return amount ? std::optional(MemoryRequest{*amount, per}) : std::nullopt;
}

constexpr auto perCpu = MemoryRequest::Per::Cpu;
constexpr auto perNode = MemoryRequest::Per::Node;

constexpr FieldReader<Partition> partitionFields[] = {
    {"PartitionName", [](Partition &p, QStringView v) { p.name = v.toString(); }},
    {"State",
     [](Partition &p, QStringView v) {
         p.state = valueIn<PartitionState>(partitionStateNames, v).value_or(PartitionState::Inactive);
     }},
    {"Default", [](Partition &p, QStringView v) { p.isDefault = v == u"YES"; }},
    {"Hidden", [](Partition &p, QStringView v) { p.isHidden = v == u"YES"; }},
    {"Nodes", [](Partition &p, QStringView v) { p.nodeList = freeText(v); }},
    {"TotalCPUs", [](Partition &p, QStringView v) { p.total.cpus = v.toLongLong(); }},
    {"TotalNodes", [](Partition &p, QStringView v) { p.total.nodes = v.toLongLong(); }},
    {"TRES", [](Partition &p, QStringView v) { p.total = parseTres(v); }},
    {"MaxTime", [](Partition &p, QStringView v) { p.maxTime = parseTimeLimit(v).value_or(TimeLimit()); }},
    {"DefaultTime", [](Partition &p, QStringView v) { p.defaultTime = parseTimeLimit(v); }},
    {"MinNodes", [](Partition &p, QStringView v) { p.minNodes = v.toInt(); }},
    {"MaxNodes", [](Partition &p, QStringView v) { p.maxNodes = numberIn<int>(v); }},
    {"MaxCPUsPerNode", [](Partition &p, QStringView v) { p.maxCpusPerNode = numberIn<int>(v); }},
    {"DefMemPerCPU", [](Partition &p, QStringView v) { p.defaultMemory = memoryRule(v, perCpu); }},
    {"DefMemPerNode", [](Partition &p, QStringView v) { p.defaultMemory = memoryRule(v, perNode); }},
    {"MaxMemPerCPU", [](Partition &p, QStringView v) { p.maxMemory = memoryRule(v, perCpu); }},
    {"MaxMemPerNode", [](Partition &p, QStringView v) { p.maxMemory = memoryRule(v, perNode); }},
    {"PriorityTier", [](Partition &p, QStringView v) { p.priorityTier = v.toInt(); }},
    {"PriorityJobFactor", [](Partition &p, QStringView v) { p.priorityJobFactor = v.toInt(); }},
    {"AllowAccounts", [](Partition &p, QStringView v) { p.allowAccounts = namesIn(v); }},
    {"DenyAccounts", [](Partition &p, QStringView v) { p.denyAccounts = namesIn(v); }},
    {"AllowQos", [](Partition &p, QStringView v) { p.allowQos = namesIn(v); }},
    {"DenyQos", [](Partition &p, QStringView v) { p.denyQos = namesIn(v); }},
    {"AllowGroups", [](Partition &p, QStringView v) { p.allowGroups = namesIn(v); }},
    {"QoS", [](Partition &p, QStringView v) { p.qos = valueText(v); }},
    {"OverSubscribe", [](Partition &p, QStringView v) { p.oversubscribe = v.toString(); }},
    {"PreemptMode", [](Partition &p, QStringView v) { p.preemptMode = v.toString(); }},
    {"GraceTime", [](Partition &p, QStringView v) { p.graceTime = Seconds(v.toLongLong()); }},
    {"TRESBillingWeights", [](Partition &p, QStringView v) { p.billingWeights = v.toString(); }},
    {"RootOnly", [](Partition &p, QStringView v) { p.rootOnly = v == u"YES"; }},
    {"LLN", [](Partition &p, QStringView v) { p.leastLoadedFirst = v == u"YES"; }},
};

// A record without a state was cut short, or is a line of someone's remark.
template <class Record>
bool isWhole(Bytes line, Parsed<Record> &parsed)
{
    if (line.find(" State=") != Bytes::npos)
        return true;
    parsed.unreadable << decoded(line.substr(0, 80));
    return false;
}

} // namespace

Parsed<Node> parseNodes(const QByteArray &reply)
{
    Parsed<Node> parsed;
    WordReader<Node> reader(nodeFields);
    forEachEntry(reply, "NodeName=", [&](Bytes line) {
        const size_t remarks = startOfRemarks(line);
        if (!isWhole(line.substr(0, remarks), parsed))
            return;
        auto node = std::make_shared<Node>(reader.read(line.substr(0, remarks)));
        node->position = int(parsed.rows.size());
        node->reservedCpus = node->reservedCpus > 0 ? node->cpus - node->reservedCpus : 0;
        if (remarks < line.size())
            readRemarks(*node, decoded(line.substr(remarks)));
        parsed.rows.push_back(std::move(node));
    });
    return parsed;
}

Parsed<Partition> parsePartitions(const QByteArray &reply)
{
    Parsed<Partition> parsed;
    forEachEntry(reply, "PartitionName=", [&](Bytes line) {
        if (!isWhole(line, parsed))
            return;
        auto partition = std::make_shared<Partition>(WordReader<Partition>(partitionFields).read(line));
        partition->position = int(parsed.rows.size());
        parsed.rows.push_back(std::move(partition));
    });
    return parsed;
}

Settings parseConfiguration(const QByteArray &reply)
{
    Settings settings;
    for (const QString &line : QString::fromUtf8(reply).split(u'\n')) {
        if (const qsizetype equals = line.indexOf(" = "); equals > 0)
            settings << Setting{line.left(equals).trimmed(), line.mid(equals + 3).trimmed()};
    }
    return settings;
}

} // namespace jobdeck::slurm
