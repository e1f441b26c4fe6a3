#include "Banner.h"

#include "Text.h"
#include "ui/theme/Icons.h"
#include "ui/theme/Theme.h"

#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace jobdeck {

Banner::Banner(const QString &name, Closing closing) : m_title(plainLabel({})), m_detail(plainLabel({}))
{
    setObjectName(name);
    hide();
    m_title->setFont(scaledFont(font(), 1, QFont::Bold));
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(42, 9, 8, 10);
    layout->setVerticalSpacing(3);
    layout->setColumnStretch(0, 1);
    for (QLabel *label : {m_title, m_detail}) {
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        layout->addWidget(label, label == m_title ? 0 : 1, 0);
    }
    if (closing == Closing::ByUser) {
        auto *close = new QToolButton;
        close->setAutoRaise(true);
        close->setIcon(themedIcon(Icon::Close));
        close->setText(tr("Dismiss"));
        connect(close, &QToolButton::clicked, this, &QWidget::hide);
        layout->addWidget(close, 0, 1, 2, 1, Qt::AlignTop);
    }
}

void Banner::say(Tone tone, const QString &title, const QString &detail)
{
    constexpr qsizetype mostLines = 12;
    QStringList lines = detail.left(4000).split(u'\n');
    if (const qsizetype more = lines.size() - mostLines; more > 1)
        lines = lines.first(mostLines) << tr("and %n more line(s)", nullptr, int(more));
    m_tone = tone;
    m_title->setText(title);
    m_detail->setText(lines.join(u'\n'));
    m_detail->setVisible(!detail.isEmpty());
    show();
    update();
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_title->text() + u'\n' + m_detail->text();
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QColor colour = colourOf(m_tone, palette());
    const QColor base = palette().color(QPalette::Base);
    painter.fillRect(rect(), blend(base, colour, 0.12));
    painter.fillRect(0, height() - 1, width(), 1, blend(base, colour, 0.4));
    paintIcon(painter, m_tone == Tone::Bad || m_tone == Tone::Warning ? Icon::Alert : Icon::Info, QRect(14, 9, 18, 18),
              colour);
}

} // namespace jobdeck
