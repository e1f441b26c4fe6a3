#pragma once

#include "models/Value.h"

#include <QAbstractItemDelegate>

namespace jobdeck {

// Paints a RecordModel's cells from their typed values: a mark beside a state, a meter beside a share.
class CellDelegate : public QAbstractItemDelegate {
public:
    using QAbstractItemDelegate::QAbstractItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override;
};

void paintMeter(QPainter &painter, const QRect &rect, const Share &share, const QPalette &palette);

} // namespace jobdeck
