#include "NodeGrid.h"

namespace jobdeck {
namespace {

constexpr int largestPitch = 46;
constexpr size_t mostGroups = 10;

} // namespace

QStringView namePrefix(const QString &name)
{
    const auto *digit = std::ranges::find_if(name, [](QChar c) { return c.isDigit(); });
    return QStringView(name).first(digit - name.begin());
}

void NodeGrid::setNodes(const Table<Node> &nodes)
{
    Rows<Node> ordered = nodes.rows();
    const auto isEarlier = [](const Row<Node> &a, const Row<Node> &b) { return a->position < b->position; };
    if (!std::is_sorted(ordered.begin(), ordered.end(), isEarlier))
        std::sort(ordered.begin(), ordered.end(), isEarlier);
    QList<QStringView> prefixes;
    std::vector<Rows<Node>> members;
    for (const Row<Node> &node : ordered) {
        const QStringView prefix = namePrefix(node->name);
        const qsizetype group = std::ranges::find(prefixes, prefix) - prefixes.begin();
        if (group == prefixes.size()) {
            prefixes << prefix;
            members.emplace_back();
        }
        if (members.size() > mostGroups) {
            prefixes = {QStringView()};
            members = {ordered};
            break;
        }
        members[group].push_back(node);
    }
    m_cells.clear();
    m_groups.clear();
    for (size_t i = 0; i < members.size(); ++i) {
        const QStringView prefix = prefixes[i].endsWith(u'-') ? prefixes[i].chopped(1) : prefixes[i];
        m_groups.push_back(
            {members.size() > 1 ? prefix.toString() : QString(), int(m_cells.size()), int(members[i].size())});
        m_cells.insert(m_cells.end(), members[i].begin(), members[i].end());
    }
}

void NodeGrid::fit(const QRect &area, int headingHeight)
{
    m_left = area.left();
    m_headingHeight = headingHeight;
    for (m_pitch = largestPitch;; --m_pitch) {
        const int width = area.width() + m_pitch / 10; // the last column needs no gap
        m_columns = std::max(width / m_pitch, 1);
        m_bottom = area.top();
        for (Group &group : m_groups) {
            group.top = m_bottom;
            m_bottom += headingHeight + (group.count + m_columns - 1) / m_columns * m_pitch;
        }
        const bool fillsWidth = m_pitch == largestPitch || width / m_columns == m_pitch;
        if ((m_bottom <= area.bottom() && fillsWidth) || m_pitch == 1)
            return;
    }
}

QRect NodeGrid::rectOf(const Group &group, int cell) const
{
    const int place = cell - group.first;
    const int side = m_pitch < 4 ? m_pitch : m_pitch - std::max(m_pitch / 10, 1);
    return {m_left + place % m_columns * m_pitch, group.top + m_headingHeight + place / m_columns * m_pitch, side,
            side};
}

Row<Node> NodeGrid::nodeAt(const QPoint &point) const
{
    const int x = point.x() - m_left;
    for (const Group &group : m_groups) {
        const int y = point.y() - group.top - m_headingHeight;
        const int place = y / m_pitch * m_columns + x / m_pitch;
        if (x >= 0 && x < m_columns * m_pitch && y >= 0 && place < group.count)
            return m_cells[group.first + place];
    }
    return nullptr;
}

} // namespace jobdeck
