#include "Layout.h"

#include <numeric>

namespace jobdeck {
namespace {

int fieldWithLetter(const FieldNames &fields, QChar letter)
{
    const auto found = std::ranges::find_if(
        fields, [&](const FieldName &field) { return field.letter && QLatin1Char(field.letter) == letter; });
    return found == fields.end() ? -1 : int(found - fields.begin());
}

} // namespace

Layout::Layout(const Session &session, FieldNames fields, const GivenOptions &options, const QString &standard)
    : m_fields(std::move(fields))
{
    const GivenOption *letters = options.find("format");
    const GivenOption *names = options.find("Format");
    if (names && (!letters || names > letters))
        readNames(session, names->text());
    else
        readLetters(session, letters ? letters->text() : standard);
}

Layout::Column Layout::takeWidth(QStringView &text)
{
    constexpr int widest = 10'000;
    Column column{.isRight = text.startsWith(u'.')};
    for (text = text.mid(column.isRight ? 1 : 0); !text.isEmpty() && text.front().isDigit(); text = text.mid(1))
        column.width = std::min(column.width * 10 + text.front().digitValue(), widest);
    return column;
}

void Layout::readLetters(const Session &session, const QString &format)
{
    if (format.compare(u"%all", Qt::CaseInsensitive) == 0) {
        for (const char letter : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
            if (const int field = fieldWithLetter(m_fields, QLatin1Char(letter)); field >= 0)
                m_columns << Column{.field = field, .suffix = "|"};
        }
        m_columns.last().suffix.clear();
        return;
    }
    const QStringList parts = format.split(u'%');
    m_columns << Column{.suffix = parts.first()};
    for (const QString &part : parts.mid(1)) {
        QStringView rest = part;
        Column column = takeWidth(rest);
        if (rest.isEmpty())
            continue;
        column.field = fieldWithLetter(m_fields, rest.front());
        column.suffix = column.field < 0 ? u'%' + part : rest.mid(1).toString();
        if (column.field < 0 && session.program() == u"sinfo")
            printError(QString("Invalid node format specification: ") + rest.front());
        else if (column.field < 0)
            session.complain(QString("Invalid job format specification: ") + rest.front());
        m_columns << column;
    }
}

void Layout::readNames(const Session &session, const QString &format)
{
    for (const QString &item : format.split(u',', Qt::SkipEmptyParts)) {
        const QString name = item.section(u':', 0, 0);
        QStringView rest = QStringView(item).mid(name.size() + 1);
        Column column = item.contains(u':') ? takeWidth(rest) : Column{.width = 20};
        column.suffix = rest.toString();
        const auto found = std::ranges::find_if(m_fields, [&](const FieldName &field) {
            return name.compare(QLatin1String(field.name), Qt::CaseInsensitive) == 0;
        });
        if (found == m_fields.end())
            session.complain("Invalid job format specification: " + name);
        else
            column.field = int(found - m_fields.begin());
        m_columns << column;
    }
}

bool Layout::shows(int field) const
{
    return std::ranges::any_of(m_columns, [&](const Column &column) { return column.field == field; });
}

void Layout::printHeadings() const
{
    print([&](int field) { return m_fields[field].heading(); });
}

void Layout::print(const CellSource &cells) const
{
    QString line;
    for (const Column &column : m_columns) {
        if (column.field >= 0) {
            const Cell cell = cells(column.field);
            const bool cuts = column.width > 0 && !cell.overflows;
            line += column.isRight ? cell.text.rightJustified(column.width, u' ', cuts)
                                   : cell.text.leftJustified(column.width, u' ', cuts);
        }
        line += column.suffix;
    }
    printLine(line);
}

std::vector<size_t> sortedOrder(const QString &keys, const FieldNames &fields, size_t count,
                                const std::function<Cell(size_t line, int field)> &cell)
{
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::vector<Cell> cells(count);
    for (qsizetype at = keys.size() - 1; at >= 0; --at) {
        const int field = fieldWithLetter(fields, keys[at]);
        if (field < 0)
            continue;
        const QString signs = keys.left(at).section(u',', -1);
        const bool descends = signs.endsWith(u'-') || signs.endsWith(u"-#");
        for (size_t line = 0; line < count; ++line) {
            cells[line] = cell(line, field);
            // sinfo's partitions sort by name, and as configured only after a number sign.
            if (keys[at] == u'P' && !signs.contains(u'#'))
                cells[line].rank.reset();
        }
        std::ranges::stable_sort(
            order, [&](size_t a, size_t b) { return descends ? cells[b] < cells[a] : cells[a] < cells[b]; });
    }
    return order;
}

} // namespace jobdeck
