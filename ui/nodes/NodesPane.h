#pragma once

#include "models/TableModel.h"
#include "ui/common/TablePane.h"

namespace jobdeck {

class NodesPane : public TablePane {
    Q_OBJECT

public:
    explicit NodesPane(Cluster &cluster);

    // Selects the node as soon as it has a row.
    void reveal(const QString &node);
    QStringList selectedNodes() const override;

protected:
    void takeSnapshot() override;
    void describeRows() override;

private:
    TableModel<Node> *model() const { return static_cast<TableModel<Node> *>(view()->model()); }

    QString m_awaited;
};

} // namespace jobdeck
