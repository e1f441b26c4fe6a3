#include "core/OutputPattern.h"
#include "remote/slurm/SlurmCluster.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <csignal>

using namespace jobdeck;

// Against the real Slurm of the small lab.
class LabClusterTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 90'000;
    test::Sandbox m_sandbox;
    SlurmCluster m_cluster;

    template <class R>
    Result<typename R::Reply> ask(const R &request)
    {
        std::optional<Result<typename R::Reply>> answer;
        m_cluster.send(request, this, [&](const auto &reply) { answer = reply; });
        return QTest::qWaitFor([&] { return answer.has_value(); }, patience) ? *answer : failure("no reply");
    }

    Result<Submitted> submit(const QByteArray &body, const QStringList &options = {}, const QStringList &arguments = {})
    {
        SubmitScript request = SubmitScript::fromHere("#!/bin/sh\n" + body);
        request.path = m_sandbox.path("fit.sh");
        request.workDir = m_sandbox.path();
        request.options = options;
        request.arguments = arguments;

        return ask(request);
    }

    Job job(JobNumber number) const
    {
        const Table<Job> &jobs = m_cluster.snapshot()->jobs;
        const auto found = std::ranges::find(jobs, number, &Job::number);
        return found == jobs.end() ? Job{.state = JobState::Unknown} : **found;
    }

    bool control(ControlJobs::Action action, const JobRef &ref)
    {
        const auto reply = ask(ControlJobs{action, {ref}});
        return reply && reply->failures.isEmpty();
    }

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("JOBDECK_LAB"))
            QSKIP("JOBDECK_LAB is not set, so there is no real Slurm to ask.");
        qputenv("RAW", "\xff");
        qputenv("SQUEUE_USERS", "nobody");
        qputenv("SQUEUE_STATES", "NODE_FAIL");
        m_cluster.watch({.tables = {.jobs = true, .nodes = true, .partitions = true}});
    }

    void nodesAndPartitionsAreRead()
    {
        QTRY_VERIFY(m_cluster.snapshot()->nodes.find("g1") && m_cluster.snapshot()->partitions.find("batch"));
        const SnapshotPtr snapshot = m_cluster.snapshot();
        QCOMPARE(snapshot->nodes.size(), 8);
        QCOMPARE(snapshot->nodes.find("g1")->gpus(), 2);
        QCOMPARE(snapshot->nodes.find("c1")->partitions, QStringList({"batch", "maint"}));
        QCOMPARE(snapshot->partitions.find("batch")->total.cpus, 48);
        QCOMPARE(formatTimeLimit(snapshot->partitions.find("batch")->maxTime), "3-00:00:00");
        QTRY_VERIFY(m_cluster.snapshot()->info.description.startsWith("Slurm 2"));
        QVERIFY(!m_cluster.problem());
    }

    void aJobRunsAndStaysReachable()
    {
        const QByteArray body =
            "#SBATCH -o own-%j.log\necho \"[$SLURM_TIME_FORMAT$SLURM_BITSTR_LEN] $1 $RAW\"\nexit 3\n";
        const JobNumber number = submit(body, {}, {"two words"})->job;
        QTRY_COMPARE_WITH_TIMEOUT(job(number).state, JobState::Failed, patience);
        QCOMPARE(job(number).spec.name, "fit.sh");
        QCOMPARE(job(number).exit.toString(), "3:0");
        QCOMPARE(ask(ReadScript{number})->bytes, "#!/bin/sh\n" + body);

        Rows<Job> past;
        const auto isRecorded = [&] {
            past = ask(ReadHistory{.from = wallClock() - Minutes(10), .jobs = {number}})->jobs;
            return past.size() == 1 && past[0]->state == JobState::Failed;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isRecorded(), patience);
        QCOMPARE(past[0]->key(), job(number).key());
        QCOMPARE(past[0]->steps.at(0).id, "batch");
        QCOMPARE(ask(ReadFile{streamPath(*past[0], Stream::Output)})->bytes, "[] two words \xff\n");
    }

    void hostileArraysAreControlled()
    {
        const QString name = "a|b\nx Account=y";
        const JobNumber number =
            submit("sleep 60\n", {"-J", name, "-p", "gpu", "--gres=gpu:1", "-a", "5-44%4", "--begin=now+1hour"})->job;
        QTRY_COMPARE(job(number).jobCount(), 40);
        QCOMPARE(job(number).spec.name, name);
        QCOMPARE(job(number).resources().gpus(), 1);
        QVERIFY(control(ControlJobs::Action::Hold, job(number).ref()));
        QTRY_VERIFY(job(number).isHeld());
        QVERIFY(control(ControlJobs::Action::Release, job(number).ref()));
        QTRY_VERIFY(!job(number).isHeld());
        QVERIFY(control(ControlJobs::Action::Cancel, job(number).ref()));
        QTRY_VERIFY(!isWaiting(job(number).state));
    }

    void signalsArrive()
    {
        const JobNumber number =
            submit("#SBATCH -J own\ntrap 'exit 0' USR1\ntouch ready\nsleep 60 & wait\nexit 1\n")->job;
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_sandbox.path("ready")), patience);
        QVERIFY(ask(SignalJobs{{{number}}, SIGUSR1, SignalJobs::Reach::BatchShell})->failures.isEmpty());
        QTRY_COMPARE_WITH_TIMEOUT(job(number).state, JobState::Completed, patience);
        QCOMPARE(job(number).spec.name, "own");
    }

    void refusalsAreSlurmsOwn()
    {
        QCOMPARE(submit("#SBATCH -p nope\n").error(),
                 refusal("Invalid partition name specified", {"invalid partition specified: nope"}));
        QCOMPARE(submit("#SBATCH --bogus\n").error().kind, Error::Kind::BadScript);
        QCOMPARE(submit("true\n", {"--test-only"})->trial->spec.partition, "batch");
        for (const auto action : {ControlJobs::Action::Cancel, ControlJobs::Action::Hold})
            QCOMPARE(ask(ControlJobs{action, {{JobNumber(9'999'999)}}})->failures.at(0).message,
                     "Invalid job id specified");
        QVERIFY(ask(ReadScript{JobNumber(9'999'999)}).error().message.contains("not kept"));
        QCOMPARE(ask(StopCluster()).error().kind, Error::Kind::Unsupported);
    }
};

JOBDECK_TEST(LabClusterTest)
#include "LabClusterTest.moc"
