#include "script/Submission.h"
#include "script/JobReading.h"
#include "tests/support/ScriptCases.h"
#include "tests/support/Test.h"

#include <QRegularExpression>

using namespace jobdeck;

class SubmissionTest : public QObject {
    Q_OBJECT

    static Result<Submission> read(const QByteArray &directives, const QStringList &options = {},
                                   const QByteArrayList &environment = {})
    {
        return readSubmission({.script = "#!/bin/sh\n" + directives + "\ntrue\n",
                               .path = "/home/ada/job.sh",
                               .options = options,
                               .workDir = "/home/ada",
                               .environment = environment},
                              Time());
    }

private slots:
    void scriptsAreReadAsBySlurm()
    {
        const auto cases = test::scriptCases();
        QCOMPARE(cases.size(), 75);
        for (const test::ScriptCase &script : cases) {
            const auto reading = examineSubmission({.script = script.bytes, .path = script.path}, Time());
            const bool isForController = script.refusal.contains(QRegularExpression("failed:|satisfied|partition"));
            const QString said = reading.problem ? reading.problem->text("sbatch").section(u'\n', 0, 0) : QString();
            QCOMPARE(said, isForController ? QString() : script.refusal);
            if (reading.problem)
                QVERIFY2(reading.problem->line == script.line, qPrintable(script.path));
            if (script.jobName.isEmpty())
                continue;
            const JobSpec &spec = reading.submission.components.first();
            QCOMPARE(spec.name, script.jobName);
            if (spec.timeLimit)
                QCOMPARE(spec.timeLimit->minutes.count(), script.minutes);
        }
    }

    void commandLineBeatsVariablesWhichBeatScript()
    {
        const JobSpec spec =
            read("#SBATCH -J a -p a -A a -D sub", {"-Jc"}, {"SBATCH_JOB_NAME=b", "SBATCH_PARTITION=b"})->components[0];
        QCOMPARE(spec.name + spec.partition + spec.account, "cba");
        QCOMPARE(spec.workDir, "/home/ada/sub");
    }

    void memoryOptionsClashUnlessOneIsInherited()
    {
        QVERIFY(!read("#SBATCH --mem=1G", {"--mem-per-cpu=1G"}));
        const auto accepted = read("#SBATCH --mem-per-cpu=2G", {}, {"SBATCH_MEM_PER_NODE=1G"});
        QVERIFY(accepted->components[0].size.memory == (MemoryRequest{{2048}, MemoryRequest::Per::Cpu}));
    }

    void componentsInheritNamesButNotSizes()
    {
        const auto parts = read("", {"-Jpair", "-n4", ":", "-c2"})->components;
        QCOMPARE(parts.size(), 2);
        QCOMPARE(parts[1].name, "pair");
        QVERIFY(parts[0].size.tasks == 4 && !parts[1].size.tasks && parts[1].size.cpusPerTask == 2);
    }

    void pbsLinesOverrideUnlessIgnored()
    {
        const QByteArray lines = "#SBATCH -n1\n#PBS -l nodes=2:ppn=4,mem=2gb -j oe";
        QVERIFY(read(lines)->components[0].size.tasks == 8);
        QVERIFY(read(lines, {"--ignore-pbs"})->components[0].size.tasks == 1);
    }

    void whatCannotBeHonouredIsRefusedByName()
    {
        const auto refused = read("#SBATCH --reboot");
        QVERIFY(refused.error().message.contains("--reboot"));
        QVERIFY(refused.error().line == 2);
        QVERIFY(!read(QByteArray(5 << 20, '#')));
    }

    void exportChoosesVariables()
    {
        const QByteArrayList mine{"A=1", "B=2", "SLURM_X=3"};
        QCOMPARE(read("", {}, mine)->environment, mine);
        const QByteArrayList some = read("#SBATCH --export=A,C=4", {}, mine)->environment;
        QVERIFY(some.contains("A=1") && some.contains("C=4") && some.contains("SLURM_X=3") && !some.contains("B=2"));
        const QByteArrayList all = read("#SBATCH --export=ALL,A=5", {}, mine)->environment;
        QVERIFY(all.contains("A=5") && all.contains("B=2") && !all.contains("A=1"));
    }

    void everyOptionCanBeFound()
    {
        for (const JobOption &option : jobOptions())
            QCOMPARE(findJobOption(option.name()), &option);
    }

    void ownOptionsWinNamesAndLetters()
    {
        static constexpr Option own[] = {{"label", 'l'}, {"wait", 'W', Argument::Required}, {"no-allocate", 'H'}};
        const auto parsed = parseArguments({"-lHn2", "--wai=5", "--array=1", "host", "-l"}, allocationSyntax(own),
                                           Operands::EndOptions);
        QVERIFY(parsed.options.has("label") && parsed.options.has("no-allocate") && !parsed.options.has("hold"));
        QCOMPARE(parsed.options.text("ntasks"), "2");
        QCOMPARE(parsed.problems.last().message, "unrecognized option '--array=1'");
        QCOMPARE(parsed.operands, (QStringList{"host", "-l"}));
    }
};

JOBDECK_TEST(SubmissionTest)
#include "SubmissionTest.moc"
