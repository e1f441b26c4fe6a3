#include "NodesPane.h"

#include <QLineEdit>

namespace jobdeck {

NodesPane::NodesPane(Cluster &cluster)
    : TablePane(cluster, new TableModel<Node>, "nodes", tr("Filter by name, state, partition or feature"))
{
    view()->setAccessibleName(tr("Nodes"));
    view()->useColumns("nodes", {"name", "state", "cpus", "memory", "gpus", "partitions", "reason"});
}

void NodesPane::reveal(const QString &node)
{
    m_awaited = node;
    if (model()->rowOf(node) < 0)
        filter()->clear();
    catchUp();
}

QStringList NodesPane::selectedNodes() const
{
    QStringList names;
    for (const int row : view()->selectedRows())
        names << model()->recordAt(row)->name;
    return names;
}

void NodesPane::takeSnapshot()
{
    model()->setTable(cluster().snapshot()->nodes);
}

void NodesPane::describeRows()
{
    if (const int row = model()->rowOf(m_awaited); row >= 0) {
        m_awaited.clear();
        view()->selectOnly(row);
    }
    showFactsOfSelection(*model());
    explainEmptiness(cluster().snapshot()->nodes.status().coverage, {tr("This cluster has no nodes"), {}});
    setSummary(withShownCount(tr("%Ln node(s)", nullptr, int(model()->unfilteredCount()))));
}

} // namespace jobdeck
