#pragma once

#include <QIcon>

namespace jobdeck {

enum class Icon {
    Jobs,
    Nodes,
    Partitions,
    Editor,
    Mail,
    Hold,
    Release,
    Cancel,
    Close,
    Down,
    Up,
    Search,
    Folder,
    Save,
    Plus,
    Alert,
    Info
};

// Line drawings, which are sharp at any scale and take the theme's colours.
void paintIcon(QPainter &painter, Icon icon, const QRect &rect, const QColor &colour);
QIcon themedIcon(Icon icon);

} // namespace jobdeck
