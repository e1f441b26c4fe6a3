#pragma once

#include <QTest>

namespace jobdeck::test {

using TestFactory = QObject *(*)();
bool registerTest(const char *name, TestFactory make) noexcept;

// Runs the test class named by the first argument; the rest go to Qt Test. Needs an application object.
int runNamedTest();

} // namespace jobdeck::test

// Test classes of one folder share a program, which saves most of their build time.
#define JOBDECK_TEST(Class)                                                                                            \
    [[maybe_unused]] static const bool registered##Class =                                                             \
        jobdeck::test::registerTest(#Class, []() -> QObject * { return new Class(); });
