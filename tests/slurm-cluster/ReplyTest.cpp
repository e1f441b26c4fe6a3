#include "Replies.h"
#include "core/OutputPattern.h"
#include "remote/slurm/JobControl.h"
#include "remote/slurm/Sacct.h"
#include "remote/slurm/Sbatch.h"
#include "remote/slurm/Scontrol.h"
#include "remote/slurm/Squeue.h"
#include "tests/support/Test.h"

using namespace jobdeck;
using namespace jobdeck::slurm;
using test::FieldValues;
using test::rowFor;

// Replies of the kinds that have broken other Slurm front ends.
class ReplyTest : public QObject {
    Q_OBJECT

    const QString m_separator = randomSeparator();
    const Command m_queue = queueCommand(m_separator, {});
    const HistoryFormat m_format{m_separator, true};
    const Command m_history = historyCommand({}, m_format);

    Job queued(const FieldValues &values) const { return *parseQueue(rowFor(m_queue, values), m_separator).rows.at(0); }

private slots:
    void hostileNamesHarmNothing_data()
    {
        QTest::addColumn<QByteArray>("name");
        for (const char *name : {"left|right", "second try", "x Account=y", "two\nlines", "\n8", "\xff\xfe\xe2",
                                 "x\x1fy\x1e", "(null)", "None"})
            QTest::newRow(QByteArray(name).toPercentEncoding()) << QByteArray(name);
    }

    void hostileNamesHarmNothing()
    {
        QFETCH(QByteArray, name);
        const FieldValues values{{"Name", name}, {"JobName", name}};
        for (const auto &parsed : {parseQueue(rowFor(m_queue, values).repeated(2), m_separator),
                                   parseHistory(rowFor(m_history, values).repeated(2), m_format)}) {
            QCOMPARE(parsed.rows.size(), 2U);
            QCOMPARE(parsed.unreadable, QStringList());
            QCOMPARE(parsed.rows[1]->spec.name, QString::fromUtf8(name));
            QCOMPARE(parsed.rows[1]->spec.account, "lab");
            QCOMPARE(parsed.rows[1]->id(), "7");
        }
    }

    void waitingTasksAreCounted()
    {
        const Job job =
            queued({{"JobID", "73"}, {"ArrayJobID", "73"}, {"ArrayTaskID", "5-44%4"}, {"State", "PENDING"}});
        QCOMPARE(job.id(), "73_[5-44%4]");
        QCOMPARE(job.jobCount(), 40);
        QCOMPARE(job.array->waiting.throttle, 4);
        const auto past = parseHistory(rowFor(m_history, {{"JobID", "73_[5-44%4]"}, {"JobIDRaw", "73"}}), m_format);
        QCOMPARE(past.rows.at(0)->array, job.array);
    }

