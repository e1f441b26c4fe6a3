#pragma once

#include "ui/theme/Icons.h"

#include <QKeySequence>
#include <QObject>

#include <functional>
#include <optional>

class QAction;
class QMenu;
class QPushButton;
class QToolButton;

namespace jobdeck {

using WhyNot = std::optional<QString>;

struct ActionSpec {
    QString id; // menu.name: what precedes the dot says which menu lists it
    QString text;
    QKeySequence shortcut;
    std::optional<Icon> icon;
    std::function<void()> run;
    std::function<WhyNot()> whyNot; // why it cannot be done now; may be unset
    std::function<bool()> isOn;     // makes it a switch
    bool startsGroup = false;
};

// Every command of the window, declared once. Menus, shortcuts, buttons and context menus all come from here.
class ActionRegistry : public QObject {
    Q_OBJECT

public:
    explicit ActionRegistry(QWidget *window);

    QAction *add(const ActionSpec &spec);
    // Asks each action again whether it can be done. Call it when that may have changed.
    void update();

    QAction *action(const QString &id) const;
    void fill(QMenu *menu, const QString &name) const;
    QToolButton *button(const QString &id) const;
    // For the action that a pane is mainly for.
    QPushButton *primaryButton(const QString &id) const;

private:
    QWidget *m_window;
    QList<std::pair<ActionSpec, QAction *>> m_actions;
};

} // namespace jobdeck
