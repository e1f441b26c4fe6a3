#include "Scenario.h"
#include "tests/support/Test.h"

using namespace jobdeck;
using namespace std::chrono_literals;
using test::Scenario;

class SchedulingTest : public QObject {
    Q_OBJECT

    using Action = ControlJobs::Action;
    using Verb = Administer::Verb;
    using Subject = Administer::Subject;

    const QString m_threeNodes = "DefMemPerCPU=1000\nPriorityWeightFairshare=10000\nLicenses=matlab:2\n"
                                 "NodeName=DEFAULT Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=64000\n"
                                 "NodeName=c[1-3] Features=epyc\nNodeName=g1 Features=xeon Gres=gpu:a100:2,gpu:l4:1\n"
                                 "PartitionName=batch Nodes=c[1-3] Default=YES MaxTime=3-0\n"
                                 "PartitionName=all Nodes=ALL\n";

private slots:
    // The allocations are those that Slurm 24.11 made for the same requests.
    void allocatesWholeCoresAsSlurmDoes()
    {
        Scenario s(m_threeNodes);
        s.submit("-n3 -c2 -N2 --mem=4G");
        s.submit("-n20");
        s.submit("-N2 --ntasks-per-node=2 --hint=nomultithread");
        s.submit("-p all --gres=gpu:1");
        QCOMPARE(s.queue(), "1 R c[1-2]; 2 R c[1-2]; 3 R c[2-3]; 4 R g1");
        QCOMPARE(formatTres(s.job("1").allocated), "cpu=6,mem=8G,node=2,billing=6");
        QCOMPARE(s.job("2").shares[1].cpus, 8);
        QCOMPARE(s.job("3").shares[0].cpus, 4);
        QCOMPARE(s.job("3").shares[0].memory.count, 2000);
        QCOMPARE(formatTres(s.job("4").allocated), "cpu=2,mem=2000M,node=1,billing=2,gres/gpu=1,gres/gpu:a100=1");
        s.submit("-p all --gpus=l4:1");
        QCOMPARE(s.job("5").shares[0].gres[0].indices.toString(), "2");

        Scenario idle(m_threeNodes);
        idle.submit("-n8 -N2");
        QCOMPARE(idle.job("1").shares[0].tasks, 6);
    }

    void refusesInSlurmsWords()
    {
        Scenario s(m_threeNodes);
        QCOMPARE(s.submit("-c17"),
                 "CPU count per node can not be satisfied\nRequested node configuration is not available");
        QCOMPARE(s.submit("-C foo"), "Invalid feature specification");
        QCOMPARE(s.submit("-L matlab:3"), "Invalid license specification");
        QCOMPARE(s.submit("-d afterok:99"), "Job dependency problem");
        QCOMPARE(s.submit("-a 5000"), "Invalid job array specification");
        QCOMPARE(s.submit("-t 4-0"), "2");
        QCOMPARE(s.queue(), "2 PD PartitionTimeLimit");
    }

    void followsConstraints()
    {
        Scenario s(m_threeNodes);
        s.submit("-p all -C xeon|nothing&epyc");
        s.submit("-p all -N2 -C [xeon*1&epyc*1]");
        s.submit("-p all -N2 -C [xeon|epyc] -x c1");
        QCOMPARE(s.queue(), "1 R c1,g1; 2 R c[2-3]");
    }

    void backfillsOnlyWhatEndsInTime()
    {
        Scenario s(m_threeNodes);
        s.submit("-N2 --exclusive -t 60");
        s.submit("-N3 --exclusive -t 60");
        s.submit("-t 61");
        s.submit("-t 60");
        s.submit("-t 600 --time-min=10");
        QCOMPARE(s.queue(), "1 R c[1-2]; 2 PD Resources; 3 PD Priority; 4 R c3; 5 R c3");
        QVERIFY(s.job("2").start == s.state().now + 1h);
        QCOMPARE(s.job("5").spec.timeLimit->minutes.count(), 60);
        QCOMPARE(s.nodeState("c3"), "mix-");
        s.pass(1h);
        QCOMPARE(s.queue(), "2 R c[1-3]; 3 PD Resources");
        QCOMPARE(s.job("1").state, JobState::Timeout);
    }

    void throttlesArrays()
    {
        Scenario s(m_threeNodes);
        s.submit("-a 1-6%2", 60s);
        QCOMPARE(s.queue(), "1_1 R c1; 1_2 R c1; 1_[3-6%2] PD JobArrayTaskLimit");
        s.control(Action::Cancel, "1_4");
        s.control(Action::Hold, "1_5");
        s.pass(60s);
        QCOMPARE(s.queue(), "1_3 R c1; 1_5 PD JobHeldUser; 1_6 R c1");
        QCOMPARE(toString(s.job("1_6").number), "1");
    }

