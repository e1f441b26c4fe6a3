#include "ClusterPanel.h"

#include "NodeMap.h"
#include "ui/common/CellDelegate.h"
#include "ui/theme/Theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace jobdeck {

ClusterPanel::ClusterPanel(Cluster &cluster) : m_cluster(cluster), m_map(new NodeMap)
{
    setMinimumWidth(220);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_map);
    connect(&cluster, &Cluster::updated, this, &ClusterPanel::catchUp);
}

QSize ClusterPanel::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(u'0') * 38, 0};
}

void ClusterPanel::showEvent(QShowEvent * /*event*/)
{
    catchUp();
}

int ClusterPanel::meterTop(qsizetype index) const
{
    const int line = fontMetrics().height();
    return line * 3 + 14 + int(index) * (line + 6);
}

void ClusterPanel::catchUp()
{
    if (!isVisible())
        return;
    const Snapshot &snapshot = *m_cluster.snapshot();
    Share cpus;
    Share memory{.of = Share::Of::Memory};
    Share gpus;
    for (const Row<Node> &node : snapshot.nodes) {
        cpus += cpusOf(*node);
        memory += memoryOf(*node);
        gpus += gpusOf(*node);
    }
    QList<Meter> meters{{tr("CPUs"), cpus}, {tr("Memory"), memory}, {tr("GPUs"), gpus}};
    meters.removeIf([](const Meter &meter) { return meter.second.total == 0; });
    if (std::tie(m_name, m_description, m_meters) != std::tie(snapshot.info.name, snapshot.info.description, meters)) {
        m_name = snapshot.info.name;
        m_description = snapshot.info.description;
        m_meters = meters;
        update(0, 0, width(), meterTop(meters.size()));
    }
    layout()->setContentsMargins(0, meterTop(meters.size()), 0, 0);
    m_map->setNodes(snapshot.nodes);
}

void ClusterPanel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const int line = fontMetrics().height();
    const auto row = [&](int top, int height) { return QRect(14, top, width() - 28, height); };
    const auto write = [&](const QRect &rect, const QString &text, QPalette::ColorRole role, Qt::Alignment alignment) {
        painter.setPen(palette().color(role));
        painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
    };
    painter.setFont(scaledFont(font(), 1.3, QFont::Bold));
    write(row(8, line * 3 / 2), m_name, QPalette::Text, Qt::AlignLeft);
    painter.setFont(font());
    write(row(8 + line * 3 / 2, line), m_description, QPalette::PlaceholderText, Qt::AlignLeft);
    int titleWidth = 0;
    int amountWidth = 0;
    for (const auto &[title, share] : std::as_const(m_meters)) {
        titleWidth = std::max(titleWidth, fontMetrics().horizontalAdvance(title));
        amountWidth =
            std::max(amountWidth, fontMetrics().horizontalAdvance(toText(Share{share.total, share.total, share.of})));
    }
    for (qsizetype i = 0; i < m_meters.size(); ++i) {
        const QRect rect = row(meterTop(i), line + 6);
        write(rect, m_meters[i].first, QPalette::Text, Qt::AlignLeft);
        write(rect, toText(m_meters[i].second), QPalette::PlaceholderText, Qt::AlignRight);
        if (const int room = rect.width() - titleWidth - amountWidth - 18; room > 16)
            paintMeter(painter, QRect(rect.left() + titleWidth + 9, rect.center().y() - 2, room, 6), m_meters[i].second,
                       palette());
    }
}

} // namespace jobdeck
