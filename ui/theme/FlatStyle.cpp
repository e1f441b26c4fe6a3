#include "FlatStyle.h"

#include "Icons.h"
#include "Theme.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace jobdeck {
namespace {

bool isPrimary(const QStyleOption *option, const QWidget *widget)
{
    return widget && widget->property(FlatStyle::primaryProperty).toBool() && option->state & QStyle::State_Enabled;
}

void drawBox(QPainter *painter, const QRect &rect, const QBrush &fill, const QColor &line, double radius = 4)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(line);
    painter->setBrush(fill);
    painter->drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

void drawButtonPanel(const QStyleOption *option, QPainter *painter, const QWidget *widget)
{
    const QPalette &palette = option->palette;
    const QColor accent = palette.color(QPalette::Highlight);
    QColor fill = palette.color(option->state & QStyle::State_Enabled ? QPalette::Button : QPalette::Window);
    QColor line = palette.color(QPalette::Mid);
    if (isPrimary(option, widget)) {
        fill = line = accent;
    } else if (option->state & QStyle::State_On) {
        fill = blend(fill, accent, 0.16);
        line = blend(line, accent, 0.6);
    }
    if (option->state & QStyle::State_Enabled && option->state & (QStyle::State_Sunken | QStyle::State_MouseOver))
        fill = blend(fill, palette.color(QPalette::Text), option->state & QStyle::State_Sunken ? 0.14 : 0.06);
    if (option->state & QStyle::State_HasFocus)
        line = isPrimary(option, widget) ? palette.color(QPalette::Text) : accent;
    drawBox(painter, option->rect, fill, line);
}

QColor fieldLine(const QStyleOption *option)
{
    return option->palette.color(option->state & QStyle::State_HasFocus ? QPalette::Highlight : QPalette::Mid);
}

QRect bottomEdge(const QRect &rect, int thickness)
{
    return {rect.left(), rect.bottom() - thickness + 1, rect.width(), thickness};
}

QRect centredSquare(const QRect &rect, int side)
{
    return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, rect);
}

