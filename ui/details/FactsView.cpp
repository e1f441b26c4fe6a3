#include "FactsView.h"

#include "ui/common/Text.h"
#include "ui/theme/Theme.h"

#include <QEvent>
#include <QScrollBar>

namespace jobdeck {

FactsView::FactsView(int columns) : m_columns(columns)
{
    setReadOnly(true);
    setFrameShape(NoFrame);
    setAccessibleName(tr("Details"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(10);
}

void FactsView::setFacts(const QString &heading, const QList<Fact> &facts)
{
    const bool isAnother = std::exchange(m_heading, heading) != heading;
    m_facts = facts;
    // Not from under someone who is about to copy.
    if (isAnother || !textCursor().hasSelection() || !hasFocus())
        redraw();
}

void FactsView::changeEvent(QEvent *event)
{
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        redraw();
}

QString FactsView::toMarkup() const
{
    const auto coloured = [&](const QString &text, Tone tone) {
        return "<span style='color:" + colourOf(tone, palette()).name() + "'>" + text.toHtmlEscaped() + "</span>";
    };
    const auto cellsOf = [&](const Fact &fact) {
        const QString text = withTilde(toText(fact.value)).left(2000);
        const auto *status = std::get_if<Status>(&fact.value);
        return QString("<td style='white-space:nowrap'>%1&nbsp;&nbsp;</td><td width='%2%' "
                       "style='white-space:pre-wrap'>%3</td>")
            .arg(coloured(fact.title, Tone::Neutral), QString::number(m_columns == 1 ? 100 : 66 / m_columns),
                 status ? "<b>" + coloured(text, status->tone) + "</b>" : text.toHtmlEscaped());
    };
    QString markup = "<p style='font-size:large; font-weight:600; margin:0 2px 6px; white-space:pre-wrap'>" +
                     m_heading.left(200).toHtmlEscaped() +
                     "</p><table cellspacing='0' cellpadding='2' style='margin-top:6px'>";
    const qsizetype rows = (m_facts.size() + m_columns - 1) / m_columns;
    for (qsizetype row = 0; row < rows; ++row) {
        markup += "<tr>";
        for (qsizetype i = row; i < m_facts.size(); i += rows)
            markup += cellsOf(m_facts[i]);
        markup += "</tr>";
    }
    return markup + "</table>";
}

void FactsView::redraw()
{
    if (const QString markup = toMarkup(); std::exchange(m_markup, markup) != markup) {
        const int position = verticalScrollBar()->value();
        setHtml(markup);
        verticalScrollBar()->setValue(position);
    }
}

} // namespace jobdeck
