#include "PartitionsPane.h"

#include "core/HostList.h"

namespace jobdeck {

PartitionsPane::PartitionsPane(Cluster &cluster)
    : TablePane(cluster, new TableModel<PartitionUse>, "partitions", tr("Filter by name, state or account"))
{
    view()->setAccessibleName(tr("Partitions"));
    view()->useColumns("partitions",
                       {"name", "state", "default", "limit", "nodecount", "idle", "cpus", "gpus", "nodes"});
}

QStringList PartitionsPane::selectedNodes() const
{
    QStringList names;
    for (const int row : view()->selectedRows())
        names << expandHostList(model()->recordAt(row)->nodeList).value_or(QStringList());
    return names;
}

void PartitionsPane::takeSnapshot()
{
    const Snapshot &snapshot = *cluster().snapshot();
    m_table = m_table.with(
        m_table.changesTo(partitionUse(snapshot.partitions, snapshot.nodes), snapshot.partitions.status()));
    model()->setTable(m_table);
}

void PartitionsPane::describeRows()
{
    showFactsOfSelection(*model());
    explainEmptiness(m_table.status().coverage, {tr("This cluster has no partitions"), {}});
    setSummary(withShownCount(tr("%Ln partition(s)", nullptr, int(model()->unfilteredCount()))));
}

} // namespace jobdeck
