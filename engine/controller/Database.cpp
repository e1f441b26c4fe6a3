#include "Database.h"

#include "core/Tr.h"

#include <QFile>

#include <sqlite3.h>

namespace jobdeck {
namespace {

struct ValueBinder {
    sqlite3_stmt *statement;
    int index;

    int operator()(qint64 number) const { return sqlite3_bind_int64(statement, index, number); }
    int operator()(const QString &text) const
    {
        return sqlite3_bind_text16(statement, index, text.utf16(), int(text.size() * 2), nullptr);
    }
    int operator()(const QByteArray &bytes) const
    {
        return sqlite3_bind_blob64(statement, index, bytes.constData(), bytes.size(), nullptr);
    }
};

} // namespace

qint64 Database::Row::number(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

QByteArrayView Database::Row::bytes(int column) const
{
    const auto *data = static_cast<const char *>(sqlite3_column_blob(m_statement, column));
    return {data, sqlite3_column_bytes(m_statement, column)};
}

Database::Database(const QString &path) : m_path(path)
{
    constexpr int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    check(sqlite3_open_v2(QFile::encodeName(path).constData(), &m_handle, flags, nullptr));
}

Database::~Database()
{
    for (sqlite3_stmt *statement : std::as_const(m_statements))
        sqlite3_finalize(statement);
    sqlite3_close(m_handle);
}

void Database::run(const char *sql, std::initializer_list<Value> values, const std::function<void(const Row &)> &onRow)
{
    sqlite3_stmt *statement = m_statements.value(sql);
    if (m_failure || (!statement && !check(sqlite3_prepare_v2(m_handle, sql, -1, &statement, nullptr))))
        return;
    m_statements[sql] = statement;
    int index = 0;
    for (const Value &value : values)
        check(std::visit(ValueBinder{statement, ++index}, value));
    int code = SQLITE_DONE;
    while (!m_failure && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        if (onRow)
            onRow(Row(statement));
    }
    check(code == SQLITE_DONE ? SQLITE_OK : code);
    sqlite3_reset(statement);
}

void Database::runScript(const char *sql)
{
    if (!m_failure)
        check(sqlite3_exec(m_handle, sql, nullptr, nullptr, nullptr));
}

void Database::fail(const QString &cause)
{
    if (!m_failure)
        m_failure = failure(Tr::tr("Cannot use the cluster's database %1: %2").arg(m_path, cause));
}

bool Database::check(int code)
{
    if (code != SQLITE_OK)
        fail(QString::fromUtf8(sqlite3_errmsg(m_handle)));
    return code == SQLITE_OK;
}

} // namespace jobdeck