void drawHeader(const QStyleOption *option, QPainter *painter)
{
    const QPalette &palette = option->palette;
    painter->fillRect(option->rect, palette.alternateBase());
    painter->fillRect(bottomEdge(option->rect, 1), palette.mid());
    const auto *section = qstyleoption_cast<const QStyleOptionHeader *>(option);
    if (!section)
        return;
    painter->fillRect(option->rect.adjusted(option->rect.width() - 1, 7, 0, -7), palette.mid());
    const bool isSorted = section->sortIndicator != QStyleOptionHeader::None;
    const QRect room = option->rect.adjusted(8, 0, -8, 0);
    QRect text;
    painter->setPen(palette.color(isSorted ? QPalette::Text : QPalette::PlaceholderText));
    painter->drawText(room, int(section->textAlignment | Qt::AlignVCenter),
                      option->fontMetrics.elidedText(section->text, Qt::ElideRight, room.width()), &text);
    if (!isSorted)
        return;
    // Qt calls an ascending order SortDown.
    const QRect arrow(section->textAlignment & Qt::AlignRight ? text.left() - 14 : text.right() + 3,
                      room.center().y() - 5, 12, 12);
    paintIcon(*painter, section->sortIndicator == QStyleOptionHeader::SortDown ? Icon::Up : Icon::Down, arrow,
              palette.color(QPalette::Text));
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    const QPalette &palette = option->palette;
    switch (element) {
    case PE_PanelButtonCommand: return drawButtonPanel(option, painter, widget);
    case PE_PanelButtonTool:
        if (!(option->state & State_AutoRaise) || option->state & (State_MouseOver | State_On | State_HasFocus))
            drawButtonPanel(option, painter, widget);
        return;
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option); frame && frame->lineWidth > 0)
            drawBox(painter, option->rect, palette.base(), fieldLine(option));
        return;
    case PE_IndicatorTabClose:
        return paintIcon(*painter, Icon::Close, centredSquare(option->rect, 14),
                         palette.color(option->state & State_MouseOver ? QPalette::Text : QPalette::PlaceholderText));

    case PE_PanelTipLabel:
        return drawBox(painter, option->rect, palette.toolTipBase(), palette.color(QPalette::Dark), 0);
    case PE_PanelScrollAreaCorner: return painter->fillRect(option->rect, palette.base());
    case PE_FrameTabBarBase:
    case PE_FrameTabWidget:
    case PE_FrameStatusBarItem:
    case PE_FrameFocusRect: return; // buttons and fields show focus by their outline
    case PE_PanelStatusBar:
        return painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)), palette.mid());
    default: return QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const QPalette &palette = option->palette;
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    if (element == CE_PushButtonLabel && button && isPrimary(option, widget)) {
        QStyleOptionButton onAccent = *button;
        onAccent.palette.setBrush(QPalette::ButtonText, palette.highlightedText());
        return QProxyStyle::drawControl(element, &onAccent, painter, widget);
    }
    const auto *tool = qstyleoption_cast<const QStyleOptionToolButton *>(option);
    if (element == CE_ToolButtonLabel && tool && tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
        QStyleOptionToolButton padded = *tool;
        padded.rect = visualRect(tool->direction, tool->rect, tool->rect.adjusted(6, 0, 0, 0));
        return QProxyStyle::drawControl(element, &padded, painter, widget);
    }
    switch (element) {
    case CE_Header:
    case CE_HeaderEmptyArea: return drawHeader(option, painter);
    case CE_TabBarTabShape:
        if (option->state & State_Selected) {
            painter->fillRect(option->rect, palette.base());
            painter->fillRect(bottomEdge(option->rect, option->state & State_HasFocus ? 3 : 2), palette.highlight());
        }
        return;
    case CE_Splitter: return painter->fillRect(option->rect, palette.mid());
    default: return QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    const QPalette &palette = option->palette;
    if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, palette.base());
        const bool isHeld = option->state & (State_MouseOver | State_Sunken);
        const QColor thumb = palette.color(isHeld ? QPalette::PlaceholderText : QPalette::Dark);
        drawBox(painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3), thumb,
                thumb, 2.5);
    } else if (control == CC_ComboBox) {
        drawBox(painter, option->rect, palette.base(), fieldLine(option));
        const QRect arrow = subControlRect(control, option, SC_ComboBoxArrow, widget);
        paintIcon(*painter, Icon::Down, centredSquare(arrow, 14), palette.color(QPalette::PlaceholderText));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    // Our scroll bars have no arrow buttons.
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);
    const bool isHorizontal = bar->orientation == Qt::Horizontal;
    const int length = isHorizontal ? bar->rect.width() : bar->rect.height();
    const qint64 whole = std::max<qint64>(qint64(bar->maximum) - bar->minimum + bar->pageStep, 1);
    const int thumb = std::min(std::max(int(qint64(length) * bar->pageStep / whole), 32), length);
    const int start =
        sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - thumb, bar->upsideDown);
    const auto span = [&](int from, int to) {
        const QRect rect =
            isHorizontal ? QRect(from, 0, to - from, bar->rect.height()) : QRect(0, from, bar->rect.width(), to - from);
        return visualRect(bar->direction, bar->rect, rect);
    };
    switch (part) {
    case SC_ScrollBarGroove: return span(0, length);
    case SC_ScrollBarSubPage: return span(0, start);
    case SC_ScrollBarSlider: return span(start, start + thumb);
    case SC_ScrollBarAddPage: return span(start + thumb, length);
    default: return {};
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents ? usual.adjusted(4, 0, -2, 0) : usual;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                                  const QWidget *widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int controlHeight = option ? option->fontMetrics.height() + 14 : usual.height();
    switch (type) {
    case CT_PushButton: return {std::max(usual.width(), size.width() + 28), controlHeight};
    case CT_ToolButton: return {usual.width() + 8, controlHeight};
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_HeaderSection: return {usual.width(), controlHeight};
    case CT_ItemViewItem: return usual + QSize(0, 6);
    case CT_TabBarTab: return {usual.width() + 8, controlHeight + 4};
    default: return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_SplitterWidth: return 1;
    case PM_ScrollBarExtent: return 12;
    case PM_HeaderMargin: return 8;
    case PM_ToolTipLabelFrameWidth: return 5;
    case PM_TabBarBaseOverlap:
    case PM_TabBarTabOverlap:
    case PM_TabBarTabShiftVertical: return 0;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *extra) const
{
    switch (hint) {
    case SH_Widget_Animation_Duration:
    case SH_ComboBox_AllowWheelScrolling:
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, extra);
    }
}

} // namespace jobdeck
