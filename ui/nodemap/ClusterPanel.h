#pragma once

#include "core/Cluster.h"
#include "models/Value.h"

#include <QWidget>

namespace jobdeck {

class NodeMap;

// Says which cluster this is and how busy it is, over its node map.
class ClusterPanel : public QWidget {
    Q_OBJECT

public:
    explicit ClusterPanel(Cluster &cluster);

    NodeMap *map() const { return m_map; }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    using Meter = std::pair<QString, Share>;

    void catchUp();
    int meterTop(qsizetype index) const;

    Cluster &m_cluster;
    NodeMap *m_map;
    QString m_name;
    QString m_description;
    QList<Meter> m_meters;
};

} // namespace jobdeck
