#include "ActionRegistry.h"

#include "Text.h"
#include "ui/theme/FlatStyle.h"

#include <QAction>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace jobdeck {

ActionRegistry::ActionRegistry(QWidget *window) : QObject(window), m_window(window) {}

QAction *ActionRegistry::add(const ActionSpec &spec)
{
    auto *action = new QAction(spec.text, this);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    action->setCheckable(bool(spec.isOn));
    action->setIconVisibleInMenu(false);
    if (spec.icon)
        action->setIcon(themedIcon(*spec.icon));
    connect(action, &QAction::triggered, this, [this, run = spec.run] {
        run();
        update();
    });
    m_window->addAction(action);
    m_actions.emplace_back(spec, action);
    return action;
}

void ActionRegistry::update()
{
    for (const auto &[spec, action] : std::as_const(m_actions)) {
        const WhyNot whyNot = spec.whyNot ? spec.whyNot() : std::nullopt;
        action->setEnabled(!whyNot);
        action->setToolTip(plainTip(whyNot.value_or(spec.shortcut.toString(QKeySequence::NativeText))));
        action->setStatusTip(whyNot.value_or(QString()));
        if (spec.isOn)
            action->setChecked(spec.isOn());
    }
}

QAction *ActionRegistry::action(const QString &id) const
{
    return findChild<QAction *>(id);
}

void ActionRegistry::fill(QMenu *menu, const QString &name) const
{
    for (const auto &[spec, action] : m_actions) {
        if (!spec.id.startsWith(name + u'.'))
            continue;
        if (spec.startsGroup)
            menu->addSeparator();
        menu->addAction(action);
    }
}

QToolButton *ActionRegistry::button(const QString &id) const
{
    auto *button = new QToolButton;
    button->setObjectName(id);
    button->setDefaultAction(action(id));
    button->setToolButtonStyle(action(id)->icon().isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    return button;
}

QPushButton *ActionRegistry::primaryButton(const QString &id) const
{
    QAction *source = action(id);
    auto *button = new QPushButton;
    button->setObjectName(id);
    button->setProperty(FlatStyle::primaryProperty, true);
    const auto follow = [source, button] {
        button->setText(withoutMnemonic(source->iconText()));
        button->setEnabled(source->isEnabled());
        button->setToolTip(source->toolTip());
    };
    follow();
    connect(source, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, source, &QAction::trigger);
    return button;
}

} // namespace jobdeck
