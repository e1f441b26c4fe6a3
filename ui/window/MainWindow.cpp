#include "MainWindow.h"

#include "NavigationButton.h"
#include "core/Version.h"
#include "ui/common/ActionRegistry.h"
#include "ui/common/Banner.h"
#include "ui/common/WindowSettings.h"
#include "ui/editor/EditorPane.h"
#include "ui/jobs/JobsPane.h"
#include "ui/mail/MailPane.h"
#include "ui/nodemap/ClusterPanel.h"
#include "ui/nodemap/NodeMap.h"
#include "ui/nodes/NodesPane.h"
#include "ui/partitions/PartitionsPane.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>

namespace jobdeck {

MainWindow::MainWindow(Cluster &cluster, const WindowOptions &options)
    : m_cluster(cluster),
      m_options(options),
      m_showsMap(WindowSettings().value("nodeMap", true).toBool()),
      m_actions(new ActionRegistry(this)),
      m_editor(new EditorPane(cluster, *m_actions, options.needsConsent)),
      m_jobs(new JobsPane(cluster, *m_actions, options.savedScope())),
      m_nodes(new NodesPane(cluster)),
      m_partitions(new PartitionsPane(cluster)),
      m_mail(new MailPane(cluster)),
      m_panes(new QStackedWidget),
      m_panel(new ClusterPanel(cluster)),
      m_problem(new Banner("problemBanner", Banner::Closing::ByCaller)),
      m_summary(new ElidedLabel)
{
    layOut();
    addViewActions();
    addMenus();
    // On a small screen, the title bar needs its share.
    if (!restoreGeometry(WindowSettings().value("geometry").toByteArray()))
        resize(QSize(1280, 800).boundedTo(screen()->availableSize() - QSize(0, 32)));

    connect(&cluster, &Cluster::updated, this, &MainWindow::describeCluster);
    connect(&cluster, &Cluster::problemChanged, this, &MainWindow::describeCluster);
    connect(m_jobs, &JobsPane::scopeChanged, this, [this] {
        m_options.saveScope(m_jobs->scope());
        watch();
    });
    connect(m_editor, &EditorPane::wantsFront, this, [this] { bringToFront(m_editor); });
    connect(m_editor, &EditorPane::submitted, this, [this](const Submitted &submitted) {
        bringToFront(m_jobs);
        m_jobs->reveal(submitted);
        statusBar()->showMessage(tr("Submitted job %1.").arg(toString(submitted.job)), 5000);
    });
    connect(m_panel->map(), &NodeMap::nodeClicked, this, [this](const QString &name) {
        bringToFront(m_nodes);
        m_nodes->reveal(name);
    });
    describeCluster();
}

MainWindow::~MainWindow()
{
    // The panes are destroyed after this class's members, and may signal as they go.
    for (const Pane *pane : findChildren<Pane *>())
        pane->disconnect(this);
}

Theme MainWindow::savedTheme()
{
    return Theme(std::clamp(WindowSettings().value("theme").toInt(), 0, int(Theme::Dark)));
}

void MainWindow::openScript(const QString &path)
{
    m_editor->open(path);
}

QWidget *MainWindow::makeNavigation()
{
    struct Page {
        Pane *pane;
        QString text;
        Icon icon;
    };
    auto *side = new QWidget;
    side->setBackgroundRole(QPalette::Shadow);
    side->setAutoFillBackground(true);
    auto *buttons = new QVBoxLayout(side);
    buttons->setContentsMargins({});
    buttons->setSpacing(0);
    for (const Page &page : {Page{m_jobs, tr("&Jobs"), Icon::Jobs}, Page{m_nodes, tr("&Nodes"), Icon::Nodes},
                             Page{m_partitions, tr("&Partitions"), Icon::Partitions},
                             Page{m_editor, tr("&Editor"), Icon::Editor}, Page{m_mail, tr("Mai&l"), Icon::Mail}}) {
        Pane *pane = page.pane;
        const int index = m_panes->addWidget(pane);
        QAction *action = m_actions->add({.id = "view." + pane->objectName(),
                                          .text = page.text,
                                          .shortcut = QKeySequence("Ctrl+" + QString::number(index + 1)),
                                          .run = [this, pane] { bringToFront(pane); },
                                          .isOn = [this, pane] { return frontPane() == pane; }});
        buttons->addWidget(new NavigationButton(action, page.icon));
        connect(pane, &Pane::changed, this, &MainWindow::followFrontPane);
        connect(pane, &Pane::reported, this,
                [this](const QString &message) { statusBar()->showMessage(message, 5000); });
    }
    buttons->addStretch();
    return side;
}

void MainWindow::layOut()
{
    auto *splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_panes);
    splitter->addWidget(m_panel);
    splitter->setStretchFactor(0, 1);
    m_panel->setVisible(m_showsMap);

    setCentralWidget(new QWidget);
    auto *grid = new QGridLayout(centralWidget());
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(hairline(), 0, 0, 1, 2);
    grid->addWidget(makeNavigation(), 1, 0, 2, 1);
    grid->addWidget(m_problem, 1, 1);
    grid->addWidget(splitter, 2, 1);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(1, 1);

