#include "script/Edits.h"
#include "tests/support/Property.h"
#include "tests/support/ScriptCases.h"
#include "tests/support/Test.h"

using namespace jobdeck;

class EditsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheOptionChanges_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("after");
        const auto row = [](const char *before, const char *name, const char *value, const char *after) {
            QTest::addRow("%s", after) << before << name << value << after;
        };
        row("#SBATCH -t 5 # short\n", "time", "9", "#SBATCH -t 9 # short\n");
        row("#SBATCH --part=a -t5\n", "partition", "b", "#SBATCH --part=b -t5\n");
        row("#SBATCH -Ja -Jb\n", "job-name", "c d#", "#SBATCH -Ja -J\"c d#\"\n");
        row("#SBATCH \"--job-name=a b\"\n", "job-name", "c", "#SBATCH --job-name=c\n");
        row("#SBATCH -J \"unclosed a\n", "job-name", "c", "#SBATCH -J c\n");
        row("#SBATCH --job-name\n#SBATCH -pa\n", "job-name", "c", "#SBATCH --job-name=c\n#SBATCH -pa\n");
        row("#SBATCH -J\n", "time", "5", "#SBATCH --time=5\n#SBATCH -J\n");
        row("# note\nls\n", "hold", "", "#SBATCH --hold\n# note\nls\n");
        row("#SBATCH -n1", "time", "5", "#SBATCH -n1\n#SBATCH --time=5");
        row("#SBATCH --exclusive=user\n", "exclusive", "", "#SBATCH --exclusive\n");
        row("#SBATCH -t 5\n#SBATCH -n1 -t6 # why\n", "time", "", "#SBATCH -n1 # why\n");
        row("#SBATCH -HJ a -n1\n", "job-name", "", "#SBATCH -H -n1\n");
    }

    void onlyTheOptionChanges()
    {
        QFETCH(QString, before);
        QFETCH(QString, name);
        QFETCH(QString, value);
        QFETCH(QString, after);
        const QByteArray script = "#!/bin/sh\n" + before.toUtf8();
        QCOMPARE(withEdit(script, *setOption(script, scanScript(script), name, value)), "#!/bin/sh\n" + after.toUtf8());
    }

    void anEditThatWouldHaveNoEffectIsRefused()
    {
        const QByteArray script = "#!/bin/sh\n#PBS -N old\n";
        QVERIFY(setOption(script, scanScript(script), "job-name", "new").error().line == 2);
        QVERIFY(!setOption(script, scanScript(script), "comment", "two\nlines"));
    }

    void anyValueReadsBackAndLeavesTheRest()
    {
        const auto cases = test::scriptCases();
        const QStringList names{"job-name", "comment", "output", "mem"};
        const auto property = [&] {
            const QByteArray script = cases[*rc::gen::inRange<qsizetype>(0, cases.size())].bytes;
            const QString &name = names[*rc::gen::inRange<qsizetype>(0, names.size())];
            const auto letters = rc::gen::elementOf(std::string("ab -=:#\"'\\$\t"));
            const auto value = QString::fromStdString(*rc::gen::nonEmpty(rc::gen::container<std::string>(letters)));
            const ScriptHeader before = scanScript(script);
            const QByteArray edited = withEdit(script, *setOption(script, before, name, value));
            const ScriptHeader after = scanScript(edited);
            RC_ASSERT(bool(optionValue(after, name) == value));
            for (const GivenOption &other : before.optionsOf(0))
                RC_ASSERT(
                    bool(other.name == name || optionValue(after, other.name) == optionValue(before, other.name)));
            RC_ASSERT(!optionValue(scanScript(withEdit(edited, *removeOption(edited, after, name))), name));
        };
        QVERIFY(test::holds(property, 1000));
    }
};

JOBDECK_TEST(EditsTest)
#include "EditsTest.moc"