    void cancellerAndStepsAreRead()
    {
        const QByteArray reply =
            rowFor(m_history, {{"State", "CANCELLED by 2001"}}) + rowFor(m_history, {{"JobID", "7.0"},
                                                                                     {"JobIDRaw", "7.0"},
                                                                                     {"NTasks", "8"},
                                                                                     {"MaxRSS", "6000000000"},
                                                                                     {"UserCPU", "01:02.500"}});
        const Job job = *parseHistory(reply, m_format).rows.at(0);
        QCOMPARE(job.state, JobState::Cancelled);
        QCOMPARE(job.cancelledBy, 2001U);
        QCOMPARE(job.steps.at(0).tasks, 8);
        QCOMPARE(job.steps.at(0).usage.peakKibibytes, 5'859'375); // one task's, not eight times that
        QCOMPARE(job.steps.at(0).usage.userTime.count(), 62'500);
    }

    void wordsForNoTimeAreNoTime()
    {
        for (const char *word : {"NONE", "None", "N/A", "Unknown"})
            QVERIFY(!queued({{"EndTime", word}}).end);
        QCOMPARE(queued({{"EndTime", "1798899422"}}).end, Time(Seconds(1798899422)));
    }

    void exitCodesOfEveryReleaseAreRead()
    {
        QCOMPARE(queued({{"exit_code", "768"}}).exit.toString(), "3:0");
        QCOMPARE(queued({{"exit_code", "9"}}).exit.toString(), "0:9");
        QCOMPARE(queued({{"exit_code", "3:0"}}).exit.toString(), "3:0");
    }

    void gpusAreCountedHoweverAskedFor()
    {
        const auto gpus = [&](const QString &field, const QByteArray &value, const QByteArray &tres = "cpu=6") {
            return queued({{field, value}, {"NumNodes", "2"}, {"NumTasks", "6"}, {"tres-alloc", tres}})
                .resources()
                .gpus();
        };
        QCOMPARE(gpus("tres-per-job", "gres:gpu:a100:3"), 3);
        QCOMPARE(gpus("tres-per-node", "gres/gpu:2"), 4);
        QCOMPARE(gpus("tres-per-task", "cpu=2,gres/gpu=1"), 6);
        QCOMPARE(gpus("tres-per-node", "gres/gpu:a100:2", "cpu=6,gres/gpu=4"), 4);
    }

    void arrayTasksHaveTheirOwnLogs()
    {
        FieldValues task{
            {"JobID", "9"}, {"ArrayJobID", "7"}, {"ArrayTaskID", "2"}, {"Name", "fit"}, {"STDOUT", "%x-%A_%3a.out"}};
        QCOMPARE(streamPath(queued(task), Stream::Output), "/home/ann/fit-7_002.out");
        task["STDOUT"] = task["STDERR"] = "/home/ann/slurm-9.out"; // 22.05's wrong default
        QCOMPARE(streamPath(queued(task), Stream::Error), "/home/ann/slurm-7_2.out");
    }

    void bannersAreNotDataAndNoRowVanishes()
    {
        const QByteArray row = rowFor(m_queue, {});
        const auto parsed =
            parseQueue("Welcome, user 1001\n" + row + rowFor(m_queue, {{"JobID", "what"}}) + row.left(60), m_separator);
        QCOMPARE(parsed.rows.size(), 1U);
        QCOMPARE(parsed.unreadable.size(), 2);
    }

    void nodesAreRead()
    {
        const auto parsed = parseNodes(
            "Welcome\nNodeName=g1 CPUAlloc=2 CPUEfctv=14 CPUTot=16 CPULoad=0.30 "
            "Gres=gpu:a100_3g.20gb:2(S:0-1),gpu:l4:4(S:1,3,5,7),ssd:1 GresUsed=gpu:l4:2(IDX:0,3),ssd:0 "
            "OS=Linux 6.1 #1 SMP RealMemory=64000 State=MIXED+DRAIN Partitions=gpu,maint CfgTRES=cpu=16 AllocTRES= "
            "Reason=fan State=IDLE\nbad [root@1798899368] Comment=x CPUTot=1\n"
            "NodeName=c1 CPUTot=8 CPULoad=N/A Gres=(null) State=IDLE+CLOUD+POWERED_DOWN Partitions=cloud \n"
            "NodeName=c2 CPUTot=4 CPULoad=1.00 Gres=(null) State=DOWN Partitions=cloud \nNodeName=c3 CPU");
        QCOMPARE(parsed.rows.size(), 3U);
        QCOMPARE(parsed.unreadable.size(), 1);
        const Node &node = *parsed.rows[0];
        QCOMPARE(formatGres(node.gres), "gpu:a100_3g.20gb:2,gpu:l4:4,ssd:1");
        QCOMPARE(node.allocatedGpus(), 2);
        QCOMPARE(node.allocatedGres.at(0).indices.toString(), "0,3");
        QCOMPARE(node.status.name(), "draining");
        QCOMPARE(node.partitions, QStringList({"gpu", "maint"}));
        QCOMPARE(std::pair(node.cpus, node.reservedCpus), std::pair(16, 2));
        QCOMPARE(QStringList({node.reason, node.reasonUser, node.comment}),
                 QStringList({"fan State=IDLE\nbad", "root", "x CPUTot=1"}));
        QCOMPARE(parsed.rows[1]->status.name(), "idle~");
        QVERIFY(!parsed.rows[1]->load && parsed.rows[1]->gres.isEmpty() && parsed.rows[1]->reason.isEmpty());
        QCOMPARE(std::tuple(parsed.rows[2]->cpus, parsed.rows[2]->position, *parsed.rows[2]->load),
                 std::tuple(4, 2, 1.0));
    }

    void submissionsAreRecognised()
    {
        QCOMPARE(toString(parseSubmission({.out = "Welcome to node 12\n2026\nSubmitted batch job 75\n"})->job), "75");
        for (const char *out : {"Submitted batch job 76 on cluster east\n", "76;east\n"}) {
            const auto submitted = parseSubmission({.out = out});
            QCOMPARE(toString(submitted->job), "76");
            QVERIFY(submitted->notices.at(0).contains("east"));
        }
        const auto noticed = parseSubmission({.out = "Submitted batch job 77\n", .err = "sbatch: quota is 90% used\n"});
        QCOMPARE(noticed->notices, QStringList{"quota is 90% used"});
    }

    void refusalsKeepTheSitesWords()
    {
        const auto refused =
            parseSubmission({.exitCode = 1,
                             .err = "sbatch: error: Please name a project\n"
                                    "sbatch: error: Batch job submission failed: Unspecified error\n"});
        QCOMPARE(refused.error(), refusal("Unspecified error", {"Please name a project"}));
        const auto silent = parseSubmission(
            {.exitCode = 1,
             .err = "sbatch: error: Batch job submission failed: Socket timed out on send/recv operation\n"});
        QCOMPARE(silent.error().kind, Error::Kind::Unreachable);
        QVERIFY(silent.error().text().contains("may have been queued"));
    }

    void failuresNameTheirJobs()
    {
        const auto found = parseJobFailures(
            {.exitCode = 1,
             .err = "scancel: Terminating job 6\n"
                    "scancel: error: Kill job error on job id 6: Job/step already completing or completed\n"
                    "Invalid job id specified for job 999\nslurm_suspend error: No error\n"
                    "1_3-4,6: Job is pending execution\n"});
        QStringList said;
        for (const JobFailure &failure : found->failures)
            said << failure.job.toString() + u' ' + failure.message;
        QCOMPARE(said, QStringList({"6 Job/step already completing or completed", "999 Invalid job id specified",
                                    "1_[3-4,6] Job is pending execution"}));
    }

    void queriesIgnoreTheUsersSettings()
    {
        QCOMPARE(
            queryEnvironment({"SQUEUE_FORMAT=%i", "SQUEUE_USERS=x", "SLURM_TIME_FORMAT=relative", "SLURM_CONF=/c"}),
            QByteArrayList({"SLURM_CONF=/c", "SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0"}));
    }
};

JOBDECK_TEST(ReplyTest)
#include "ReplyTest.moc"