    m_summary->setObjectName("summary");
    m_summary->setContentsMargins(6, 0, 6, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(m_summary, 1);
}

void MainWindow::addViewActions()
{
    const auto frontTable = [this] { return qobject_cast<TablePane *>(frontPane()); };
    m_actions->add({.id = "file.quit",
                    .text = tr("&Quit"),
                    .shortcut = QKeySequence("Ctrl+Q"),
                    .run = [this] { close(); },
                    .startsGroup = true});
    m_actions->add({.id = "edit.filter",
                    .text = tr("&Filter Rows"),
                    .shortcut = QKeySequence::Find,
                    .run = [frontTable] { frontTable()->focusFilter(); },
                    .whyNot = [frontTable] { return frontTable() ? WhyNot() : tr("This pane has no table."); },
                    .startsGroup = true});
    const auto refresh = [this] {
        m_cluster.refresh();
        m_jobs->refresh();
    };
    m_actions->add(
        {.id = "view.refresh", .text = tr("&Refresh"), .shortcut = Qt::Key_F5, .run = refresh, .startsGroup = true});
    const auto switchMap = [this] {
        m_showsMap = !m_showsMap;
        WindowSettings().setValue("nodeMap", m_showsMap);
        bringToFront(frontPane());
    };
    m_actions->add({.id = "view.map",
                    .text = tr("Node &Map"),
                    .shortcut = QKeySequence("Ctrl+M"),
                    .run = switchMap,
                    .isOn = [this] { return m_showsMap; }});
    for (const auto &[theme, text] : {std::pair(Theme::System, tr("As the &Desktop")),
                                      std::pair(Theme::Light, tr("&Light")), std::pair(Theme::Dark, tr("D&ark"))}) {
        const auto choose = [this, theme = theme] {
            WindowSettings().setValue("theme", int(m_theme = theme));
            applyTheme(theme);
        };
        m_actions->add(
            {.id = "theme." + QString::number(int(theme)), .text = text, .run = choose, .isOn = [this, theme = theme] {
                 return m_theme == theme;
             }});
    }
    const auto about = [this] {
        ask(this, tr("Jobdeck %1").arg(jobdeckVersion()),
            tr("A desktop manager for Slurm clusters, with a scheduler of its own inside.\n"
               "Free software under the GNU General Public License, version 3. Running on Qt %1.")
                .arg(qVersion()),
            {tr("Close")});
    };
    m_actions->add({.id = "help.about", .text = tr("&About Jobdeck"), .run = about});
}

void MainWindow::addMenus()
{
    m_actions->fill(menuBar()->addMenu(tr("&File")), "file");
    m_actions->fill(menuBar()->addMenu(tr("&Edit")), "edit");
    m_actions->fill(menuBar()->addMenu(tr("&Job")), "job");
    QMenu *view = menuBar()->addMenu(tr("&View"));
    m_actions->fill(view, "view");
    m_actions->fill(view->addMenu(tr("&Theme")), "theme");
    m_actions->fill(menuBar()->addMenu(tr("&Help")), "help");
}

Pane *MainWindow::frontPane() const
{
    return static_cast<Pane *>(m_panes->currentWidget());
}

void MainWindow::bringToFront(Pane *pane)
{
    m_panel->setVisible(m_showsMap && pane != m_editor);
    m_panes->setCurrentWidget(pane);
    pane->setFocus();
    followFrontPane();
    watch();
}

void MainWindow::followFrontPane()
{
    m_summary->setText(frontPane()->summary());
    m_panel->map()->light(frontPane()->selectedNodes());
    m_actions->update();
}

void MainWindow::describeCluster()
{
    const Snapshot &snapshot = *m_cluster.snapshot();
    setWindowTitle(snapshot.info.name);
    m_actions->action("view.mail")->setVisible(snapshot.revision > 0 && !snapshot.info.whyNot(Capability::Mailbox));
    if (frontPane() == m_editor) // the other panes see to it themselves
        m_actions->update();
    const std::optional<Error> &problem = m_cluster.problem();
    if (!problem)
        return m_problem->hide();
    QString detail = problem->details.join(u'\n') + (problem->details.isEmpty() ? "" : "\n");
    if (const TableStatus &jobs = snapshot.jobs.status(); jobs.coverage != Coverage::None)
        detail += tr("The jobs shown are as of %1.").arg(toText(jobs.asOf)) + u' ';
    m_problem->say(Tone::Warning, problem->message, detail + tr("Jobdeck keeps trying."));
}

void MainWindow::watch()
{
    const Pane *pane = frontPane();
    const bool needsNodes = pane != m_editor && (m_showsMap || pane == m_nodes || pane == m_partitions);
    m_cluster.watch({.tables = {.jobs = true, .nodes = needsNodes, .partitions = true, .mail = pane == m_mail},
                     .onlyMyJobs = pane != m_jobs || m_jobs->scope() != JobScope::All,
                     .isHidden = isMinimized()});
}

void MainWindow::showEvent(QShowEvent *event)
{
    if (!event->spontaneous())
        bringToFront(frontPane());
}

void MainWindow::changeEvent(QEvent *event)
{
    QMainWindow::changeEvent(event);
    if (event->type() == QEvent::WindowStateChange)
        watch();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_editor->mayCloseAll());
    if (event->isAccepted())
        WindowSettings().setValue("geometry", saveGeometry());
}

} // namespace jobdeck
