#include "NodeMap.h"

#include "ui/common/Text.h"
#include "ui/theme/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace jobdeck {
namespace {

constexpr int mapMargin = 14;
constexpr int legendColumns = 2;

// Paints cells. Where they are large enough, each condition has a shape of its own as well as a colour.
class CellPainter {
public:
    CellPainter(QPainter &painter, const QPalette &palette, bool isFaded) : m_painter(painter)
    {
        const QColor ground = palette.color(QPalette::Window);
        const auto shade = [&](const QColor &colour, double strength) {
            return blend(ground, colour, strength * (isFaded ? 0.5 : 1));
        };
        for (int i = 0; i < nodeConditionCount; ++i) {
            const QColor colour = colourOf(meaningOf(NodeCondition(i)).tone, palette);
            m_strong[i] = shade(colour, 1);
            m_pale[i] = shade(colour, 0.3);
        }
        m_ink = shade(palette.color(QPalette::Text), 1);
        m_paper = palette.color(QPalette::Base);
    }

    void paint(const QRect &rect, NodeCondition condition, double usedFraction, const QString &label = {}) const
    {
        using enum NodeCondition;
        const QColor &strong = m_strong[int(condition)];
        const QColor &pale = m_pale[int(condition)];
        const bool isSolid = condition == Full || condition == Down;
        if (rect.width() < 8) {
            const double strength = condition == PartlyUsed                         ? 0.15 + 0.6 * usedFraction
                                    : condition == Idle || condition == PoweredDown ? 0.1
                                                                                    : 1;
            return m_painter.fillRect(rect, blend(pale, strong, strength));
        }
        m_painter.setRenderHint(QPainter::Antialiasing);
        const QRectF box = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const double radius = std::min(rect.width() / 7.0, 4.0);
        const bool isHollow = condition == PoweredDown || condition == PoweringUp;
        m_painter.setPen(isHollow ? QPen(condition == PoweringUp ? strong : blend(pale, strong, 0.3))
                                  : QPen(isSolid ? strong : pale));
        m_painter.setBrush(condition == PoweredDown ? QBrush() : isSolid ? strong : pale);
        m_painter.drawRoundedRect(box, radius, radius);
        if (condition == PartlyUsed)
            paintLevel(box, radius, usedFraction, label.isEmpty() ? strong : blend(pale, strong, 0.55));
        if (condition == Closed || condition == Down)
            paintCrossing(label.isEmpty() ? box : QRectF(box.right() - 13, box.top(), 13, 13), condition == Down,
                          isSolid ? m_paper : strong);
        if (!label.isEmpty()) {
            m_painter.setPen(isSolid ? m_paper : m_ink);
            m_painter.drawText(rect, Qt::AlignCenter, label);
        }
    }

private:
    void paintLevel(const QRectF &box, double radius, double fraction, const QColor &colour) const
    {
        m_painter.save();
        const int empty = qRound(box.height() * (1 - std::clamp(fraction, 0.12, 0.9)));
        m_painter.setClipRect(box.toAlignedRect().adjusted(0, empty, 0, 0), Qt::IntersectClip);
        m_painter.setPen(colour);
        m_painter.setBrush(colour);
        m_painter.drawRoundedRect(box, radius, radius);
        m_painter.restore();
    }

    void paintCrossing(const QRectF &box, bool isCross, const QColor &colour) const
    {
        const QRectF inner = box.marginsRemoved(QMarginsF(1, 1, 1, 1) * (box.width() * 0.27));
        m_painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap));
        m_painter.drawLine(inner.bottomLeft(), inner.topRight());
        if (isCross)
            m_painter.drawLine(inner.topLeft(), inner.bottomRight());
    }

    QPainter &m_painter;
    std::array<QColor, nodeConditionCount> m_strong;
    std::array<QColor, nodeConditionCount> m_pale;
    QColor m_ink;
    QColor m_paper;
};

void paintRing(QPainter &painter, const QRect &rect, const QPalette &palette)
{
    const double radius = std::min(rect.width() / 7.0, 4.0);
    painter.setPen(QPen(palette.text(), 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.75, 0.75, -0.75, -0.75), radius, radius);
}

bool looksAlike(const Row<Node> &a, const Row<Node> &b)
{
    return a == b || (a->name == b->name && a->status == b->status && a->allocatedCpus == b->allocatedCpus);
}

// The name, or else its number, if the cell has room.
QString cellLabel(const Node &node, const QRect &rect, const QFontMetrics &metrics)
{
    if (rect.height() < metrics.height() + 8)
        return {};
    for (const QString &label : {node.name, node.name.mid(namePrefix(node.name).size())}) {
        if (!label.isEmpty() && metrics.horizontalAdvance(label) <= rect.width() - 4)
            return label;
    }
    return {};
}

QString nodeTip(const Node &node)
{
    QStringList lines{node.name};
    for (const Column<Node> &column : columnsOf<Node>()) {
        const bool isWanted =
            column.is(ColumnInfo::Metered) || QByteArrayList{"state", "partitions", "reason"}.contains(column.key);
        if (const QString text = toText(column.value(node, {})); isWanted && !text.isEmpty())
            lines << NodeMap::tr("%1: %2").arg(column.title(), text);
    }
    return plainTip(lines.join(u'\n'));
}

} // namespace

