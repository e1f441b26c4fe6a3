#include "LogText.h"

namespace jobdeck {

QStringList LogText::feed(QByteArrayView bytes)
{
    QStringList finished;
    const QString text = m_decoder.decode(bytes);
    for (const QChar c : text) {
        // A line end also ends a broken escape, so that one stray byte cannot hide the rest of the log.
        if (c == u'\n') {
            m_reading = Reading::Text;
            endLine(finished);
        } else if (c == u'\x1b') {
            m_reading = Reading::Escape;
        } else if (m_reading == Reading::Text) {
            takeText(c, finished);
        } else {
            takeEscape(c);
        }
    }
    return finished;
}

void LogText::takeText(QChar c, QStringList &finished)
{
    if (c == u'\r') {
        m_column = 0;
    } else if (c == u'\b') {
        m_column = std::max<qsizetype>(m_column - 1, 0);
    } else if (c == u'\t' || c.category() != QChar::Other_Control) {
        if (m_column >= maxLineLength && !c.isLowSurrogate())
            endLine(finished);
        if (m_column < m_line.size())
            m_line[m_column] = c;
        else
            m_line += c;
        ++m_column;
    }
}

void LogText::takeEscape(QChar c)
{
    if (m_reading == Reading::Title) {
        if (c == u'\a')
            m_reading = Reading::Text;
    } else if (m_reading == Reading::Escape) {
        m_parameter = {};
        if (c == u'[' || c == u']')
            m_reading = c == u'[' ? Reading::ControlSequence : Reading::Title;
        else if (c >= u'0')
            m_reading = Reading::Text;
    } else if (c < u'@') {
        m_parameter = c;
    } else {
        m_reading = Reading::Text;
        // Progress bars erase the line, or go to its start, before they draw it again.
        if (c == u'G' || (c == u'K' && m_parameter == u'2'))
            m_column = 0;
        if (c == u'K' && m_parameter != u'1')
            m_line.truncate(m_column);
    }
}

void LogText::endLine(QStringList &finished)
{
    finished << std::exchange(m_line, {});
    m_column = 0;
}

} // namespace jobdeck
