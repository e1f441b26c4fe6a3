#pragma once

// Lists a record's members for core/Codec.h, which checks that none is missing. A member's position is its tag
// on the socket and in the database, so new members go last and stored ones are never removed or reordered.
#define JOBDECK_FIELDS(...)                                                                                            \
    void visitFields(auto &&visit)                                                                                     \
    {                                                                                                                  \
        visit(__VA_ARGS__);                                                                                            \
    }                                                                                                                  \
    void visitFields(auto &&visit) const                                                                               \
    {                                                                                                                  \
        visit(__VA_ARGS__);                                                                                            \
    }
