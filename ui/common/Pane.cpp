#include "Pane.h"

#include <QBoxLayout>

namespace jobdeck {

Pane::Pane(Cluster &cluster) : m_cluster(cluster), m_body(new QVBoxLayout(this)), m_bar(new QHBoxLayout)
{
    m_body->setContentsMargins({});
    m_body->setSpacing(0);
    m_bar->setContentsMargins(10, 8, 10, 8);
    m_bar->setSpacing(6);
    m_body->addLayout(m_bar);
    m_body->addWidget(hairline());
}

QWidget *hairline(Qt::Orientation orientation)
{
    auto *line = new QWidget;
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    if (orientation == Qt::Horizontal)
        line->setFixedHeight(1);
    else
        line->setFixedWidth(1);
    return line;
}

} // namespace jobdeck
