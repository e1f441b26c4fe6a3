#include "Report.h"

#include "CommandLine.h"

#include <QCoreApplication>

namespace jobdeck {
namespace {

int reportField(const FieldNames &fields, const QString &name)
{
    auto found = std::ranges::find_if(fields, [&](const FieldName &field) {
        return name.compare(QLatin1String(field.name), Qt::CaseInsensitive) == 0;
    });
    if (found == fields.end())
        found = std::ranges::find_if(fields,
                                     [&](const FieldName &field) { return abbreviates(name, QString(field.name), 1); });
    if (found != fields.end())
        return int(found - fields.begin());
    const QString program = QCoreApplication::applicationName();
    if (program == u"sacctmgr" || program == u"sreport")
        stopPlainly("Unknown field '" + name + u'\'');
    stopWith("Invalid field requested: \"" + name + u'"');
}

} // namespace

Report::Report(FieldNames fields, const QString &format, const GivenOptions &options)
    : m_fields(std::move(fields)),
      m_hasHeadings(!options.has("noheader")),
      m_isParsable(options.has("parsable") || options.has("parsable2")),
      m_endsInDelimiter(options.has("parsable") && !options.has("parsable2")),
      m_delimiter(options.has("delimiter") ? options.text("delimiter") : "|")
{
    for (const QString &item : format.split(u',', Qt::SkipEmptyParts)) {
        const QString name = item.section(u'%', 0, 0).trimmed();
        const int width = item.section(u'%', 1).toShort();
        const bool isAll = name.compare(u"ALL", Qt::CaseInsensitive) == 0;
        const int first = isAll ? 0 : reportField(m_fields, name);
        for (int field = first; field < (isAll ? int(m_fields.size()) : first + 1); ++field)
            m_columns << Column{field, width != 0 ? width : m_fields[field].width};
    }
}

void Report::printRow(const std::function<QString(const Column &)> &text, bool marksCuts) const
{
    QStringList cells;
    for (const Column &column : m_columns) {
        QString cell = text(column);
        const int width = std::abs(column.width);
        if (!m_isParsable && cell.size() > width)
            cell = marksCuts ? cell.left(width - 1) + u'+' : cell.left(width);
        cells << (m_isParsable ? cell : column.width < 0 ? cell.leftJustified(width) : cell.rightJustified(width));
    }
    if (!m_isParsable || m_endsInDelimiter)
        cells << QString();
    printLine(cells.join(m_isParsable ? m_delimiter : " "));
}

void Report::printHeadings() const
{
    if (m_hasHeadings)
        printRow([&](const Column &column) { return m_fields[column.field].heading(); }, false);
    if (m_hasHeadings && !m_isParsable)
        printRow([](const Column &column) { return QString(std::abs(column.width), u'-'); }, false);
}

void Report::print(const CellSource &cells) const
{
    printRow([&](const Column &column) { return cells(column.field).text; }, true);
}

void printFieldNames(const FieldNames &fields)
{
    for (size_t first = 0; first < fields.size(); first += 4) {
        QStringList row;
        for (size_t field = first; field < std::min(first + 4, fields.size()); ++field)
            row << QString(fields[field].name).leftJustified(19);
        printLine(row.join(u' '));
    }
}

} // namespace jobdeck
