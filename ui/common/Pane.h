#pragma once

#include "core/Cluster.h"

#include <QWidget>

class QHBoxLayout;
class QVBoxLayout;

namespace jobdeck {

// One page of the window: a bar of controls over its content.
class Pane : public QWidget {
    Q_OBJECT

public:
    // What the status bar says while this pane is in front.
    const QString &summary() const { return m_summary; }
    // The nodes that the selection stands for, which the map lights.
    virtual QStringList selectedNodes() const { return {}; }

signals:
    // The summary, the selection or what can be done has changed.
    void changed();
    // A passing word for the status bar.
    void reported(const QString &message);

protected:
    explicit Pane(Cluster &cluster);

    Cluster &cluster() const { return m_cluster; }
    QHBoxLayout *bar() const { return m_bar; }
    QVBoxLayout *body() const { return m_body; }
    void setSummary(const QString &summary) { m_summary = summary; }

private:
    Cluster &m_cluster;
    QVBoxLayout *m_body;
    QHBoxLayout *m_bar;
    QString m_summary;
};

// A line one pixel thick.
QWidget *hairline(Qt::Orientation orientation = Qt::Horizontal);

} // namespace jobdeck
