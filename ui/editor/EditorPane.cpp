#include "EditorPane.h"

#include "ScriptEditor.h"
#include "ScriptFile.h"
#include "ScriptTab.h"
#include "ui/common/ActionRegistry.h"
#include "ui/common/Banner.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>
#include <QSysInfo>
#include <QTabWidget>
#include <QToolButton>

namespace jobdeck {

EditorPane::EditorPane(Cluster &cluster, ActionRegistry &actions, bool needsConsent)
    : Pane(cluster),
      m_tabs(new QTabWidget),
      m_banner(new Banner("editorBanner")),
      m_destination(plainLabel({}, QPalette::PlaceholderText)),
      m_needsConsent(needsConsent)
{
    setObjectName("editor");
    addActions(actions);
    for (const char *id : {"file.new", "file.open", "file.save"})
        bar()->addWidget(actions.button(id));
    bar()->addStretch();
    bar()->addWidget(m_destination);
    bar()->addSpacing(6);
    bar()->addWidget(actions.primaryButton("job.submit"));
    m_tabs->setDocumentMode(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    body()->addWidget(m_banner);
    body()->addWidget(m_tabs, 1);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, &EditorPane::closeTab);
    connect(m_tabs, &QTabWidget::currentChanged, this, &EditorPane::describeTabs);
    connect(&cluster, &Cluster::updated, this, [this](const SnapshotPtr &snapshot) {
        m_destination->setText(tr("%1  ·  %2").arg(snapshot->info.name, snapshot->info.description));
    });
}

EditorPane::~EditorPane()
{
    m_tabs->disconnect(this); // it reports each tab that goes with it
}

void EditorPane::addActions(ActionRegistry &actions)
{
    const auto needsScript = [this]() -> WhyNot {
        return isVisible() && currentTab() ? std::nullopt : WhyNot(tr("Go to a script in the editor first."));
    };
    const auto whyNotSubmit = [this, needsScript]() -> WhyNot {
        if (auto missing = cluster().snapshot()->info.whyNot(Capability::Submit))
            return missing;
        return currentTab() && currentTab()->isSubmitting() ? tr("Waiting for the cluster's answer.") : needsScript();
    };
    actions.add({"file.new", tr("&New Job"), QKeySequence::New, Icon::Plus, [this] { newScript(); }});
    actions.add({"file.open", tr("&Open…"), QKeySequence::Open, Icon::Folder, [this] { chooseFiles(); }});
    actions.add({"file.save",
                 tr("&Save"),
                 QKeySequence::Save,
                 Icon::Save,
                 [this] { currentTab()->save(); },
                 needsScript,
                 {},
                 true});
    actions.add({"file.saveAs",
                 tr("Save &As…"),
                 QKeySequence("Ctrl+Shift+S"),
                 {},
                 [this] { currentTab()->saveAs(); },
                 needsScript});
    actions.add({"file.close",
                 tr("&Close Script"),
                 QKeySequence("Ctrl+W"),
                 {},
                 [this] { closeTab(m_tabs->currentIndex()); },
                 needsScript});
    actions.add(
        {"edit.undo", tr("&Undo"), QKeySequence::Undo, {}, [this] { currentTab()->editor().undo(); }, needsScript});
    actions.add({"edit.redo",
                 tr("&Redo"),
                 QKeySequence("Ctrl+Shift+Z"),
                 {},
                 [this] { currentTab()->editor().redo(); },
                 needsScript});
    actions.add({"job.submit", tr("&Submit"), QKeySequence("Ctrl+Return"), {}, [this] { submit(); }, whyNotSubmit});
}

ScriptTab *EditorPane::tabAt(int index) const
{
    return static_cast<ScriptTab *>(m_tabs->widget(index));
}

ScriptTab *EditorPane::currentTab() const
{
    return tabAt(m_tabs->currentIndex());
}

void EditorPane::showEvent(QShowEvent * /*event*/)
{
    if (m_tabs->count() == 0)
        addTab({}, starterScript());
}

void EditorPane::newScript()
{
    if (!currentTab() || !currentTab()->isPristine())
        addTab({}, starterScript());
    emit wantsFront();
}

void EditorPane::chooseFiles()
{
    const QString folder = currentTab() ? currentTab()->workDir() : QString();
    for (const QString &path : QFileDialog::getOpenFileNames(this, tr("Open Script"), folder))
        open(path);
}

void EditorPane::open(const QString &path)
{
    const QFileInfo file(path);
    for (int i = 0; i < m_tabs->count(); ++i) {
        if (!tabAt(i)->path().isEmpty() && file.exists() && QFileInfo(tabAt(i)->path()) == file) {
            m_tabs->setCurrentIndex(i);
            return emit wantsFront();
        }
    }
    if (const auto script = readScriptFile(path)) {
        ScriptTab *unused = currentTab() && currentTab()->isPristine() ? currentTab() : nullptr;
        addTab(file.absoluteFilePath(), *script);
        delete unused;
    } else {
        m_banner->say(Tone::Bad, tr("Could not open %1").arg(withTilde(path)), script.error().message);
    }
    emit wantsFront();
}

void EditorPane::addTab(const QString &path, const QByteArray &script)
{
    auto *tab = new ScriptTab(cluster(), path, script);
    connect(tab, &ScriptTab::changed, this, &EditorPane::describeTabs);
    connect(tab, &ScriptTab::submitted, this, &EditorPane::submitted);
    m_tabs->setCurrentIndex(m_tabs->addTab(tab, {}));
    tab->setFocus();
}

void EditorPane::closeTab(int index)
{
    ScriptTab *tab = tabAt(index);
    if (!mayClose(tab))
        return;
    delete tab;
    if (m_tabs->count() == 0)
        addTab({}, starterScript());
}

bool EditorPane::mayClose(ScriptTab *tab)
{
    if (!tab->editor().isModified())
        return true;
    m_tabs->setCurrentWidget(tab);
    emit wantsFront();
    const qsizetype answer = ask(this, tr("Save the changes to \"%1\"?").arg(tab->name()),
                                 tr("They will be lost otherwise."), {tr("&Save"), tr("&Discard"), tr("Cancel")});
    return answer == 0 ? tab->save() : answer == 1;
}

bool EditorPane::mayCloseAll()
{
    for (int i = 0; i < m_tabs->count(); ++i) {
        if (!mayClose(tabAt(i)))
            return false;
    }
    return true;
}

void EditorPane::submit()
{
    if (m_needsConsent) {
        const QString detail =
            tr("Jobdeck found no Slurm here, so it opened its practice cluster, which runs your script "
               "on this very machine. If this is a cluster's login node, that is probably not allowed: "
               "quit, load Slurm (often \"module load slurm\") and start Jobdeck again.");
        if (ask(this, tr("Run this script on %1?").arg(QSysInfo::machineHostName()), detail,
                {tr("&Run It Here"), tr("Cancel")}) != 0)
            return;
        m_needsConsent = false;
    }
    currentTab()->submit();
}

void EditorPane::describeTabs()
{
    for (int i = 0; i < m_tabs->count(); ++i) {
        const ScriptTab *tab = tabAt(i);
        m_tabs->setTabText(i, withoutMnemonic(tab->name()) + (tab->editor().isModified() ? " •" : ""));
        m_tabs->setTabToolTip(i, plainTip(withTilde(tab->path())));
    }
    ScriptTab *tab = currentTab();
    setFocusProxy(tab);
    setSummary(!tab ? QString() : tab->isSubmitting() ? tr("Submitting…") : withTilde(tab->path()));
    emit changed();
}

} // namespace jobdeck
