#pragma once

#include "Complaint.h"

#include <span>

namespace jobdeck {

enum class Argument { None, Required, Optional };

// A row of any command's table of options.
struct Option {
    const char *name = nullptr; // the long one, without dashes
    char letter = 0;
    Argument argument = Argument::None;
    const char *variable = nullptr; // that stands for it, without the command's prefix: TIMELIMIT
    const char *sameAs = nullptr;   // the option of which this is another spelling
};

// Where in a list of words an option was typed.
struct WordPlace {
    qsizetype word = 0;
    qsizetype letterOffset = 0; // within the word; zero for a long option
    qsizetype valueWord = 0;    // the same word, or the next
    qsizetype valueOffset = 0;  // within that word; its length if there is no value
};

struct GivenOption {
    QString name; // the long one in full, however it was typed
    std::optional<QString> value;
    bool isFromEnvironment = false;
    std::optional<int> line; // of a script
    WordPlace place;

    QString text() const { return value.value_or(QString()); }
};

// Options in the order in which they take effect: the last of a name wins.
struct GivenOptions : QList<GivenOption> {
    const GivenOption *find(QAnyStringView name) const;
    bool has(QAnyStringView name) const { return find(name) != nullptr; }
    QString text(QAnyStringView name) const; // empty if it was not given
    qsizetype timesGiven(QAnyStringView name) const;
};

struct BadWord {
    qsizetype word = 0;
    QString message; // getopt's
};

struct ParsedArguments {
    GivenOptions options;
    QStringList operands;
    qsizetype firstOperand = 0; // its place among the words, or their count
    QList<BadWord> problems;    // a command stops at the first; reading goes on for the editor's sake
};

enum class Operands {
    Anywhere,   // squeue -l 7 -h
    EndOptions, // sbatch job.sh -l: from the first operand on, nothing is an option
};

// Reads `words` as getopt_long does: clustered letters, unique prefixes, attached optional values and "--".
ParsedArguments parseArguments(const QStringList &words, std::span<const Option> table, Operands operands);

// The options for which a variable `prefix` + Option::variable is set among NAME=VALUE entries.
GivenOptions optionsFromEnvironment(std::span<const Option> table, QByteArrayView prefix,
                                    const QByteArrayList &environment);

std::optional<QByteArray> variableIn(const QByteArrayList &environment, QByteArrayView name);

} // namespace jobdeck
