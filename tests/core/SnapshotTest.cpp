#include "core/Snapshot.h"
#include "core/Codec.h"
#include "core/Request.h"
#include "tests/support/Property.h"
#include "tests/support/Test.h"

using namespace jobdeck;

class SnapshotTest : public QObject {
    Q_OBJECT

private slots:
    void changesTurnOneTableIntoAnother()
    {
        using Counts = std::map<quint8, bool>;
        const auto rowsOf = [](const Counts &counts) {
            Rows<Licence> rows;
            for (const auto &[name, isUsed] : counts)
                rows.push_back(std::make_shared<Licence>(Licence{QString::number(name), 1, isUsed}));
            return rows;
        };
        QVERIFY(test::holds([&](const Counts &before, const Counts &after) {
            Table<Licence> table;
            table = table.with(table.changesTo(rowsOf(before), {}));
            table = table.with(table.changesTo(rowsOf(after), {}));
            RC_ASSERT(table.rows().size() == after.size());
            for (const auto &row : rowsOf(after))
                RC_ASSERT(bool(table.find(row->name) && *table.find(row->name) == *row));
            RC_ASSERT(table.changesTo(rowsOf(after), {}).isEmpty());
        }));
    }

    void recordsSurviveEncoding()
    {
        Job job{.number = JobNumber(7), .array = ArrayPlace{JobNumber(7), {}, *ArrayTasks::parse(u"1-9:2%2")}};
        job.spec = {.name = "marée\n", .timeLimit = TimeLimit::unlimited(), .nice = -5, .mailTypes = {"", "END"}};
        job.steps << Step{.id = "batch", .exit = {.signal = 9}};
        QVERIFY(codec::decode<Job>(codec::encode(job)) == job);
        QVERIFY(std::holds_alternative<StopCluster>(*codec::decode<Request>(codec::encode(Request(StopCluster{})))));
    }

    void damagedBytesAreRefused()
    {
        const QByteArray bytes = codec::encode(Licence{"matlab", 4, 1});
        QVERIFY(!codec::decode<Licence>(bytes.left(4)));
        QVERIFY(!codec::decode<Job>(bytes));
    }
};

JOBDECK_TEST(SnapshotTest)
#include "SnapshotTest.moc"
