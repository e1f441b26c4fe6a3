#include "Journey.h"
#include "tests/support/Test.h"
#include "ui/common/RecordView.h"
#include "ui/editor/ScriptEditor.h"
#include "ui/editor/ScriptFile.h"

#include <QRegularExpression>
#include <QTcpServer>

using namespace jobdeck;

class SlurmJourneyTest : public test::Journey {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("JOBDECK_LAB"))
            QSKIP("JOBDECK_LAB is not set, so there is no real Slurm to use.");
        m_sandbox.useCluster("slurm");
        start();
    }

    // The lab's controller stays up, while its commands are pointed at a closed port.
    void anUnreachableControllerIsExplainedAndOutlived()
    {
        const QString configuration = qEnvironmentVariable("SLURM_CONF");
        const QByteArray working = *readScriptFile(configuration);
        QTcpServer closed;
        QVERIFY(closed.listen(QHostAddress::LocalHost));
        const QString port = "SlurmctldPort=" + QString::number(closed.serverPort()) + "\nMessageTimeout=2";
        closed.close();

        QVERIFY(!m_user->find<QWidget>("view.mail"));
        m_user->click("view.nodes");
        const int nodes = m_user->table().model()->rowCount();
        const auto restore = qScopeGuard([&] { QVERIFY(writeScriptFile(configuration, working)); });
        QVERIFY(writeScriptFile(configuration,
                                QString(working).replace(QRegularExpression("SlurmctldPort=\\d+"), port).toUtf8()));
        m_cluster->refresh();
        QTRY_VERIFY_WITH_TIMEOUT(m_user->banner("problemBanner").contains("Unable to contact slurm controller"),
                                 patience);
        QCOMPARE(m_user->table().model()->rowCount(), nodes);

        m_user->click("view.editor");
        m_user->submit("#!/bin/sh\ntrue\n", m_sandbox.path());
        QTRY_VERIFY_WITH_TIMEOUT(m_user->banner("scriptBanner").contains("Unable to contact slurm controller"),
                                 patience);
        QCOMPARE(m_user->editor().script(), "#!/bin/sh\ntrue\n");

        QVERIFY(writeScriptFile(configuration, working));
        QTRY_COMPARE_WITH_TIMEOUT(m_user->banner("problemBanner"), "", patience);
    }
};

JOBDECK_TEST(SlurmJourneyTest)
#include "SlurmJourneyTest.moc"
