#pragma once

#include "core/Node.h"
#include "core/Table.h"

#include <QRect>

namespace jobdeck {

// What precedes the first digit.
QStringView namePrefix(const QString &name);

// Where the node map puts each node: in the cluster's order, in groups of like names, as large as fits.
class NodeGrid {
public:
    struct Group {
        QString prefix; // what its names start with; empty if the map has only this group
        int first = 0;  // cell
        int count = 0;
        int top = 0; // of its heading
    };

    void setNodes(const Table<Node> &nodes);
    void fit(const QRect &area, int headingHeight);

    const Rows<Node> &cells() const { return m_cells; }
    const std::vector<Group> &groups() const { return m_groups; }
    QRect rectOf(const Group &group, int cell) const;
    Row<Node> nodeAt(const QPoint &point) const;
    int bottom() const { return m_bottom; }

private:
    Rows<Node> m_cells;
    std::vector<Group> m_groups;
    int m_left = 0;
    int m_bottom = 0;
    int m_headingHeight = 0;
    int m_pitch = 1;
    int m_columns = 1;
};

} // namespace jobdeck
