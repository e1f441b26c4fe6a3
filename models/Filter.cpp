#include "Filter.h"

#include <QRegularExpression>

namespace jobdeck {

QList<FilterTerm> parseFilter(const QString &text, const QStringList &keys)
{
    // A quote that is still open runs to the end, since the filter is applied while it is typed.
    static const QRegularExpression word(R"((?:[^\s"]++|"[^"]*+"?)++)");
    QList<FilterTerm> terms;
    for (const QRegularExpressionMatch &match : word.globalMatch(text)) {
        const QString typed = match.captured();
        const qsizetype colon = typed.indexOf(u':');
        const qsizetype column = colon < 0 ? -1 : keys.indexOf(typed.left(colon).toLower());
        if (column < 0)
            terms << FilterTerm{.text = QString(typed).remove(u'"')};
        else
            terms << FilterTerm{size_t(column), typed.mid(colon + 1).remove(u'"')};
    }
    return terms;
}

} // namespace jobdeck
