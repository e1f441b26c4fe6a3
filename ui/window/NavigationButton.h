#pragma once

#include "ui/theme/Icons.h"

#include <QAbstractButton>

namespace jobdeck {

// One of the large buttons down the window's side, each of which brings a pane to the front.
class NavigationButton : public QAbstractButton {
public:
    NavigationButton(QAction *action, Icon icon);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void nextCheckState() override {} // the action decides

private:
    Icon m_icon;
};

} // namespace jobdeck
