#include "tests/support/Paths.h"
#include "tests/support/Sandbox.h"
#include "tests/support/ScriptCases.h"
#include "tests/support/Test.h"

using namespace jobdeck;

// What is Jobdeck's own about its commands. tests/slurm/transcripts holds what they share with Slurm's.
class CommandsTest : public QObject {
    Q_OBJECT

    std::optional<test::Sandbox> m_box;

    test::Ran inShell(const QString &line) const { return m_box->jobdeck({"shell", "-c", line}); }

    test::Ran withVariables(const QStringList &changes, const QStringList &arguments) const
    {
        return m_box->run("env", changes + QStringList{test::jobdeckProgram()} + arguments);
    }

private slots:
    void init()
    {
        m_box.emplace();
        m_box->useCluster("practice:" + test::sourcePath("tests/cases/lab.conf"));
        qputenv("SHELL", "/bin/sh");
    }

    void cleanup() { m_box.reset(); }

    void aJobRunsAndIsAccountedFor()
    {
        m_box->write("job.sh", "#!/bin/sh\n#SBATCH -J hello -n2\necho \"$1 on $(squeue -h -o %N)\"\nexit 3\n");
        const test::Ran submitted = inShell("sbatch --parsable --wait job.sh 'a b'");
        QCOMPARE(submitted.out, "1\n");
        QCOMPARE(submitted.exitCode, 3);
        QCOMPARE(m_box->read("slurm-1.out"), "a b on c1\n");
        QCOMPARE(inShell("sacct -XnP -o jobid,jobname,state,exitcode").out, "1|hello|FAILED|3:0\n");
        QVERIFY(inShell("seff 1").out.contains("State: FAILED (exit code 3)\nNodes: 1\nCores per node: 2\n"));
    }

    void scriptsAreAcceptedAndRefusedAsBySlurm()
    {
        for (const test::ScriptCase &script : test::scriptCases()) {
            // Accepted jobs must not run, and holding them would hide some refusals.
            const test::Ran ran = m_box->jobdeck({"sbatch", "--begin=now+1day", script.path});
            QVERIFY2((ran.exitCode == 0) == script.refusal.isEmpty(), qPrintable(script.path + u' ' + ran.err));
            if (ran.exitCode != 0)
                QCOMPARE(ran.err.section(u'\n', 0, 0), script.refusal);
        }
    }

    void whatIsMissingIsRefusedByName()
    {
        const std::pair<QString, QString> cases[] = {{"squeue --json", "--json"},
                                                     {"sinfo -M other", "--clusters"},
                                                     {"sacct -T", "--truncate"},
                                                     {"sbatch --reboot --wrap true", "--reboot"},
                                                     {"scontrol reboot c1", "reboot"},
                                                     {"sacctmgr show events", "events"},
                                                     {"sreport job sizesbyaccount", "sizesbyaccount"}};
        for (const auto &[line, name] : cases) {
            const test::Ran ran = inShell(line);
            QVERIFY2(ran.exitCode == 1 && ran.err.contains(name + " is not implemented"), qPrintable(ran.err));
        }
    }

    void reservedCoresAreIdleAndCountedDevicesHaveNoIndex()
    {
        m_box->useCluster("practice:" + m_box->write("slurm.conf",
                                                     "GresTypes=ssd\nNodeName=n1 CPUs=8 CoreSpecCount=2 Gres=ssd:1\n"
                                                     "PartitionName=all Nodes=n1\n"));
        QCOMPARE(inShell("sinfo -h -O 'CPUsState:|,GresUsed:'").out, "0/8/0/8|ssd:0\n");
    }

    void anEmptyFilterCancelsNothing()
    {
        const test::Ran ran =
            inShell("sbatch -QH --wrap true; for o in u p A n w q; do scancel -$o ''; done; squeue -ho %t");
        QCOMPARE(ran.out, "PD\n");
    }

    void sacctmgrChangesNothingWithoutAYes()
    {
        const QString list = "; sacctmgr -nP show account lab format=account";
        QCOMPARE(inShell("sacctmgr add account lab </dev/null >/dev/null" + list).out, "");
        QCOMPARE(inShell("echo y | sacctmgr add account lab >/dev/null" + list).out, "lab\n");
    }

    void useAndPrioritiesAreReported()
    {
        inShell("sbatch -W -N3 --exclusive --wrap 'sleep 2'");
        const qint64 seconds = inShell("sacct -XnP -o cputimeraw").out.trimmed().toLongLong();
        QVERIFY(seconds >= 48);
        QCOMPARE(inShell("sreport -nP -t sec user top start=now-1hour end=now format=used").out,
                 QString("%1\n").arg(seconds));
        inShell("sbatch -pgpu --exclusive --wrap 'sleep 100'; sbatch -pgpu --nice=7 --wrap true");
        QCOMPARE(inShell("sprio -h -o '%i %N'").out, "3 7\n");
    }

    void withoutADisplayItNamesTheCommands()
    {
        const test::Ran ran = withVariables({"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM="}, {});
        QCOMPARE(ran.exitCode, 1);
        QVERIFY(ran.err.contains("no display") && ran.err.contains("squeue"));
    }

    void theFallbackIsAnnouncedAndRunsNothingOverSsh()
    {
        m_box->useCluster("practice:demo");
        const QStringList noSlurm{"JOBDECK_CLUSTER=", "PATH=/nonexistent"};
        const QStringList submit{"sbatch", "-H", "--wrap", "true"};
        const test::Ran overSsh = withVariables(noSlurm + QStringList{"SSH_CONNECTION=a 1 b 2"}, submit);
        QVERIFY(overSsh.exitCode == 1 && overSsh.out.isEmpty() && overSsh.err.contains("login node"));
        const test::Ran atDesk = withVariables(noSlurm, submit);
        QVERIFY(atDesk.exitCode == 0 && atDesk.err.contains("practice:demo"));
    }

    void onSlurmTheRealCommandGetsTheArguments()
    {
        m_box->write("bin/squeue", "#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 5\n");
        const test::Ran ran =
            withVariables({"PATH=" + m_box->path("bin")}, {"--cluster", "slurm", "squeue", "--json", "a b"});
        QCOMPARE(ran.out, "[--json][a b]");
        QCOMPARE(ran.exitCode, 5);
    }

    void argumentsThatAreNotUtf8AreNeverAltered()
    {
        m_box->write("bin/squeue", "#!/bin/sh\nprintf %s \"$1\" >seen\n");
        const QString line = R"sh(PATH=$PWD/bin exec "$0" --cluster "$1" squeue "$(printf 'caf\351')")sh";
        m_box->run("sh", {"-c", line, test::jobdeckProgram(), "slurm"});
        QCOMPARE(m_box->read("seen"), "caf\351");
        QVERIFY(m_box->run("sh", {"-c", line, test::jobdeckProgram(), "local"}).err.contains("is not UTF-8 text"));
    }
};

JOBDECK_TEST(CommandsTest)
#include "CommandsTest.moc"
