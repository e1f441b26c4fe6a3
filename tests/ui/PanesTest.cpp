#include "Driver.h"
#include "tests/support/Sandbox.h"
#include "tests/support/StagedCluster.h"
#include "tests/support/Test.h"
#include "ui/common/RecordView.h"
#include "ui/details/FactsView.h"
#include "ui/nodemap/NodeMap.h"

#include <QAction>
#include <QScrollBar>

using namespace jobdeck;
using test::stagedJob;

class PanesTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    std::unique_ptr<test::StagedCluster> m_cluster;
    std::unique_ptr<test::Driver> m_user;

    static Rows<Job> jobsNumbered(quint32 first, quint32 last)
    {
        Rows<Job> jobs;
        for (quint32 number = first; number <= last; ++number)
            jobs.push_back(stagedJob(number));
        return jobs;
    }

private slots:
    void init()
    {
        m_cluster = std::make_unique<test::StagedCluster>();
        m_user = std::make_unique<test::Driver>(*m_cluster);
    }

    void cleanup() { m_user.reset(); }

    void selectionAndScrollStayWithTheirJobs()
    {
        m_cluster->stage(jobsNumbered(1, 500));
        QVERIFY(m_user->selectRowWith("id", "300"));
        RecordView &table = m_user->table();
        const QString top = m_user->cell(table.rowAt(0), "id");
        QVERIFY(table.rowAt(0) > 0);
        m_cluster->stage(jobsNumbered(100, 5000));
        QTRY_COMPARE(table.model()->rowCount(), 4901);
        QCOMPARE(m_user->selected("id"), "300");
        QCOMPARE(m_user->cell(table.rowAt(0), "id"), top);
    }

    void newJobsNeverJoinASelection()
    {
        m_cluster->stage(jobsNumbered(1, 200));
        m_user->table().selectAll();
        m_cluster->stage(jobsNumbered(2, 201));
        QCOMPARE(m_user->table().selectedRows().size(), 199U);
        QVERIFY(!m_user->selected("id").contains("201"));
    }

    void cancellingActsOnWhatWasSelected()
    {
        m_cluster->stage(jobsNumbered(1, 5));
        QVERIFY(m_user->selectRowWith("id", "4"));
        const auto cancel = [&] { m_user->click("job.cancel"); };
        m_user->answer("Keep", cancel);
        QCOMPARE(m_cluster->requests.size(), 0);
        m_user->answer("Cancel 1 Job", cancel, [&] { m_cluster->stage(jobsNumbered(5, 9)); });
        QCOMPARE(std::get<ControlJobs>(m_cluster->requests.at(0)).jobs, QList<JobRef>{{JobNumber(4)}});
        QTRY_VERIFY(m_user->banner("jobsBanner").contains("Not on this stage"));
    }

    void waitingTasksAreInEveryCount()
    {
        Job array = *stagedJob(73, "<b>sweep");
        array.array = ArrayPlace{array.number, {}, *ArrayTasks::parse(u"5-44%4")};
        m_cluster->stage({std::make_shared<const Job>(array)});
        QVERIFY(m_user->find<QLabel>("summary")->text().contains("40 waiting"));
        QVERIFY(m_user->selectRowWith("id", "73_[5-44%4]"));
        QVERIFY(m_user->find<FactsView>()->toPlainText().contains("<b>sweep"));
        const QString question = m_user->answer("Keep", [&] { m_user->click("job.cancel"); });
        QVERIFY(question.contains("Cancel 40 jobs on stage?") && question.contains("&lt;b&gt;sweep"));
    }

    void aMissingCapabilityDisablesAndSaysWhy()
    {
        m_cluster->info.missing = {{Capability::ControlJobs, "This is read-only."}};
        m_cluster->stage(jobsNumbered(1, 1));
        QVERIFY(m_user->selectRowWith("id", "1"));
        const auto *hold = m_user->window().findChild<QAction *>("job.hold");
        QVERIFY(!hold->isEnabled());
        QVERIFY(hold->toolTip().contains("This is read-only."));
    }

    void theWholeQueueIsWatchedOnlyWhileItIsShown()
    {
        QVERIFY(m_cluster->interest.onlyMyJobs);
        m_user->click("All");
        QVERIFY(!m_cluster->interest.onlyMyJobs);
        m_user->click("view.nodes");
        QVERIFY(m_cluster->interest.onlyMyJobs);
    }

    void everyNodeHasItsOwnPlaceOnTheMap()
    {
        for (const int count : {8, 10'000}) {
            Rows<Node> nodes;
            for (int i = 0; i < count; ++i)
                nodes.push_back(std::make_shared<const Node>(Node{(i % 4 ? "c" : "gpu") + QString::number(i), i}));
            m_cluster->stage({stagedJob(1, "job", "c[1-2]")}, nodes);
            QCoreApplication::processEvents();
            const NodeMap &map = *m_user->find<NodeMap>();
            QCOMPARE(std::ssize(map.grid().cells()), count);
            for (const NodeGrid::Group &group : map.grid().groups()) {
                for (int cell = group.first; cell < group.first + group.count; ++cell) {
                    QVERIFY(map.rect().contains(map.grid().rectOf(group, cell)));
                    QCOMPARE(map.grid().nodeAt(map.grid().rectOf(group, cell).center()), map.grid().cells()[cell]);
                }
            }
            QVERIFY(m_user->selectRowWith("id", "1"));
            QCOMPARE(map.litNodes(), QSet<QString>({"c1", "c2"}));
        }
    }
};

JOBDECK_TEST(PanesTest)
#include "PanesTest.moc"
