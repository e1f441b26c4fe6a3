#pragma once

#include "NodeGrid.h"
#include "models/NodeColumns.h"

#include <QSet>
#include <QWidget>

#include <array>

namespace jobdeck {

// Every node as a cell, with a legend, all painted by this one widget.
class NodeMap : public QWidget {
    Q_OBJECT

public:
    NodeMap();

    void setNodes(const Table<Node> &nodes);
    // With any node lit, the others fade.
    void light(const QStringList &names);

    const QSet<QString> &litNodes() const { return m_lit; }
    const NodeGrid &grid() const { return m_grid; }

signals:
    void nodeClicked(const QString &name);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    int lineHeight() const;
    void fit();
    void paintLegend(QPainter &painter) const;

    Table<Node> m_nodes;
    NodeGrid m_grid;
    std::array<int, nodeConditionCount> m_counts{};
    QSet<QString> m_lit;
};

} // namespace jobdeck