    void followsDependencies()
    {
        Scenario s(m_threeNodes);
        s.submit("-t 1");
        s.submit("-d afterok:1");
        s.submit("-d afternotok:1 -J once");
        s.submit("-d after:1+2");
        s.submit("-d afterok:1?afterany:1");
        s.submit("-d singleton -J once");
        QCOMPARE(s.update("1", "Dependency=after:2"), "Job is no longer pending execution");
        QCOMPARE(s.update("2", "Dependency=after:2"), "Circular job dependency");
        s.pass(60s);
        QCOMPARE(s.queue(), "2 PD DependencyNeverSatisfied; 3 R c1; 4 PD Dependency; 5 R c1; 6 PD Dependency");
        QCOMPARE(s.job("2").spec.dependency, "afterok:1(failed)");
        s.control(Action::Cancel, "3");
        s.pass(60s);
        QCOMPARE(s.queue(), "2 PD DependencyNeverSatisfied; 4 R c1; 5 R c1; 6 R c1");
    }

    void correspondingTasksFollowEachOther()
    {
        Scenario s(m_threeNodes);
        s.submit("-a 1-3%1", 60s);
        s.submit("-a 1-3 -d aftercorr:1");
        s.control(Action::Cancel, "1_3");
        s.pass(60s);
        QCOMPARE(s.queue(), "1_2 R c1; 3_1 R c1; 3_2 PD Dependency; 3_3 PD DependencyNeverSatisfied");
    }

    void failedTaskIsRememberedUntilItsArrayEnds()
    {
        Scenario s(m_threeNodes);
        s.submit("-a 1-2", 1h);
        s.submit("-d afterok:1");
        s.control(Action::Cancel, "1_1");
        s.pass(2h);
        QCOMPARE(s.queue(), "3 PD DependencyNeverSatisfied");
    }

    void startsHeterogeneousJobsTogether()
    {
        Scenario s(m_threeNodes);
        s.submit("-p all -G3", 60s);
        s.submit("-n2 : -p all -G1");
        QCOMPARE(s.queue(), "1 R g1; 2+0 PD Resources; 2+1 PD Resources");
        s.pass(60s);
        QCOMPARE(s.queue(), "2+0 R c1; 2+1 R g1");
        s.control(Action::Cancel, "2");
        QCOMPARE(s.queue(), "");
    }

    void keepsBeginTimesDeadlinesAndLicences()
    {
        Scenario s(m_threeNodes);
        s.submit("-b now+10minutes");
        s.submit("-L matlab:2");
        s.submit("-L matlab -t 5 --deadline=now+8minutes");
        QCOMPARE(s.queue(), "1 PD BeginTime; 2 R c1; 3 PD Licenses");
        s.pass(4min);
        QCOMPARE(s.job("3").state, JobState::Deadline);
        s.pass(6min);
        QCOMPARE(s.queue(), "1 R c1; 2 R c1");
    }

    void respectsDrainsAndReservations()
    {
        Scenario s(m_threeNodes);
        s.submit("-w c1");
        QCOMPARE(s.administer(Verb::Update, Subject::Node, "c1", "State=DRAIN Reason=fan"), "");
        QCOMPARE(s.nodeState("c1"), "drng");
        const QString outage = "StartTime=now+1hour Duration=60 Users=root Nodes=ALL Flags=MAINT";
        QCOMPARE(s.administer(Verb::Create, Subject::Reservation, "outage", outage), "Requested nodes are busy");
        QCOMPARE(s.administer(Verb::Create, Subject::Reservation, "outage", outage + ",IGNORE_JOBS"), "");
        s.submit("-w c1 -t 5");
        s.submit("");
        s.submit("-t 30");
        QCOMPARE(s.queue(), "1 R c1; 2 PD ReqNodeNotAvail, UnavailableNodes:c1; 3 PD ReqNodeNotAvail, Reserved for "
                            "maintenance; 4 R c2");
        s.administer(Verb::Update, Subject::Node, "c1", "State=DOWN Reason=fire");
        QCOMPARE(s.job("1").restarts, 1);
        s.pass(61min);
        QCOMPARE(s.nodeState("c2"), "maint");
        s.pass(1h);
        QCOMPARE(s.job("3").state, JobState::Running);
    }

    void powersNodesUpAndDown()
    {
        Scenario s("SuspendTime=100\nNodeName=n1 State=CLOUD\nPartitionName=p Nodes=n1 Default=YES");
        QCOMPARE(s.nodeState("n1"), "idle~");
        s.submit("", 60s);
        QCOMPARE(s.queue() + u' ' + s.nodeState("n1"), "1 CF n1 alloc#");
        s.pass(10s);
        QCOMPARE(s.queue() + u' ' + s.nodeState("n1"), "1 R n1 alloc");
        s.pass(160s);
        QCOMPARE(s.nodeState("n1"), "idle%");
        s.pass(30s);
        QCOMPARE(s.nodeState("n1"), "idle~");
    }

