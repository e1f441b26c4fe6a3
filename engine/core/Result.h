#pragma once

#include "Fields.h"

#include <QStringList>

#include <optional>
#include <variant>

namespace jobdeck {

struct Error {
    enum class Kind {
        Refused,     // the cluster understood and said no
        BadScript,   // refused before it reached a controller
        Unreachable, // no answer: a change may or may not have been made
        Unsupported, // this cluster cannot do that
        Failed,      // a file, a database or a program let us down
    };

    Kind kind = Kind::Refused;
    QString message;         // names the cause; Slurm's own sentence where it has one
    QStringList details;     // the lines that Slurm prints before that sentence
    std::optional<int> line; // of the script, from 1

    QString text() const { return (details + QStringList{message}).join(u'\n'); }
    JOBDECK_FIELDS(kind, message, details, line)
    bool operator==(const Error &) const = default;
};

inline Error refusal(const QString &message, const QStringList &details = {})
{
    return {.kind = Error::Kind::Refused, .message = message, .details = details};
}

inline Error failure(const QString &message)
{
    return {.kind = Error::Kind::Failed, .message = message};
}

struct Done {
    JOBDECK_FIELDS()
};

template <class T = Done>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : m_state(std::move(value)) {}
    Result(Error error) : m_state(std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T &operator*() { return std::get<0>(m_state); }
    const T &operator*() const { return std::get<0>(m_state); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }
    const Error &error() const { return std::get<1>(m_state); }

    JOBDECK_FIELDS(m_state)

private:
    std::variant<T, Error> m_state;
};

} // namespace jobdeck
