#pragma once

#include "Arguments.h"
#include "core/JobSpec.h"

#include <vector>

namespace jobdeck {

// A release of Slurm: 2411 is 24.11.
struct Release {
    int number = 0;

    auto operator<=>(const Release &) const = default;
};
inline constexpr Release followedRelease{2411};

// A job while its options are being applied.
struct JobDraft {
    JobSpec spec;
    Time now;
    GresList gres; // apart from the next, so that each option replaces only its own earlier value
    GresList gpusPerNode;
    std::optional<int> tresCpusPerTask;
    QList<Complaint> notices;
};

using OptionProblem = std::optional<Complaint>;
using OptionSetter = OptionProblem (*)(JobDraft &draft, const GivenOption &given);

// One of sbatch's options. The scanner, the form, help, lint and the command line all read this table.
struct JobOption {
    enum Trait {
        BatchOnly = 1 << 0, // salloc and srun lack it
        CarriesOn = 1 << 1, // to later components of a heterogeneous job
    };

    Option syntax;
    OptionSetter set = nullptr; // null if the engine cannot honour it
    int traits = 0;
    const char *labelSource = nullptr;
    const char *helpSource = nullptr;
    Release since{};
    Release removedIn{9999};

    QString name() const { return QLatin1String(syntax.name); }
    QString label() const; // plain words, translated; empty for other spellings and for options that are gone
    QString help() const;  // one line, translated
    bool isIn(Release release) const { return since <= release && release < removedIn; }
};

// Every option of any release, by name.
std::span<const JobOption> jobOptions();
const JobOption *findJobOption(QStringView name);

std::vector<Option> sbatchSyntax(Release release = followedRelease);

// For salloc and srun: the options that are not BatchOnly, and `own`, whose names and letters win.
std::vector<Option> allocationSyntax(std::span<const Option> own);

} // namespace jobdeck
