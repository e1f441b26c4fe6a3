#pragma once

#include <QStringDecoder>
#include <QStringList>

namespace jobdeck {

// Turns a log's bytes into the lines that a terminal would show. A character or an escape sequence may be split
// between two calls. Carriage returns and backspaces overwrite; colours and other escapes are left out.
class LogText {
public:
    // Longer lines are broken, which bounds the memory for a log without line ends.
    static constexpr qsizetype maxLineLength = 2000;

    // Returns the lines that these bytes complete.
    QStringList feed(QByteArrayView bytes);
    const QString &unfinishedLine() const { return m_line; }

private:
    enum class Reading { Text, Escape, ControlSequence, Title };

    void takeText(QChar c, QStringList &finished);
    void takeEscape(QChar c);
    void endLine(QStringList &finished);

    QStringDecoder m_decoder{QStringDecoder::Utf8};
    Reading m_reading = Reading::Text;
    QChar m_parameter; // the last one of the control sequence being read
    QString m_line;
    qsizetype m_column = 0;
};

} // namespace jobdeck
