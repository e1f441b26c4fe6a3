#include "Words.h"

#include <algorithm>

namespace jobdeck {
namespace {

bool isAsciiSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

} // namespace

LineWords splitWords(QByteArrayView script, ByteRange rest, int line, const QString &file)
{
    LineWords split;
    qsizetype at = rest.begin;
    const auto skipSpace = [&] {
        while (at < rest.end && isAsciiSpace(script[at]))
            ++at;
    };
    const auto complain = [&](const QString &what, qsizetype from) {
        const QString shown = QString::fromUtf8(script.sliced(from, rest.end - from));
        split.problem = Complaint{QString("%1: line %2: %3 in [%4]").arg(file, QString::number(line), what, shown),
                                  Complaint::Tone::Fatal, 1, line};
    };
    for (skipSpace(); at < rest.end;) {
        const qsizetype previousEnd = at;
        skipSpace();
        const qsizetype begin = at;
        if (at < rest.end && script[at] == ':') {
            complain("Unexpected `:`", previousEnd);
            break;
        }
        QByteArray text;
        char quote = 0;
        for (; at < rest.end && (quote || (!isAsciiSpace(script[at]) && script[at] != '#')); ++at) {
            const char c = script[at];
            if (c == '\\' && at + 1 < rest.end)
                text += script[++at];
            else if (quote ? c == quote : c == '"' || c == '\'')
                quote = quote ? '\0' : c;
            else if (c != '\\')
                text += c;
        }
        if (quote)
            complain(QString("Unmatched `%1`").arg(QLatin1Char(quote)), previousEnd);
        // A comment and an empty pair of quotes both end the line.
        if (text.isEmpty())
            break;
        split.words << ScriptWord{QString::fromUtf8(text), {begin, at}, line};
    }
    return split;
}

QByteArray quoteWord(const QString &text)
{
    QByteArray bytes = text.toUtf8();
    const auto isSpecial = [](char c) { return isAsciiSpace(c) || c == '#' || c == '"' || c == '\'' || c == '\\'; };
    if (std::ranges::none_of(bytes, isSpecial) && !bytes.startsWith(':'))
        return bytes;
    return '"' + bytes.replace('\\', "\\\\").replace('"', "\\\"") + '"';
}

} // namespace jobdeck
