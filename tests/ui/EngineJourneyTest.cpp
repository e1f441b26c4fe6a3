#include "Journey.h"
#include "tests/support/Test.h"
#include "ui/common/RecordView.h"

using namespace jobdeck;

class EngineJourneyTest : public test::Journey {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_sandbox.useCluster("practice:demo");
        start();
    }

    void mailArrivesAndLeadsToItsJob()
    {
        m_user->click("view.mail");
        QTRY_VERIFY_WITH_TIMEOUT(m_user->selectRowWith("to", "mail@example.com"), patience);
        QVERIFY(m_user->selected("subject").contains("my-job-name"));
        QTRY_COMPARE(m_user->log("output"), "got parameters\n");
    }

    void backgroundJobsAreMarked()
    {
        m_user->click("view.jobs");
        m_user->click("All");
        QTRY_VERIFY_WITH_TIMEOUT(m_user->selectRowWith("kind", "Simulated"), patience);
        const QModelIndex name = m_user->table().currentIndex().siblingAtColumn(1);
        QCOMPARE(name.data(RecordModel::BadgeRole).toString(), "sim");
    }
};

JOBDECK_TEST(EngineJourneyTest)
#include "EngineJourneyTest.moc"
