#pragma once

#include "core/Result.h"

#include <QHash>

#include <functional>

struct sqlite3;
struct sqlite3_stmt;

namespace jobdeck {

// SQLite with bound values and kept statements. The first failure sticks: later calls do nothing, and status() tells.
class Database {
public:
    using Value = std::variant<qint64, QString, QByteArray>;

    class Row {
    public:
        explicit Row(sqlite3_stmt *statement) : m_statement(statement) {}
        qint64 number(int column) const;
        QByteArrayView bytes(int column) const;

    private:
        sqlite3_stmt *m_statement;
    };

    explicit Database(const QString &path);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    // `sql` must be a literal: its address names the prepared statement.
    void run(const char *sql, std::initializer_list<Value> values = {},
             const std::function<void(const Row &)> &onRow = {});
    void runScript(const char *sql);
    void fail(const QString &cause);
    Result<> status() const { return m_failure ? Result<>(*m_failure) : Result<>(); }

private:
    bool check(int code);

    QString m_path;
    sqlite3 *m_handle = nullptr;
    QHash<const char *, sqlite3_stmt *> m_statements;
    std::optional<Error> m_failure;
};

} // namespace jobdeck