    void enforcesLimits()
    {
        Scenario s(m_threeNodes + "AccountingStorageEnforce=all");
        s.addUser("bo", "lab");
        s.administer(Verb::Update, Subject::Account, "lab", "GrpTRES=cpu=6 MaxSubmitJobs=3");
        s.administer(Verb::Update, Subject::Qos, "normal", "MaxWall=60");
        s.submit("-n4", 1h, "bo");
        s.submit("-n3", 1h, "bo");
        s.submit("-t 61", 1h, "bo");
        QCOMPARE(s.queue(), "1 R c1; 2 PD AssocGrpCpuLimit; 3 PD QOSMaxWallDurationPerJobLimit");
        QVERIFY(s.submit("", 1h, "bo").startsWith("AssocMaxSubmitJobLimit\nJob violates"));
        QCOMPARE(s.submit("-A lab"), "Invalid account or account/partition combination specified");
    }

    void fairShareFavoursWhoUsedLess()
    {
        Scenario s(m_threeNodes);
        s.addUser("bo", "lab");
        s.submit("-N3 --exclusive", 20min);
        s.submit("-N3 --exclusive");
        s.submit("-N3 --exclusive", 1h, "bo");
        s.pass(20min);
        QCOMPARE(s.queue(), "2 PD Resources; 3 R c[1-3]");
        QCOMPARE(s.job("2").factors.fairShare, 0.5);
    }

    void preempts_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("during");
        QTest::addColumn<QString>("after");
        QTest::newRow("cancel") << "CANCEL" << "2 R n1; 3 R n1" << "2 R n1";
        QTest::newRow("requeue") << "REQUEUE" << "1 PD Resources; 2 R n1; 3 R n1" << "1 R n1; 2 R n1";
        QTest::newRow("suspend") << "SUSPEND,GANG" << "1 S n1; 2 R n1; 3 R n1" << "1 R n1; 2 R n1";
    }

    void preempts()
    {
        QFETCH(QString, mode);
        Scenario s("PreemptType=preempt/partition_prio\nDefMemPerCPU=1\nNodeName=n1 CPUs=2 RealMemory=10\n"
                   "PartitionName=low Nodes=n1\nPartitionName=high Nodes=n1 PriorityTier=2\nPreemptMode=" +
                   mode);
        s.submit("-p low");
        s.submit("-p low");
        s.submit("-p high", 60s);
        QTEST(s.queue(), "during");
        s.pass(60s);
        QTEST(s.queue(), "after");
    }

    void realJobsPassALongSimulatedQueueToTheSpareNodes()
    {
        Scenario s("SchedulerParameters=bf_max_job_test=2\nNodeName=n[1-2]\nPartitionName=p Nodes=ALL Default=YES");
        s.config.policy.spareNodes = {"n2"};
        s.scheduler = Scheduler(s.config, {.time = s.state().now});
        for (int i = 0; i < 6; ++i)
            s.submit("");
        QVERIFY(s.scheduler.submit({{JobSpec()}, {"ann"}}));
        s.scheduler.schedule();
        QVERIFY(s.queue().endsWith("6 PD Priority; 7 R n2"));
    }

    void mailsNoNegativeWaitAfterARequeueWithinASecond()
    {
        Scenario s(m_threeNodes);
        QVERIFY(s.scheduler.submit({{JobSpec{.mailTypes = {"BEGIN"}}}, {"ann"}}));
        s.scheduler.schedule();
        s.scheduler.jobEnded(JobNumber(1), {.cause = Ending::Cause::Lost, .time = s.state().now});
        s.scheduler.schedule();
        QCOMPARE(s.job("1").restarts, 1);
        QVERIFY(s.state().journal.effects.back().subject.endsWith("Began, Queued time 00:00:00"));
    }

    void laysOutSteps()
    {
        Scenario s(m_threeNodes);
        s.submit("-N2 --ntasks-per-node=4");
        const auto start = [&](const JobSize &size, bool exact) {
            const auto grant = s.scheduler.startStep({JobNumber(1), {.size = size}, false, exact});
            if (!grant)
                return grant.error().message;
            return grant->step ? grant->step->nodeList + u' ' + QString::number(grant->step->allocated.cpus)
                               : QString("busy");
        };
        QCOMPARE(start({.tasks = 9}, false), "More processors requested than permitted");
        QCOMPARE(start({.tasks = 1}, false), "c1 4");
        QCOMPARE(start({.tasks = 1}, true), "c2 1");
        QCOMPARE(start({.tasks = 4}, true), "busy");
        s.scheduler.endStep({JobNumber(1), "0"});
        QCOMPARE(start({.tasks = 4}, true), "c[1-2] 4");
    }
};

JOBDECK_TEST(SchedulingTest)
#include "SchedulingTest.moc"
