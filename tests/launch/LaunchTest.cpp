#include "tests/support/Paths.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QRegularExpression>

using namespace jobdeck;

// srun and salloc as typed in `jobdeck shell`. Messages and layouts are those seen on Slurm 24.11.
class LaunchTest : public QObject {
    Q_OBJECT

private slots:
    void runs_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("output"); // with stderr; a * stands for any text within a line
        const auto row = [](const char *name, const char *command, const char *output) {
            QTest::newRow(name) << command << output;
        };
        row("virtual nodes", "srun -N3 hostname | sort; srun -w c2 /bin/hostname", "c1\nc2\nc3\nc2\n");
        row("blocks", "srun -n8 -N2 -l hostname | sort | cut -c5 | xargs", "1 1 1 1 1 1 2 2\n");
        row("cyclic", "srun -n5 -N2 -m cyclic -l hostname | sort | xargs", "0: c1 1: c2 2: c1 3: c2 4: c1\n");
        row("many tasks", "srun -n48 -l printenv SLURM_PROCID | sort | sed -n '1p;$p'", " 0: 0\n47: 47\n");
        row("variables",
            "srun -n3 -N2 -c2 -o 1 printenv SLURM_GTIDS SLURM_LOCALID SLURM_STEP_TASKS_PER_NODE SLURM_CPUS_ON_NODE",
            "0,1\n1\n2,1\n4\n");
        row("input to all", "seq 100000 | srun -n2 wc -l", "100000\n100000\n");
        row("input to one", "echo hi | srun -n2 -i 1 -l cat", "1: hi\n");
        row("files", "srun -n2 -o out-%t printenv SLURM_PROCID; cat out-0 out-1", "0\n1\n");
        row("reader leaves", "srun yes 2>/dev/null | head -1", "y\n");
        row("exit code", "srun -n2 sh -c 'exit 3'; echo $?; sacct -n -P -o State,ExitCode",
            "srun: error: c1: tasks 0-1: Exited with exit code 3\n3\nFAILED|3:0\nFAILED|3:0\n");
        row("kill on bad exit", "srun -n2 -K sh -c '[ $SLURM_PROCID = 0 ] && exit 2; exec sleep 60' 2>&1 | tail -1",
            "srun: error: c1: task 1: Terminated\n");
        row("no such program", "srun nosuch; echo $?",
            "slurmstepd: error: execve(): nosuch: No such file or directory\nsrun: error: c1: task 0: Exited with exit "
            "code 2\n2\n");
        row("refused", "srun -n49 true; srun --multi-prog x; DISPLAY= srun --x11 true; echo $?",
            "srun: error: Unable to allocate resources: Requested node configuration is not available\n"
            "srun: *--multi-prog*\n*\nsrun: error: No DISPLAY variable set, cannot setup x11 forwarding.\n255\n");
        row("display", "DISPLAY=:77 srun --x11=first printenv DISPLAY", ":77\n");
        row("terminal", "echo 'test -t 0 && exit 5' | srun --pty sh >/dev/null 2>&1; echo $?", "5\n");
        row("gpus", "srun -p gpu -n2 --gpus-per-task=1 -l printenv CUDA_VISIBLE_DEVICES | sort", "0: 0\n1: 1\n");
        row("binding", "srun -n2 --hint=nomultithread --cpu-bind=v,cores true",
            "cpu-bind=MASK - c1, task  0  0: mask 0x3 set\ncpu-bind=MASK - c1, task  1  1: mask 0x300 set\n");
        row("salloc", "salloc -N2 sh -c 'srun hostname | sort; srun -N3 true; exit 4'; echo $?",
            "salloc: Granted job allocation 1\nsalloc: Nodes c[1-2] are ready for job\nc1\nc2\n"
            "srun: error: Only allocated 2 nodes asked for 3\nsalloc: Relinquishing job allocation 1\n4\n");
        row("salloc's shell", "echo 'echo $SLURM_JOB_NAME' | SHELL=/bin/sh salloc -Q", "interactive\n");
        row("steps wait",
            "salloc -Q -n2 sh -c 'srun -n1 sh -c \">a; sleep 1\" & until [ -e a ]; do sleep .1; done; srun --overlap "
            "-n1 true; srun -n1 true'",
            "srun: Job 1 step creation temporarily disabled, retrying (Requested nodes are busy)\nsrun: Step created "
            "for StepId=1.2\n");
        row("steps of a script",
            "sbatch -QW -n4 -o log --wrap 'srun -J s hostname'; cat log; sacct -n -P -o JobID,JobName,NTasks",
            "c1\nc1\nc1\nc1\n1|wrap|\n1.batch|batch|1\n1.0|s|4\n");
        row("components", "sbatch -QW -o log --wrap 'srun --het-group=1 hostname' -n1 : -p gpu -n2; cat log",
            "g1\ng1\n");
        row("busy", "sbatch -Q -N3 --exclusive --wrap 'sleep 2'; srun -I true; srun true",
            "srun: error: Unable to allocate resources: Requested nodes are busy\nsrun: job 3 queued and waiting for "
            "resources\n"
            "srun: job 3 has been allocated resources\n");
        row("signal",
            "srun sh -c 'trap \"echo got; exit 0\" USR1; >a; while :; do sleep .1; done 2>/dev/null' & until [ -e a ]; "
            "do sleep .1; done; scancel -s USR1 1; wait",
            "got\n");
        row("cancel", "srun sh -c '>a; exec sleep 60' & until [ -e a ]; do sleep .1; done; scancel 1; wait $!; echo $?",
            "slurmstepd: error: *** STEP 1.0 ON c1 CANCELLED AT * ***\n"
            "srun: Job step aborted: Waiting up to 32 seconds for job step to finish.\nsrun: error: c1: task 0: "
            "Terminated\n143\n");
        row("srun is killed",
            "srun sh -c '>a; exec sleep 60' & disown; until [ -e a ]; do sleep .1; done; kill -9 $!; until [ -z "
            "\"$(squeue -h)\" ]; do sleep .1; done; sacct -nPX -o State",
            "FAILED\n");
    }

    void runs()
    {
        QFETCH(QString, command);
        QFETCH(QString, output);
        test::Sandbox sandbox;
        sandbox.useCluster("practice:" + test::sourcePath("tests/cases/lab.conf"));
        const QString seen =
            sandbox
                .jobdeck(
                    {"shell", "-c", "exec bash -c \"$(cat " + sandbox.write("line", command.toUtf8()) + ")\" 2>&1"})
                .out;
        const QRegularExpression pattern(
            QRegularExpression::anchoredPattern(QRegularExpression::escape(output).replace("\\*", ".*")));
        QCOMPARE(pattern.match(seen).hasMatch() ? output : seen, output);
    }
};

JOBDECK_TEST(LaunchTest)
#include "LaunchTest.moc"
