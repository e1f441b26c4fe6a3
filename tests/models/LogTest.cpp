#include "models/LogFollower.h"
#include "tests/support/Sandbox.h"
#include "tests/support/StagedCluster.h"
#include "tests/support/Test.h"

using namespace jobdeck;

class LogTest : public QObject {
    Q_OBJECT

private slots:
    void bytesReadAsOnATerminal_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("shown");
        QTest::newRow("UTF-8") << QByteArray("marée 🌊\nx") << "marée 🌊\nx";
        QTest::newRow("CR LF") << QByteArray("a\r\nb\r\n") << "a\nb\n";
        QTest::newRow("progress bar") << QByteArray("10%\r50%\r100%\ndone") << "100%\ndone";
        QTest::newRow("erased line") << QByteArray("a long line\r\x1b[Kok\nlong\x1b[2Kx") << "ok\nx";
        QTest::newRow("colours") << QByteArray("\x1b[1;31mred\x1b(B\x1b[m!") << "red!";
        QTest::newRow("title") << QByteArray("\x1b]0;title\aone\x1b]8;;link\x1b\\two") << "onetwo";
        QTest::newRow("broken escape") << QByteArray("\x1b]never ends\nnext") << "\nnext";
        QTest::newRow("controls") << QByteArray("a\0\a|\b/\tb", 8) << "a/\tb";
    }

    void bytesReadAsOnATerminal()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, shown);
        for (qsizetype split = 0; split <= bytes.size(); ++split) {
            LogText text;
            QStringList lines = text.feed(bytes.first(split));
            lines << text.feed(bytes.sliced(split));
            QCOMPARE((lines << text.unfinishedLine()).join(u'\n'), shown);
        }
    }

    void endlessLinesAreBroken()
    {
        LogText text;
        QCOMPARE(text.feed(QByteArray(3 * LogText::maxLineLength + 5, 'x')).size(), 3);
        QCOMPARE(text.unfinishedLine(), "xxxxx");
    }

    void aFileIsFollowedAsItAppearsGrowsAndShrinks()
    {
        const test::Sandbox sandbox;
        test::StagedCluster cluster;
        LogFollower follower(cluster, nullptr);
        QStringList lines;
        connect(&follower, &LogFollower::restarted, this, [&] { lines.clear(); });
        connect(&follower, &LogFollower::grew, this, [&](const QStringList &more) { lines << more; });
        follower.setPace(LogFollower::Pace::Live);
        follower.follow(sandbox.path("log"));
        QTRY_COMPARE(follower.state(), LogFollower::State::Missing);
        sandbox.write("log", "one\ntw\xc3");
        QTRY_COMPARE(lines, QStringList{"one"});
        sandbox.write("log", "one\ntw\xc3\xb6\n");
        QTRY_COMPARE(lines, QStringList({"one", "twö"}));
        sandbox.write("log", "new\n");
        QTRY_COMPARE(lines, QStringList{"new"});

        sandbox.write("log", QByteArray("123456789\n").repeated(1'000'000) + "last\n");
        QTRY_COMPARE(lines.last(), "last");
        QCOMPARE(lines.first(), "123456789");
        QVERIFY(follower.hasSkipped() && lines.size() <= LogFollower::maxReadBytes / 10 + 1);
    }
};

JOBDECK_TEST(LogTest)
#include "LogTest.moc"
