#include "NavigationButton.h"

#include "ui/theme/Theme.h"

#include <QAction>
#include <QPainter>

namespace jobdeck {

NavigationButton::NavigationButton(QAction *action, Icon icon) : m_icon(icon)
{
    setObjectName(action->objectName());
    setText(action->iconText());
    setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    connect(this, &QAbstractButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::visibleChanged, this, [this, action] { setVisible(action->isVisible()); });
    connect(action, &QAction::toggled, this, &QAbstractButton::setChecked);
}

QSize NavigationButton::sizeHint() const
{
    return {std::max(fontMetrics().horizontalAdvance(text()) + 16, 68), fontMetrics().height() + 46};
}

void NavigationButton::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QColor ground = palette().color(QPalette::Shadow);
    if (isChecked() || underMouse() || hasFocus())
        painter.fillRect(rect(), blend(ground, Qt::white, isChecked() ? 0.12 : 0.06));
    if (isChecked())
        painter.fillRect(0, 0, 3, height(), blend(palette().color(QPalette::Highlight), Qt::white, 0.25));
    const QColor ink = blend(ground, Qt::white, isChecked() ? 1 : 0.66);
    paintIcon(painter, m_icon, QRect(width() / 2 - 11, 10, 22, 22), ink);
    painter.setPen(ink);
    painter.setFont(scaledFont(font(), 0.92));
    painter.drawText(rect().adjusted(0, 36, 0, 0), Qt::AlignHCenter | Qt::AlignTop, text());
}

} // namespace jobdeck