NodeMap::NodeMap()
{
    setAccessibleName(tr("Node map"));
    setAttribute(Qt::WA_OpaquePaintEvent);
}

int NodeMap::lineHeight() const
{
    return fontMetrics().height() + 6;
}

void NodeMap::setNodes(const Table<Node> &nodes)
{
    if (&nodes.rows() == &m_nodes.rows())
        return;
    m_nodes = nodes;
    const Rows<Node> before = m_grid.cells();
    const auto countsBefore = std::exchange(m_counts, {});
    const QRect firstBefore = before.empty() ? QRect() : m_grid.rectOf(m_grid.groups().front(), 0);
    m_grid.setNodes(nodes);
    for (const Row<Node> &node : nodes)
        ++m_counts[int(conditionOf(*node))];
    fit();
    const Rows<Node> &cells = m_grid.cells();
    if (cells.empty() || cells.size() != before.size() || m_grid.rectOf(m_grid.groups().front(), 0) != firstBefore)
        return update();
    // Over a forwarded display, every repainted pixel is sent again.
    for (const NodeGrid::Group &group : m_grid.groups()) {
        QRect changed;
        for (int cell = group.first; cell < group.first + group.count; ++cell) {
            if (!looksAlike(before[cell], cells[cell]))
                changed |= m_grid.rectOf(group, cell);
        }
        update(changed);
    }
    if (m_counts != countsBefore)
        update(rect().adjusted(0, m_grid.bottom(), 0, 0));
}

void NodeMap::light(const QStringList &names)
{
    if (QSet<QString> lit(names.begin(), names.end()); lit != m_lit) {
        m_lit = std::move(lit);
        update();
    }
}

void NodeMap::fit()
{
    const auto entries = int(std::ranges::count_if(m_counts, [](int count) { return count > 0; }));
    const int legendHeight = (entries + legendColumns - 1) / legendColumns * lineHeight();
    m_grid.fit(rect().adjusted(mapMargin, 0, -mapMargin, -legendHeight - mapMargin - 4), lineHeight() + 6);
}

void NodeMap::resizeEvent(QResizeEvent * /*event*/)
{
    fit();
}

void NodeMap::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.fillRect(event->rect(), palette().window());
    const CellPainter bright(painter, palette(), false);
    const CellPainter faded(painter, palette(), true);
    const QFont labelFont = scaledFont(font(), 0.88);
    const QFontMetrics labelMetrics(labelFont);
    for (const NodeGrid::Group &group : m_grid.groups()) {
        const QRect heading(mapMargin, group.top + 6, width() - 2 * mapMargin, lineHeight());
        const QString count = tr("%Ln node(s)", nullptr, group.count);
        painter.setFont(font());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(heading, Qt::AlignVCenter | Qt::TextSingleLine,
                         group.prefix.isEmpty() ? count : group.prefix + "  ·  " + count);
        painter.setFont(labelFont);
        for (int cell = group.first; cell < group.first + group.count; ++cell) {
            const QRect rect = m_grid.rectOf(group, cell);
            if (!rect.intersects(event->rect()))
                continue;
            const Node &node = *m_grid.cells()[cell];
            const CellPainter &cells = m_lit.isEmpty() || m_lit.contains(node.name) ? bright : faded;
            cells.paint(rect, conditionOf(node), cpusOf(node).fraction(), cellLabel(node, rect, labelMetrics));
            if (m_lit.contains(node.name) && rect.width() < 8)
                painter.fillRect(rect, palette().text());
            else if (m_lit.contains(node.name))
                paintRing(painter, rect, palette());
        }
    }
    paintLegend(painter);
}

void NodeMap::paintLegend(QPainter &painter) const
{
    const CellPainter swatches(painter, palette(), false);
    const int columnWidth = (width() - 2 * mapMargin) / legendColumns;
    painter.setFont(scaledFont(font(), 0.92));
    for (int i = 0, place = 0; i < nodeConditionCount; ++i) {
        if (m_counts[i] == 0)
            continue;
        const QRect entry(mapMargin + place % legendColumns * columnWidth,
                          m_grid.bottom() + 10 + place / legendColumns * lineHeight(), columnWidth, lineHeight());
        ++place;
        swatches.paint(QRect(entry.left(), entry.center().y() - 5, 12, 12), NodeCondition(i), 0.5);
        painter.setPen(palette().color(QPalette::Text));
        const QString text = meaningOf(NodeCondition(i)).text;
        painter.drawText(entry.adjusted(18, 0, 0, 0), Qt::AlignVCenter, text);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(entry.adjusted(24 + painter.fontMetrics().horizontalAdvance(text), 0, 0, 0), Qt::AlignVCenter,
                         locale().toString(m_counts[i]));
    }
}

bool NodeMap::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const Row<Node> node = m_grid.nodeAt(help->pos());
    QToolTip::showText(help->globalPos(), node ? nodeTip(*node) : QString(), this);
    return true;
}

void NodeMap::mousePressEvent(QMouseEvent *event)
{
    if (const Row<Node> node = m_grid.nodeAt(event->pos()); node && event->button() == Qt::LeftButton)
        emit nodeClicked(node->name);
}

} // namespace jobdeck
