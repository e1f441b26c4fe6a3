#include "app/wiring/OpenCluster.h"
#include "controller/ClusterFolder.h"
#include "controller/Database.h"
#include "controller/Store.h"
#include "tests/support/Paths.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QDir>
#include <QProcess>

#include <csignal>

using namespace jobdeck;

// The embedded engine through the Cluster interface, with jobs that really run.
class EngineTest : public QObject {
    Q_OBJECT

    using Action = ControlJobs::Action;

    std::unique_ptr<test::Sandbox> m_sandbox;
    Target m_target;
    std::unique_ptr<Cluster> m_cluster;

    void open(Hosting hosting = Hosting::Here)
    {
        m_cluster.reset();
        m_cluster = openCluster(m_target, hosting);
        m_cluster->watch({.tables = {.jobs = true, .nodes = true, .mail = true}});
        QVERIFY(QTest::qWaitFor([&] { return m_cluster->snapshot()->revision > 0 || m_cluster->problem(); }, 30'000));
    }

    template <class R>
    Result<typename R::Reply> ask(const R &request)
    {
        std::optional<Result<typename R::Reply>> result;
        m_cluster->send(request, this, [&](auto reply) { result = std::move(reply); });
        return QTest::qWaitFor([&] { return result.has_value(); }, 60'000) ? *result : failure("no reply");
    }

    JobNumber submit(const QByteArray &body, const QString &options = {})
    {
        SubmitScript request = SubmitScript::fromHere("#!/bin/bash\n" + body + '\n');
        request.workDir = m_sandbox->path();
        request.options = options.split(u' ', Qt::SkipEmptyParts);
        const auto submitted = ask(request);
        if (!submitted)
            qWarning() << submitted.error().text();
        return submitted ? submitted->job : JobNumber{};
    }

    Job job(JobNumber number) const
    {
        for (const Row<Job> &row : m_cluster->snapshot()->jobs) {
            if (row->number == number)
                return *row;
        }
        return {.state = JobState::Unknown};
    }

    bool reaches(JobNumber number, JobState state) const
    {
        return QTest::qWaitFor([&] { return job(number).state == state; }, 30'000);
    }

    bool appears(const QString &file) const
    {
        return QTest::qWaitFor([&] { return m_sandbox->read(file).endsWith('\n'); }, 30'000);
    }

    std::unique_ptr<QProcess> startKillableHost()
    {
        auto host = std::make_unique<QProcess>();
        host->start(test::jobdeckProgram(), {"--cluster", m_target.toString(), "serve"});
        const QString socket = ClusterFolder(m_target.toString()).path() + "/socket";
        return QTest::qWaitFor([&] { return QFileInfo::exists(socket); }, 30'000) ? std::move(host) : nullptr;
    }

    void useTarget(const QString &text)
    {
        m_target = *Target::parse(text);
        m_sandbox->useCluster(m_target.toString());
    }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        useTarget("practice:" + m_sandbox->write("slurm.conf", "KillWait=1\nDefMemPerCPU=100\nTaskPlugin=task/cgroup\n"
                                                               "NodeName=n[1-2] CPUs=64 RealMemory=8000 Gres=gpu:2\n"
                                                               "PartitionName=p Nodes=ALL Default=YES\n"));
    }

    void cleanup()
    {
        m_cluster.reset();
        m_sandbox.reset();
    }

    void runsAScriptWithSlurmsEnvironment()
    {
        open();
        const JobNumber number = submit(
            "echo $SLURM_JOB_ID $SLURM_JOB_NODELIST $SLURM_TASKS_PER_NODE $CUDA_VISIBLE_DEVICES $(hostname) $(nice)\n"
            "echo oops >&2; exit 3",
            "-N2 --ntasks-per-node=2 --gres=gpu:2 -J x -o logs/%x-%j.out -e %j.err --mail-type=FAIL");
        QVERIFY(reaches(number, JobState::Failed));
        QCOMPARE(m_sandbox->read("logs/x-1.out"), "1 n[1-2] 2(x2) 0,1 n1 10\n");
        QCOMPARE(m_sandbox->read("1.err"), "oops\n");
        QCOMPARE(job(number).exit.toString(), "3:0");
        QVERIFY(m_cluster->snapshot()->mail.rows().at(0)->subject.startsWith("Slurm Job_id=1 Name=x Failed"));
        QVERIFY(reaches(submit("true", "-o /proc/nowhere/log"), JobState::Failed));
        QCOMPARE(job(JobNumber(2)).exit.toString(), "0:53");
    }

    void cancellingEndsTheWholeTreeEvenIfItResists()
    {
        open();
        const JobNumber number = submit("(trap '' TERM; setsid sh -c 'echo $$ >pid; exec sleep 600' &); sleep 600");
        QVERIFY(appears("pid"));
        QVERIFY(ask(ControlJobs{Action::Cancel, {{number}}})->failures.isEmpty());
        QVERIFY(reaches(number, JobState::Cancelled));
        QCOMPARE(kill(m_sandbox->read("pid").trimmed().toInt(), 0), -1);
        QVERIFY(m_sandbox->read("slurm-1.out").contains("*** JOB 1 ON n1 CANCELLED AT"));
    }

    void warnsAndThenStopsAtTheTimeLimit()
    {
        open();
        const JobNumber number =
            submit("trap 'echo warned >warning' USR1; while :; do sleep 0.1; done", "-t 1 --signal=B:USR1@58");
        QVERIFY(appears("warning"));
        QVERIFY(QTest::qWaitFor([&] { return job(number).state == JobState::Timeout; }, 90'000));
        QVERIFY(m_sandbox->read("slurm-1.out").contains("DUE TO TIME LIMIT"));
    }

    void measuresAndLimitsMemory()
    {
        open();
        const QByteArray hold80MiB = "python3 -c 'import time; b = bytearray(b\"x\" * (40 << 20)) * 2; time.sleep(%1)'";
        const JobNumber greedy = submit(QByteArray(hold80MiB).replace("%1", "60"), "--mem=50");
        const JobNumber modest = submit(QByteArray(hold80MiB).replace("%1", "0"), "--mem=500");
        QVERIFY(reaches(greedy, JobState::OutOfMemory));
        QVERIFY(reaches(modest, JobState::Completed));
        const Usage usage = job(modest).steps.at(0).usage;
        QVERIFY(usage.peakKibibytes > 80 << 10 && usage.peakKibibytes < 200 << 10);
        QVERIFY((usage.userTime + usage.systemTime).count() > 0);
    }

    void capsRealTasksButLetsALoneJobExceedIt()
    {
        open();
        const JobNumber large = submit("sleep 600", "-n 70");
        const JobNumber small = submit("true");
        QVERIFY(reaches(large, JobState::Running));
        QCOMPARE(job(small).reason, "JobdeckTaskCap=64");
        QVERIFY(ask(ControlJobs{Action::Cancel, {{large}}}));
        QVERIFY(reaches(small, JobState::Completed));
    }

    void requeuesAndSuspends()
    {
        open();
        const JobNumber number = submit("echo $$ >pid$SLURM_RESTART_COUNT; exec sleep 600");
        QVERIFY(appears("pid"));
        QVERIFY(ask(ControlJobs{Action::Requeue, {{number}}}));
        QVERIFY(appears("pid1"));
        const QString status = "/proc/" + m_sandbox->read("pid1").trimmed() + "/status";
        m_sandbox->run("ln", {"-s", status, "status"});
        QVERIFY(ask(ControlJobs{Action::Suspend, {{number}}}));
        QTRY_VERIFY(m_sandbox->read("status").contains("T (stopped)"));
        QVERIFY(ask(ControlJobs{Action::Resume, {{number}}}));
        QTRY_VERIFY(m_sandbox->read("status").contains("S (sleeping)"));
        QCOMPARE(ask(ReadHistory{.jobs = {number}, .earlierRuns = true})->jobs.size(), 2);
        QCOMPARE(ask(ReadHistory{.jobs = {number}})->jobs.size(), 1);
    }

    void keepsQueueHistoryAndDrainsOverARestart()
    {
        open();
        QVERIFY(reaches(submit("true"), JobState::Completed));
        const JobNumber held = submit("echo $KEPT >late", "--hold --export=ALL,KEPT=yes");
        QVERIFY(ask(Administer{.name = "n2", .settings = {{"State", "DRAIN"}, {"Reason", "it's \"odd\""}}}));
        open();
        QCOMPARE(job(held).reason, "JobHeldUser");
        QCOMPARE(m_cluster->snapshot()->nodes.find("n2")->reason, "it's \"odd\"");
        QCOMPARE(ask(ReadHistory{})->jobs.at(0)->state, JobState::Completed);
        QCOMPARE(ask(ReadScript{JobNumber(1)})->bytes, "#!/bin/bash\ntrue\n");
        QVERIFY(ask(ControlJobs{Action::Release, {{held}}}));
        QVERIFY(appears("late"));
        QCOMPARE(m_sandbox->read("late"), "yes\n");
    }

    void closingTheWindowHandsWorkOn()
    {
        open();
        submit("until [ -e go ]; do sleep 0.05; done");
        submit("echo done >second", "-d afterok:1");
        m_cluster.reset();
        m_sandbox->write("go", {});
        QVERIFY(appears("second"));
    }

    void jobsOutliveAKilledHost()
    {
        const auto host = startKillableHost();
        open(Hosting::Never);
        const JobNumber ending = submit("echo run >>first; until [ -e go ]; do sleep 0.05; done; echo >gone; exit 7");
        const JobNumber lasting = submit("echo run >>second; sleep 600");
        QVERIFY(appears("first") && appears("second"));
        host->kill();
        host->waitForFinished();
        m_sandbox->write("go", {});
        QVERIFY(appears("gone"));
        open();
        QVERIFY(reaches(ending, JobState::Failed));
        QCOMPARE(job(ending).exit.code, 7);
        QVERIFY(ask(ControlJobs{Action::Cancel, {{lasting}}}));
        QVERIFY(reaches(lasting, JobState::Cancelled));
        QCOMPARE(m_sandbox->read("first") + m_sandbox->read("second"), "run\nrun\n");
    }

    void refusesANewerDatabaseUntouched()
    {
        ClusterFolder folder(m_target.toString());
        QVERIFY(folder.create());
        Database(folder.path() + "/cluster.sqlite").runScript("PRAGMA user_version = 99");
        const QString copy = m_sandbox->path("before");
        QFile::copy(folder.path() + "/cluster.sqlite", copy);
        open(Hosting::Windowless);
        QVERIFY(m_cluster->problem()->message.contains("a newer Jobdeck wrote it"));
        QCOMPARE(m_sandbox->run("cmp", {copy, folder.path() + "/cluster.sqlite"}).exitCode, 0);
    }

    // The fixture was written by format 1's first release; every later one must read it the same.
    void opensTheFirstFormat()
    {
        const QString path = m_sandbox->path("old.sqlite");
        QVERIFY(QFile::copy(test::sourcePath("tests/controller/format-1.sqlite"), path));
        Store store(path);
        const auto contents = store.open({});
        QVERIFY(contents);
        const Job &held =
            *std::ranges::find(contents->state.jobs, "kept", [](const Job &job) { return job.spec.name; });
        QCOMPARE(held.id(), "2_[1-9:2%2]");
        QCOMPARE(held.reason, "JobHeldUser");
        QCOMPARE(formatTres(held.requested), "cpu=6,mem=4G,node=1,billing=6,gres/gpu=1");
        QCOMPARE(held.spec.timeLimit->minutes.count(), 90);
        QCOMPARE(held.spec.output, "log-%a");
        const Job &failed = *std::ranges::find(contents->state.jobs, JobState::Failed, &Job::state);
        QCOMPARE(failed.steps.at(0).exit.code, 3);
        QCOMPARE(failed.shares.at(0).cpuIds.toString(), "0-1");
        QCOMPARE(store.launch(held.number)->arguments, QStringList{"first word"});
        QCOMPARE(contents->state.nodes.at(0).reason, "fan");
        QCOMPARE(contents->state.reservations.at(0).nodeList, "c3");
        QCOMPARE(contents->state.qos.at(0).limits.at(0).amount, 600);
        QCOMPARE(contents->mail.at(0).recipient, "root");
    }

    void demoIsBusyButLeavesRoom()
    {
        useTarget("practice:demo");
        open();
        const Rows<Job> jobs = m_cluster->snapshot()->jobs.rows();
        QVERIFY(std::ranges::count(jobs, JobState::Running, &Job::state) > 15);
        QVERIFY(std::ranges::count(jobs, JobState::Pending, &Job::state) > 5);
        for (const QString options : {"-t 3-0 --mem=4G", "-p gpu -G1", "-p bigmem", "-N2 -n8"})
            QVERIFY(job(submit("true", options)).state != JobState::Pending);
    }

    void localKeepsAJobToItsCpus()
    {
        useTarget("local");
        open();
        const JobNumber number = submit("echo $(nproc) \"[${CUDA_VISIBLE_DEVICES-unset}]\"");
        QVERIFY(reaches(number, JobState::Completed));
        QCOMPARE(m_sandbox->read("slurm-1.out"), QByteArray::number(job(number).allocated.cpus) + " []\n");
    }
};

JOBDECK_TEST(EngineTest)
#include "EngineTest.moc"
