#pragma once

#include "ui/common/Pane.h"

class QLabel;
class QTabWidget;

namespace jobdeck {

class ActionRegistry;
class Banner;
class ScriptTab;

class EditorPane : public Pane {
    Q_OBJECT

public:
    // Adds the file.* and edit.* actions and job.submit. With `needsConsent`, the first submission asks whether
    // the script may really run on this machine.
    EditorPane(Cluster &cluster, ActionRegistry &actions, bool needsConsent);

    ~EditorPane() override;

    void newScript();
    void open(const QString &path);
    // Asks about each script with unsaved changes. False if the user wants to stay.
    bool mayCloseAll();
    ScriptTab *currentTab() const;

signals:
    void wantsFront();
    void submitted(const jobdeck::Submitted &submitted);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void addActions(ActionRegistry &actions);
    ScriptTab *tabAt(int index) const;
    void addTab(const QString &path, const QByteArray &script);
    void closeTab(int index);
    bool mayClose(ScriptTab *tab);
    void chooseFiles();
    void submit();
    void describeTabs();

    QTabWidget *m_tabs;
    Banner *m_banner;
    QLabel *m_destination;
    bool m_needsConsent;
};

} // namespace jobdeck
