#include "Arguments.h"

#include <algorithm>

namespace jobdeck {
namespace {

QLatin1String meantName(const Option &option)
{
    return QLatin1String(option.sameAs ? option.sameAs : option.name);
}

class ArgumentReader {
public:
    ArgumentReader(const QStringList &words, std::span<const Option> table) : m_words(words), m_table(table) {}

    ParsedArguments read(Operands operands)
    {
        m_parsed.firstOperand = m_words.size();
        for (bool optionsEnded = false; m_at < m_words.size(); ++m_at) {
            const QString &word = m_words[m_at];
            if (optionsEnded || word.size() < 2 || !word.startsWith(u'-')) {
                m_parsed.firstOperand = std::min(m_parsed.firstOperand, m_at);
                m_parsed.operands << word;
                optionsEnded = optionsEnded || operands == Operands::EndOptions;
            } else if (word == u"--") {
                optionsEnded = true;
            } else if (word.startsWith(u"--")) {
                readLong(word);
            } else {
                readLetters(word);
            }
        }
        return m_parsed;
    }

private:
    const Option *matchLong(const QString &word, QStringView typed)
    {
        QList<const Option *> matches;
        for (const Option &option : m_table) {
            const QLatin1String name(option.name);
            if (name == typed)
                return &option;
            if (name.startsWith(typed))
                matches << &option;
        }
        if (matches.isEmpty()) {
            complain("unrecognized option '" + word + u'\'');
            return nullptr;
        }
        const auto meansFirst = [&](const Option *match) { return meantName(*match) == meantName(*matches.first()); };
        if (std::ranges::all_of(matches, meansFirst))
            return matches.first();
        QString message = "option '" + word + "' is ambiguous; possibilities:";
        for (const Option *match : std::as_const(matches))
            message += QString(" '--%1'").arg(match->name);
        complain(message);
        return nullptr;
    }

    void readLong(const QString &word)
    {
        const qsizetype equals = word.indexOf(u'=');
        const Option *option = matchLong(word, QStringView(word).mid(2, equals < 0 ? -1 : equals - 2));
        if (!option)
            return;
        if (equals >= 0 && option->argument == Argument::None)
            complain(QString("option '--%1' doesn't allow an argument").arg(option->name));
        else if (!take(*option, 0, equals >= 0 ? std::optional(equals + 1) : std::nullopt))
            complain(QString("option '--%1' requires an argument").arg(option->name));
    }

    void readLetters(const QString &word)
    {
        for (qsizetype offset = 1; offset < word.size(); ++offset) {
            const QChar letter = word[offset];
            const auto option = std::ranges::find_if(
                m_table, [&](const Option &row) { return row.letter && QLatin1Char(row.letter) == letter; });
            if (option == m_table.end()) {
                complain(QString("invalid option -- '%1'").arg(letter));
                return;
            }
            const bool takesRest = option->argument != Argument::None && offset + 1 < word.size();
            if (!take(*option, offset, takesRest ? std::optional(offset + 1) : std::nullopt))
                complain(QString("option requires an argument -- '%1'").arg(letter));
            if (option->argument != Argument::None)
                return;
        }
    }

    // False if a value is required and no word is left. The option is listed even so, for the editor to complete.
    bool take(const Option &option, qsizetype letterOffset, std::optional<qsizetype> attachedAt)
    {
        GivenOption given{.name = meantName(option),
                          .place = {m_at, letterOffset, m_at, attachedAt.value_or(m_words[m_at].size())}};
        if (attachedAt) {
            given.value = m_words[m_at].mid(*attachedAt);
        } else if (option.argument == Argument::Required && m_at + 1 < m_words.size()) {
            given.value = m_words[++m_at];
            given.place.valueWord = m_at;
            given.place.valueOffset = 0;
        }
        m_parsed.options << given;
        return given.value || option.argument != Argument::Required;
    }

    void complain(const QString &message) { m_parsed.problems << BadWord{m_at, message}; }

    const QStringList &m_words;
    std::span<const Option> m_table;
    qsizetype m_at = 0;
    ParsedArguments m_parsed;
};

} // namespace

const GivenOption *GivenOptions::find(QAnyStringView name) const
{
    const auto found = std::find_if(crbegin(), crend(), [&](const GivenOption &given) { return given.name == name; });
    return found == crend() ? nullptr : &*found;
}

QString GivenOptions::text(QAnyStringView name) const
{
    const GivenOption *given = find(name);
    return given ? given->text() : QString();
}

qsizetype GivenOptions::timesGiven(QAnyStringView name) const
{
    return std::count_if(begin(), end(), [&](const GivenOption &given) { return given.name == name; });
}

ParsedArguments parseArguments(const QStringList &words, std::span<const Option> table, Operands operands)
{
    return ArgumentReader(words, table).read(operands);
}

GivenOptions optionsFromEnvironment(std::span<const Option> table, QByteArrayView prefix,
                                    const QByteArrayList &environment)
{
    QByteArrayList candidates;
    for (const QByteArray &entry : environment) {
        if (entry.startsWith(prefix))
            candidates << entry.mid(prefix.size());
    }
    GivenOptions options;
    for (const Option &option : table) {
        const auto value = option.variable ? variableIn(candidates, option.variable) : std::nullopt;
        if (!value)
            continue;
        const bool takesValue =
            option.argument == Argument::Required || (option.argument == Argument::Optional && !value->isEmpty());
        options << GivenOption{.name = meantName(option),
                               .value = takesValue ? std::optional(QString::fromUtf8(*value)) : std::nullopt,
                               .isFromEnvironment = true};
    }
    return options;
}

std::optional<QByteArray> variableIn(const QByteArrayList &environment, QByteArrayView name)
{
    for (const QByteArray &entry : environment) {
        if (entry.size() > name.size() && entry[name.size()] == '=' && entry.startsWith(name))
            return entry.mid(name.size() + 1);
    }
    return std::nullopt;
}

} // namespace jobdeck
