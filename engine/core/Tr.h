#pragma once

#include <QCoreApplication>

namespace jobdeck {

// Translates text outside QObject classes. Slurm's own words are never translated.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(jobdeck::Tr)
};

} // namespace jobdeck
