#include "CellDelegate.h"

#include "Text.h"
#include "models/RecordModel.h"
#include "ui/theme/Theme.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace jobdeck {
namespace {

constexpr int cellPadding = 8;
constexpr int markWidth = 15;
constexpr int meterWidth = 40;

int ornamentWidth(const Value &value)
{
    if (std::holds_alternative<Status>(value))
        return markWidth;
    return std::holds_alternative<Share>(value) ? meterWidth + cellPadding : 0;
}

int badgeWidth(const QString &badge, const QFontMetrics &metrics)
{
    return badge.isEmpty() ? 0 : metrics.horizontalAdvance(badge) + 6;
}

void paintStatusMark(QPainter &painter, const QRect &cell, Tone tone, const QPalette &palette)
{
    const QColor colour = colourOf(tone, palette);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(tone == Tone::Waiting || tone == Tone::Neutral ? QBrush() : colour);
    painter.drawEllipse(QPointF(cell.left() + 4, cell.center().y() + 1), 3.4, 3.4);
}

void paintBadge(QPainter &painter, const QRect &rect, const QString &badge, const QStyleOptionViewItem &option)
{
    const int height = option.fontMetrics.height();
    const QRect pill(rect.left(), rect.center().y() - height / 2 + 1, rect.width(), height);
    painter.setPen(Qt::NoPen);
    painter.setBrush(option.palette.midlight());
    painter.drawRoundedRect(pill, 3, 3);
    painter.setPen(option.palette.color(QPalette::PlaceholderText));
    painter.setFont(scaledFont(option.font, 0.85));
    painter.drawText(pill, Qt::AlignCenter, badge);
}

// The room that a cell's text has.
QRect textRect(const QStyleOptionViewItem &option, const Value &value, const QString &badge)
{
    return option.rect.adjusted(cellPadding + ornamentWidth(value), 0,
                                -cellPadding - badgeWidth(badge, option.fontMetrics), 0);
}

} // namespace

void paintMeter(QPainter &painter, const QRect &rect, const Share &share, const QPalette &palette)
{
    const double radius = rect.height() / 2.0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette.mid());
    painter.drawRoundedRect(rect, radius, radius);
    if (share.used > 0) {
        const double width = std::max(rect.width() * std::min(share.fraction(), 1.0), 2 * radius);
        painter.setBrush(colourOf(Tone::Active, palette));
        painter.drawRoundedRect(QRectF(rect.left(), rect.top(), width, rect.height()), radius, radius);
    }
    painter.restore();
}

void CellDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QPalette &palette = option.palette;
    const QRect &cell = option.rect;
    if (option.state & QStyle::State_Selected)
        painter->fillRect(cell, blend(palette.color(QPalette::Base), palette.color(QPalette::Highlight),
                                      isDark(palette) ? 0.34 : 0.17));
    painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, palette.midlight());

    const auto value = index.data(RecordModel::ValueRole).value<Value>();
    const QString badge = index.data(RecordModel::BadgeRole).toString();
    const QRect room = textRect(option, value, badge);
    const QString text = toText(value).left(500).replace(u'\n', u'↵');
    painter->save();
    painter->setPen(palette.color(QPalette::Text));
    painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(text, Qt::ElideRight, room.width()));
    painter->setRenderHint(QPainter::Antialiasing);
    const QRect inner = cell.adjusted(cellPadding, 0, 0, 0);
    if (const auto *status = std::get_if<Status>(&value))
        paintStatusMark(*painter, inner, status->tone, palette);
    else if (const auto *share = std::get_if<Share>(&value))
        paintMeter(*painter, QRect(inner.left(), cell.center().y() - 2, meterWidth, 6), *share, palette);
    if (!badge.isEmpty())
        paintBadge(*painter, QRect(room.right() + 4, cell.top(), badgeWidth(badge, option.fontMetrics), cell.height()),
                   badge, option);
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const auto value = index.data(RecordModel::ValueRole).value<Value>();
    const int trimmings =
        option.rect.width() - textRect(option, value, index.data(RecordModel::BadgeRole).toString()).width();
    return {option.fontMetrics.horizontalAdvance(toText(value)) + trimmings + 2, option.fontMetrics.height() + 10};
}

bool CellDelegate::helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                             const QModelIndex &index)
{
    if (event->type() != QEvent::ToolTip || !index.isValid())
        return false;
    QStringList lines;
    if (sizeHint(option, index).width() > option.rect.width())
        lines << index.data().toString().left(2000);
    if (!index.data(RecordModel::BadgeRole).toString().isEmpty())
        lines << QCoreApplication::translate("jobdeck::CellDelegate",
                                             "Simulated: it takes its place in the queue, but nothing is executed.");
    QToolTip::showText(event->globalPos(), plainTip(lines.join(u'\n')), view->viewport(), option.rect);
    return true;
}

} // namespace jobdeck
