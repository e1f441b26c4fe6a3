#include "core/Job.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QFileInfo>
#include <QStandardPaths>

using namespace jobdeck;

// Other people's programs, unmodified, on a practice cluster. `./dev test --all` installs them.
class RealProgramsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;

    QString shell(const QString &target, const QString &command)
    {
        m_sandbox->useCluster(target);
        const test::Ran ran = m_sandbox->jobdeck({"shell", "-c", command});
        return ran.exitCode == 0 ? ran.out : ran.out + ran.err;
    }

private slots:
    void init()
    {
        qputenv("SHELL", "/bin/bash");
        qputenv("USER", User::current().name.toUtf8());
        m_sandbox = std::make_unique<test::Sandbox>();
    }

    void cleanup() { m_sandbox.reset(); }

    void mpichSeesEveryRank()
    {
        if (QStandardPaths::findExecutable("mpicc.mpich").isEmpty())
            QSKIP("MPICH is not installed");
        m_sandbox->write("ranks.c", R"(#include <mpi.h>
            #include <stdio.h>
            int main(void) {
                int rank, size, sum;
                MPI_Init(0, 0);
                MPI_Comm_rank(MPI_COMM_WORLD, &rank);
                MPI_Comm_size(MPI_COMM_WORLD, &size);
                MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
                printf("%d/%d:%d\n", rank, size, sum);
                return MPI_Finalize();
            })");
        QCOMPARE(m_sandbox->run("mpicc.mpich", {"ranks.c", "-o", "ranks"}).exitCode, 0);
        const QString everyRank = "0/8:28 1/8:28 2/8:28 3/8:28 4/8:28 5/8:28 6/8:28 7/8:28\n";
        QCOMPARE(shell("practice:demo", "srun -n 8 -N 2 ranks | sort | xargs"), everyRank);
        QCOMPARE(shell("practice:demo",
                       "sbatch -QW -N2 --ntasks-per-node=4 -o log --wrap 'mpirun.mpich ./ranks'; sort log | xargs"),
                 everyRank);
        QCOMPARE(shell("practice:demo", "salloc -Q -N2 --ntasks-per-node=2 mpirun.mpich hostname | sort -u | wc -l"),
                 "2\n");
    }

    void modulesLoadInShellsAndJobs()
    {
        if (!QFileInfo::exists("/usr/share/lmod/lmod/libexec/lmod"))
            QSKIP("Lmod is not installed");
        QCOMPARE(shell("practice:baltasar", "module -t list 2>&1 | wc -l; module purge; echo \"[$LOADEDMODULES]\"; "
                                            "module load MPICH; echo $EBVERSIONMPICH"),
                 "10\n[]\n3.2.1\n");
        QCOMPARE(shell("practice:cloud", "module -t avail 2>&1 | grep -c 'mpi/.'"), "2\n");
        // A job submitted from outside the shell, as the window's are, gets the defaults too.
        m_sandbox->useCluster("practice:baltasar");
        m_sandbox->jobdeck({"sbatch", "-W", "-o", "log"},
                           "#!/bin/bash\necho $EBVERSIONFFTW\nmodule load Mathematica\necho $EBVERSIONMATHEMATICA\n");
        QCOMPARE(m_sandbox->read("log"), "3.3.8\n11.3\n");
    }

    void snakemakeRunsAWorkflow()
    {
        if (QStandardPaths::findExecutable("snakemake").isEmpty())
            QSKIP("Snakemake is not installed");
        m_sandbox->write(
            "Snakefile",
            "localrules: all\nrule all:\n    input: expand('part-{n}', n=[1, 2])\n    output: 'whole'\n"
            "    shell: 'cat {input} > {output}'\n"
            "rule part:\n    output: 'part-{n}'\n    shell: 'echo {wildcards.n} $SLURM_JOB_PARTITION > {output}'\n");
        QCOMPARE(shell("practice:demo", "snakemake --slurm -j 2 --default-resources slurm_account=practice "
                                        "slurm_partition=cpu runtime=5 && cat whole"),
                 "1 cpu\n2 cpu\n");
    }
};

JOBDECK_TEST(RealProgramsTest)
#include "RealProgramsTest.moc"
