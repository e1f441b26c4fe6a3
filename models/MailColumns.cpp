#include "MailColumns.h"

namespace jobdeck {

template <>
std::span<const Column<Mail>> columnsOf<Mail>()
{
    static constexpr Column<Mail> columns[] = {
        {{"sent", QT_TRANSLATE_NOOP("Column", "Sent"), 19, ColumnInfo::KeyOrder},
         [](const Mail &mail, Time) -> Value { return mail.sent; }},
        {{"to", QT_TRANSLATE_NOOP("Column", "To"), 22, ColumnInfo::Searched},
         [](const Mail &mail, Time) -> Value { return mail.recipient; }},
        {{"subject", QT_TRANSLATE_NOOP("Column", "Subject"), 40, ColumnInfo::Searched},
         [](const Mail &mail, Time) -> Value { return mail.subject; }},
    };
    return columns;
}

} // namespace jobdeck
