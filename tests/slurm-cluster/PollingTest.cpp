#include "Replies.h"
#include "remote/slurm/LocalRunner.h"
#include "remote/slurm/SlurmCluster.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace jobdeck;

// Keeps each call waiting until the test answers it.
class HeldRunner : public slurm::LocalRunner {
public:
    struct Call {
        slurm::Command command;
        std::function<void(const slurm::CommandOutput &)> done;
    };

    void run(const slurm::Command &command, std::function<void(const slurm::CommandOutput &)> done) override
    {
        (command.program == "squeue" ? queueCalls : otherCalls) << Call{command, std::move(done)};
    }
    QString userName() const override { return "ann"; }

    void answerQueue(const QList<test::FieldValues> &jobs)
    {
        const Call call = queueCalls.takeFirst();
        QByteArray out;
        for (const test::FieldValues &job : jobs)
            out += test::rowFor(call.command, job);
        call.done({.out = out});
    }

    QList<Call> queueCalls;
    QList<Call> otherCalls;
};

class PollingTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    HeldRunner *m_runner = nullptr;
    std::unique_ptr<SlurmCluster> m_cluster;

private slots:
    void init()
    {
        auto runner = std::make_unique<HeldRunner>();
        m_runner = runner.get();
        m_cluster = std::make_unique<SlurmCluster>(std::move(runner));
        m_cluster->watch({.tables = {.jobs = true}});
        QTRY_COMPARE(m_runner->queueCalls.size() + m_runner->otherCalls.size(), 2); // the queue and the configuration
    }

    void callsOfAKindNeverOverlap()
    {
        m_cluster->refresh();
        m_cluster->refresh();
        QTest::qWait(50);
        QCOMPARE(m_runner->queueCalls.size(), 1);
        m_runner->answerQueue({});
        QTRY_COMPARE(m_runner->queueCalls.size(), 1);
        m_runner->answerQueue({});
        QTest::qWait(50);
        QCOMPARE(m_runner->queueCalls.size(), 0);
    }

    void anActionRereadsOnlyMyJobsAndKeepsTheOthers()
    {
        QVERIFY(!m_runner->queueCalls.first().command.arguments.contains("--me"));
        m_runner->answerQueue({{{"JobID", "1"}}, {{"JobID", "2"}, {"UserName", "bo"}}});
        m_cluster->send(ControlJobs{.jobs = {{JobNumber(1)}}}, this, [](const auto &) {});
        m_runner->otherCalls.takeLast().done({});
        QTRY_COMPARE(m_runner->queueCalls.size(), 1);
        QVERIFY(m_runner->queueCalls.first().command.arguments.contains("--me"));
        m_runner->answerQueue({});
        QCOMPARE(m_cluster->snapshot()->jobs.size(), 1);
        QCOMPARE(m_cluster->snapshot()->jobs.rows()[0]->user.name, "bo");
    }

    void dataOutlivesAnOutage()
    {
        m_runner->answerQueue({{{"JobID", "1"}}});
        m_cluster->refresh();
        QTRY_COMPARE(m_runner->queueCalls.size(), 1);
        m_runner->queueCalls.takeFirst().done(
            {.exitCode = 1, .err = "slurm_load_jobs error: Unable to contact slurm controller (connect failure)\n"});
        QCOMPARE(m_cluster->problem()->kind, Error::Kind::Unreachable);
        QCOMPARE(m_cluster->problem()->message,
                 "Slurm is not answering: Unable to contact slurm controller (connect failure)");
        QCOMPARE(m_cluster->snapshot()->jobs.size(), 1);
        m_cluster->refresh();
        QTRY_COMPARE(m_runner->queueCalls.size(), 1);
        m_runner->answerQueue({});
        QVERIFY(!m_cluster->problem());
    }

    void anUnreadableRowIsReported()
    {
        m_runner->answerQueue({{{"JobID", "1"}}, {{"JobID", "odd"}}});
        QCOMPARE(m_cluster->snapshot()->jobs.size(), 1);
        QVERIFY(m_cluster->problem()->message.contains("odd"));
    }

    void withoutAccountingHistoryIsMissing()
    {
        m_runner->otherCalls.takeFirst().done({.out = "AccountingStorageType = (null)\nClusterName = east\n"});
        QCOMPARE(m_cluster->snapshot()->info.name, "east");
        QVERIFY(m_cluster->snapshot()->info.whyNot(Capability::History)->contains("accounting"));
        std::optional<Error::Kind> kind;
        m_cluster->send(ReadHistory(), this, [&](const auto &reply) { kind = reply.error().kind; });
        QTRY_COMPARE(kind, Error::Kind::Unsupported);
    }

    void aHungOrMissingCommandCompletesOnce()
    {
        const QByteArray path = qgetenv("PATH");
        m_sandbox.write("bin/squeue", "#!/bin/sh\nexec /bin/sleep 60\n");
        qputenv("PATH", m_sandbox.path("bin").toUtf8());
        slurm::LocalRunner runner;
        QStringList said;
        const auto note = [&](const slurm::CommandOutput &output) { said << output.interruption->message; };
        runner.run({.program = "sacct"}, note);
        runner.run({.program = "squeue", .timeout = std::chrono::milliseconds(100)}, note);
        qputenv("PATH", path);
        QTRY_COMPARE(said.size(), 2);
        QVERIFY(said[0].contains("sacct is not on PATH"));
        QVERIFY(said[1].contains("squeue gave no reply"));
    }
};

JOBDECK_TEST(PollingTest)
#include "PollingTest.moc"
