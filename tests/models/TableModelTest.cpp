#include "models/TableModel.h"
#include "tests/support/Property.h"
#include "tests/support/StagedCluster.h"
#include "tests/support/Test.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace jobdeck;
using test::stagedJob;

class TableModelTest : public QObject {
    Q_OBJECT

    template <class T>
    static Table<T> changedTo(const Table<T> &table, const Rows<T> &rows)
    {
        return table.with(table.changesTo(rows, {}));
    }

    static int columnOf(const RecordModel &model, const char *key)
    {
        int column = 0;
        while (qstrcmp(model.column(column).key, key) != 0)
            ++column;
        return column;
    }

    static QStringList cells(const RecordModel &model, const char *key)
    {
        QStringList texts;
        for (int row = 0; row < model.rowCount(); ++row)
            texts << model.index(row, columnOf(model, key)).data().toString();
        return texts;
    }

private slots:
    void anyChangeLeavesTheRightRowsAndIndexes()
    {
        using Names = std::map<quint8, quint8>;
        const auto property = [](const std::vector<Names> &versions, bool isDescending) {
            TableModel<Job> model;
            const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
            model.sort(columnOf(model, "name"), isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
            Table<Job> table;
            for (const Names &names : std::span(versions).first(std::min<size_t>(versions.size(), 4))) {
                const QPersistentModelIndex held = model.index(model.rowCount() / 2, 0);
                const Row<Job> heldJob = model.recordAt(held.row());
                Rows<Job> rows;
                std::vector<int> expected;
                for (const auto &[number, name] : names) {
                    rows.push_back(stagedJob(number + 1, "n" + QString::number(name)));
                    expected.push_back(isDescending ? -name : name);
                }
                model.setTable(table = changedTo(table, rows));
                std::ranges::sort(expected);
                RC_ASSERT(model.rowCount() == int(expected.size()));
                for (int row = 0; row < model.rowCount(); ++row)
                    RC_ASSERT(model.recordAt(row)->spec.name.mid(1).toInt() == std::abs(expected[row]));
                RC_ASSERT(held.row() == (heldJob ? model.rowOf(heldJob->key()) : -1));
            }
        };
        QVERIFY(test::holds(property, 40));
    }

    void onlyChangedRowsAreSignalled()
    {
        TableModel<Job> model;
        const Table<Job> table = changedTo({}, Rows<Job>{stagedJob(1), stagedJob(2), stagedJob(3)});
        model.setTable(table);
        const QSignalSpy changed(&model, &RecordModel::dataChanged);
        const QSignalSpy rearranged(&model, &RecordModel::layoutChanged);
        model.setTable(changedTo(table, Rows<Job>{stagedJob(1), stagedJob(2, "other"), stagedJob(3), stagedJob(4)}));
        QCOMPARE(rearranged.size(), 0);
        QCOMPARE(changed.size(), 1);
        QCOMPARE(changed[0][0].toModelIndex().row(), 1);
        QCOMPARE(changed[0][1].toModelIndex().row(), 1);
    }

    void filtersTakeWordsAndColumns()
    {
        TableModel<Job> model;
        const QAbstractItemModelTester tester(&model);
        model.setTable(changedTo({}, Rows<Job>{stagedJob(1, "second try"), stagedJob(2, "Try second", "c1"),
                                               stagedJob(3, "at 10:30 running")}));
        const auto idsFor = [&](const QString &text) {
            model.setFilterText(text);
            return cells(model, "id").join(u' ');
        };
        QCOMPARE(idsFor("TRY second"), "1 2");
        QCOMPARE(idsFor("\"second try"), "1");
        QCOMPARE(idsFor("running"), "2 3");
        QCOMPARE(idsFor("state:running"), "2");
        QCOMPARE(idsFor("10:30"), "3");
        QCOMPARE(idsFor("nothing"), "");
        QCOMPARE(model.unfilteredCount(), 3);
    }

    void largeTablesAreArrangedInTheBackground()
    {
        Rows<Node> nodes;
        for (int i = 1; i <= 10'000; ++i)
            nodes.push_back(std::make_shared<const Node>(Node{.name = "c" + QString::number(i)}));
        TableModel<Node> model;
        const QAbstractItemModelTester tester(&model);
        model.setTable(changedTo({}, nodes));
        QCOMPARE(model.rowCount(), 0);
        model.setFilterText("c1");
        model.setFilterText("c999");
        QTRY_VERIFY(!model.isArranging());
        QCOMPARE(cells(model, "name").first(3), QStringList({"c999", "c9990", "c9991"}));
        QCOMPARE(model.rowCount(), 11);
    }

    void valuesSortByMeaning()
    {
        QVERIFY(valueLess(QString("c2"), QString("c10")));
        QVERIFY(valueLess(Mebibytes{900}, Mebibytes{2048}));
        QVERIFY(valueLess(TimeLimit{Minutes(99'999)}, TimeLimit::unlimited()));
        QVERIFY(valueLess(Value(), Seconds(0)));
        QCOMPARE(toText(Share{0, 64'000, Share::Of::Memory}), "0 / 62.5G");
    }

    void aNodeInTwoPartitionsCountsOnceInEach()
    {
        const auto partition = [](const char *name) { return std::make_shared<const Partition>(Partition{name}); };
        const auto node = std::make_shared<const Node>(
            Node{.name = "c1", .partitions = {"all", "batch"}, .cpus = 16, .allocatedCpus = 4});
        TableModel<PartitionUse> model;
        const QAbstractItemModelTester tester(&model);
        model.setTable(changedTo(
            {}, partitionUse(changedTo({}, Rows<Partition>{partition("all"), partition("batch"), partition("gpu")}),
                             changedTo({}, Rows<Node>{node}))));
        QCOMPARE(cells(model, "cpus"), QStringList({"4 / 16", "4 / 16", ""}));
    }
};

JOBDECK_TEST(TableModelTest)
#include "TableModelTest.moc"
