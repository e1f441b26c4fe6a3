#pragma once

#include "core/JobRef.h"
#include "core/Units.h"

#include <vector>

namespace jobdeck {

// A --dependency list. Terms leave it as they are met.
struct Dependency {
    enum class Kind { After, AfterAny, AfterOk, AfterNotOk, AfterCorresponding, AfterBurstBuffer, Singleton };

    struct Term {
        Kind kind = Kind::AfterAny;
        JobRef job;
        bool isWholeArray = false;
        Minutes delay{};
        bool hasFailed = false;
    };

    std::vector<Term> terms;
    bool needsAll = true;

    // Takes what users type, and also what toString() gives.
    static std::optional<Dependency> parse(QStringView text);
    QString toString() const; // afterok:7(unfulfilled),afterok:8_*(failed)
    bool isHopeless() const;
};

} // namespace jobdeck
