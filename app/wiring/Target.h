#pragma once

#include "core/Result.h"

namespace jobdeck {

// Which cluster to use: the value of --cluster or JOBDECK_CLUSTER.
struct Target {
    enum class Kind { Practice, Local, Slurm };

    Kind kind = Kind::Practice;
    QString name;            // of a practice cluster: a preset, or the absolute path of a slurm.conf
    bool isFallback = false; // nobody chose it: it is practice:demo for want of anything else

    static Result<Target> parse(const QString &text);
    QString toString() const;
    bool isEmbedded() const { return kind != Kind::Slurm; }
};

// `option` if given, else JOBDECK_CLUSTER, else the user's saved default, else slurm where it is set up,
// else practice:demo.
Result<Target> chooseTarget(const std::optional<QString> &option);

} // namespace jobdeck
