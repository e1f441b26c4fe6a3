#include "Text.h"

#include "ui/theme/Theme.h"

#include <QDir>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>

namespace jobdeck {

QString plainTip(const QString &text)
{
    if (text.isEmpty())
        return {};
    const QString wrapping = text.size() > 80 && !text.contains(u'\n') ? "pre-wrap" : "pre";
    return "<p style='white-space:" + wrapping + "'>" + text.toHtmlEscaped() + "</p>";
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', "&&");
}

QString withTilde(const QString &path)
{
    const QString home = QDir::homePath();
    return path.startsWith(home + u'/') ? u'~' + path.mid(home.size()) : path;
}

QString withoutTilde(const QString &path)
{
    return path == u'~' || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

QLabel *plainLabel(const QString &text, QPalette::ColorRole role)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setForegroundRole(role);
    return label;
}

void EmptyState::paint(QWidget *viewport) const
{
    QPainter painter(viewport);
    const QRect area = viewport->rect();
    const int width = std::min(area.width() - 32, 460);
    const int left = area.center().x() - width / 2;
    const int middle = area.height() * 45 / 100;
    painter.setPen(viewport->palette().color(QPalette::PlaceholderText));
    painter.setFont(QGuiApplication::font());
    painter.drawText(QRect(left, middle + 6, width, area.height()), Qt::AlignHCenter | Qt::TextWordWrap, hint);
    painter.setPen(viewport->palette().color(QPalette::Text));
    painter.setFont(scaledFont(painter.font(), 1.2));
    painter.drawText(QRect(left, 0, width, middle), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap, title);
}

ElidedLabel::ElidedLabel()
{
    setTextFormat(Qt::PlainText);
    setForegroundRole(QPalette::PlaceholderText);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width()));
}

qsizetype ask(QWidget *parent, const QString &question, const QString &detail, const QStringList &answers)
{
    QMessageBox box(QMessageBox::NoIcon, QGuiApplication::applicationDisplayName(), {}, QMessageBox::NoButton, parent);
    // The informative text follows no format setting in Qt 6.4, so both parts go into the main one.
    box.setTextFormat(Qt::RichText);
    box.setText("<h3>" + question.toHtmlEscaped() + "</h3><p style='white-space:pre-wrap'>" + detail.toHtmlEscaped() +
                "</p>");
    auto *grid = static_cast<QGridLayout *>(box.layout());
    grid->setContentsMargins(12, 18, 18, 14);
    grid->addItem(new QSpacerItem(380, 0, QSizePolicy::Minimum), grid->rowCount(), 0, 1, grid->columnCount());
    QList<QPushButton *> buttons;
    for (const QString &answer : answers)
        buttons << box.addButton(answer, answer == answers.last() ? QMessageBox::RejectRole : QMessageBox::AcceptRole);
    box.setDefaultButton(buttons.last());
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return chosen < 0 ? answers.size() - 1 : chosen;
}

} // namespace jobdeck
