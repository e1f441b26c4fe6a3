#pragma once

#include "JobOptions.h"
#include "Words.h"

namespace jobdeck {

// The #SBATCH lines of one component of a job. Most jobs have one.
struct HeaderComponent {
    QList<ScriptWord> words;
    GivenOptions options; // each has its line, and its place among `words`
    qsizetype end = 0;    // the byte after its last directive line, or where its first would go

    // The option with its value, as typed. Clustered letters share their word.
    ByteRange rangeOf(const GivenOption &given) const;
};

struct ScriptHeader {
    QList<HeaderComponent> components; // never empty
    GivenOptions overrides;            // from #BSUB or #PBS lines, which beat #SBATCH unless --ignore-pbs is given
    QList<Complaint> problems;         // of spelling, not of values; the first is what sbatch stops with
    QList<Complaint> notices;

    // What the script says for a component, overrides included.
    GivenOptions optionsOf(qsizetype component, bool ignorePbs = false) const;
};

// Reads directives as sbatch does, but goes on after a mistake. `file` names the script in messages.
ScriptHeader scanScript(QByteArrayView script, const QString &file = {}, Release release = followedRelease);

// Whether this word, on its own, begins the next component of a heterogeneous job.
bool startsComponent(QStringView word);

// Slurm's default max_script_size.
inline constexpr qsizetype maxScriptBytes = 4 << 20;

// Why sbatch refuses these bytes whatever their directives say.
std::optional<Complaint> checkScriptBytes(QByteArrayView script);

} // namespace jobdeck
