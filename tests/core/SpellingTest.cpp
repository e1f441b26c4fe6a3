#include "core/HostList.h"
#include "core/Node.h"
#include "core/OutputPattern.h"
#include "tests/support/Property.h"
#include "tests/support/Test.h"

using namespace jobdeck;

// Slurm's small languages: what is typed, and what is printed.
class SpellingTest : public QObject {
    Q_OBJECT

private slots:
    void timeLimits()
    {
        const std::pair<QString, QString> cases[] = {{"5", "5:00"},
                                                     {"1:30", "2:00"},
                                                     {"72:00:00", "3-00:00:00"},
                                                     {"1-2", "1-02:00:00"},
                                                     {"0:90:0", "1:30:00"},
                                                     {"-1", "UNLIMITED"},
                                                     {"1h", ""},
                                                     {"", ""},
                                                     {"1:2:3:4", ""},
                                                     {"99999999999999999999", ""}};
        for (const auto &[typed, shown] : cases) {
            const auto limit = parseTimeLimit(typed);
            QCOMPARE(limit ? formatTimeLimit(*limit) : QString(), shown);
        }
    }

    void memory()
    {
        QCOMPARE(parseMemory(u"4gb")->count, 4096);
        QCOMPARE(parseMemory(u"1K")->count, 1);
        QVERIFY(!parseMemory(u"1.5G") && !parseMemory(u"1GiB") && !parseMemory(u"") && !parseMemory(u"999999999999T"));
        QCOMPARE(parsePrintedMemory(u"62.50G")->count, 64000);
        QCOMPARE(formatMemory({64000}), "62.50G");
        QCOMPARE(formatMemory({2000}), "2000M");
        QCOMPARE(formatMemory({8192}), "8G");
    }

    void times()
    {
        const Time now = *parseTime("2027-01-02T14:00:00", {});
        QCOMPARE(formatTime(*parseTime("now+2hours", now)), "2027-01-02T16:00:00");
        QCOMPARE(formatTime(*parseTime("noon", now)), "2027-01-03T12:00:00");
        QCOMPARE(formatTime(*parseTime("noon", now, true)), "2027-01-02T12:00:00");
        QCOMPARE(formatTime(*parseTime("03/04/27-4:30pm", now)), "2027-03-04T16:30:00");
        QCOMPARE(formatTime(*parseTime("tomorrow", now)), "2027-01-03T00:00:00");
        QVERIFY(!parseTime("soon", now) && !parseTime("2027-13-01", now) && !parseTime("", now));
    }

    void hostLists()
    {
        QCOMPARE(*expandHostList(u"c[08-10,3],g1"), (QStringList{"c08", "c09", "c10", "c3", "g1"}));
        QCOMPARE(*expandHostList(u"r[1-2]n[1-2]"), (QStringList{"r1n1", "r1n2", "r2n1", "r2n2"}));
        QCOMPARE(compressHostList({"c9", "c10", "c12", "g1", "login"}), "c[9-10,12],g1,login");
        QVERIFY(!expandHostList(u"n[1-999999999]") && !expandHostList(u"n[3-1]") && !expandHostList(u"n[1"));
        QVERIFY(naturalLess(u"c2", u"c10") && !naturalLess(u"c10", u"c2") && naturalLess(u"c", u"c1"));
    }

    void hostListsSurviveCompression()
    {
        QVERIFY(test::holds([](const std::vector<std::pair<bool, quint8>> &picks) {
            QStringList hosts;
            for (const auto &[isPadded, number] : picks)
                hosts << QString("n%1").arg(number % 14, isPadded ? 2 : 1, 10, QChar('0'));
            RC_ASSERT(bool(expandHostList(compressHostList(hosts)) == hosts));
        }));
    }

    void gres()
    {
        const GresList list = *parseGres(u"gpu:a100_3g.20gb:2(S:0-1),gpu:l4:4(S:1,3,5,7),ssd:1");
        QCOMPARE(formatGres(list), "gpu:a100_3g.20gb:2,gpu:l4:4,ssd:1");
        QCOMPARE(countGres(list, u"gpu"), 6);
        QCOMPARE(parseTres(u"cpu=2,mem=8G,gres/gpu=3,gres/gpu:a100=2").gpus(), 3);
    }

    void arrays()
    {
        const ArrayTasks tasks = *ArrayTasks::parse(u"5-44%4");
        QCOMPARE(tasks.indices.size(), 40);
        QCOMPARE(tasks.throttle, 4);
        QCOMPARE(ArrayTasks::parse(u"0-15:4")->toString(), "0-12:4");
        QVERIFY(!ArrayTasks::parse(u"0-4000000000") && !ArrayTasks::parse(u"5-1"));
        for (const QString ref : {"7", "7_3", "7_[1-5,9]", "5+1", "7_3.batch"})
            QCOMPARE(JobRef::parse(ref)->toString(), ref);
        QVERIFY(!JobRef::parse(u"name") && !JobRef::parse(u"7_") && !JobRef::parse(u"0"));
    }

    void nodeStates()
    {
        QCOMPARE(NodeStatus::parse(u"MIXED+CLOUD+NOT_RESPONDING+POWERING_UP").code(), "mix#");
        QCOMPARE(NodeStatus::parse(u"idle+cloud+powered_down").name(), "idle~");
        QCOMPARE(NodeStatus::parse(u"MIXED+DRAIN").name(), "draining");
        QCOMPARE(NodeStatus::parse(u"IDLE+DRAIN").complete(), "IDLE+DRAIN");
    }

    void outputFiles()
    {
        Job job{
            .number = JobNumber(12), .array = ArrayPlace{JobNumber(9), 4}, .spec = {.name = "a%j", .workDir = "/w"}};
        QCOMPARE(streamPath(job, Stream::Error), "/w/slurm-9_4.out");
        job.spec.output = "%x-%A_%3a%%%q.out";
        QCOMPARE(streamPath(job, Stream::Output), "/w/a%j-9_004%%q.out");
    }
};

JOBDECK_TEST(SpellingTest)
#include "SpellingTest.moc"
