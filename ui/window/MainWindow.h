#pragma once

#include "WindowOptions.h"
#include "core/Cluster.h"
#include "ui/theme/Theme.h"

#include <QMainWindow>

class QStackedWidget;

namespace jobdeck {

class ActionRegistry;
class Banner;
class ClusterPanel;
class EditorPane;
class ElidedLabel;
class JobsPane;
class NodesPane;
class Pane;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    // The cluster must outlive the window.
    MainWindow(Cluster &cluster, const WindowOptions &options);
    ~MainWindow() override;

    static Theme savedTheme();
    void openScript(const QString &path);

protected:
    void showEvent(QShowEvent *event) override;
    void changeEvent(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    QWidget *makeNavigation();
    void layOut();
    void addViewActions();
    void addMenus();
    Pane *frontPane() const;
    void bringToFront(Pane *pane);
    void followFrontPane();
    void describeCluster();
    void watch();

    Cluster &m_cluster;
    WindowOptions m_options;
    Theme m_theme = savedTheme();
    bool m_showsMap;
    ActionRegistry *m_actions;
    EditorPane *m_editor;
    JobsPane *m_jobs;
    NodesPane *m_nodes;
    Pane *m_partitions;
    Pane *m_mail;
    QStackedWidget *m_panes;
    ClusterPanel *m_panel;
    Banner *m_problem;
    ElidedLabel *m_summary;
};

} // namespace jobdeck
