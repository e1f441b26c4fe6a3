#pragma once

#include "models/TableModel.h"
#include "ui/common/TablePane.h"

namespace jobdeck {

class PartitionsPane : public TablePane {
    Q_OBJECT

public:
    explicit PartitionsPane(Cluster &cluster);

    QStringList selectedNodes() const override;

protected:
    void takeSnapshot() override;
    void describeRows() override;

private:
    TableModel<PartitionUse> *model() const { return static_cast<TableModel<PartitionUse> *>(view()->model()); }

    Table<PartitionUse> m_table;
};

} // namespace jobdeck
