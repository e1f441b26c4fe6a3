#include "Test.h"

#include <QCoreApplication>

#include <map>
#include <memory>

namespace jobdeck::test {
namespace {

std::map<QString, TestFactory> &registry()
{
    static std::map<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char *name, TestFactory make) noexcept
{
    return registry().emplace(name, make).second;
}

int runNamedTest()
{
    const QStringList arguments = QCoreApplication::arguments().mid(1);
    const auto found = registry().find(arguments.value(0));
    if (found == registry().end()) {
        qWarning("Name one of these test classes:");
        for (const auto &[name, make] : registry())
            qWarning("  %s", qPrintable(name));
        return 2;
    }
    const std::unique_ptr<QObject> test(found->second());
    return QTest::qExec(test.get(), arguments);
}

} // namespace jobdeck::test
