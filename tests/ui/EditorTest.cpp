#include "Driver.h"
#include "tests/support/Sandbox.h"
#include "tests/support/StagedCluster.h"
#include "tests/support/Test.h"
#include "ui/editor/ScriptEditor.h"
#include "ui/editor/ScriptTab.h"

#include <QComboBox>
#include <QLineEdit>

using namespace jobdeck;

class EditorTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    test::StagedCluster m_cluster;
    std::unique_ptr<test::Driver> m_user;

    void open(const QByteArray &script) { m_user->window().openScript(m_sandbox.write("job.sh", script)); }
    QLineEdit *field(const char *option) const { return m_user->find<QLineEdit>(option); }

private slots:
    void init() { m_user = std::make_unique<test::Driver>(m_cluster, WindowOptions{.needsConsent = true}); }
    void cleanup() { m_user.reset(); }

    void savingChangesNoByte()
    {
        QByteArray script = "\xef\xbb\xbf#!/bin/sh\r\n#SBATCH -J caf\xe9\n\r";
        for (int byte = 0; byte < 256; ++byte)
            script += char(byte);
        open(script);
        QTest::keyClick(&m_user->editor(), Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(&m_user->editor(), 'x');
        m_user->click("file.save");
        QCOMPARE(m_sandbox.read("job.sh"), script + 'x');
        QVERIFY(QFileInfo(m_sandbox.path("job.sh")).isExecutable());
        QVERIFY(!m_user->editor().isModified());
    }

    void formAndTextFollowEachOtherWithOneUndoStack()
    {
        const QByteArray before = "#!/bin/sh\n#SBATCH -t 5 # short\n#SBATCH -N 2\nsrun x\n";
        open(before);
        QCOMPARE(field("time")->text(), "5");
        m_user->type(field("time"), "1:00:00");
        const QByteArray retimed = QByteArray(before).replace("-t 5", "-t 1:00:00");
        QCOMPARE(m_user->editor().script(), retimed);
        m_user->type(field("job-name"), "two words");
        QCOMPARE(optionValue(m_user->editor().header(), "job-name"), "two words");

        QTest::keyClick(field("job-name"), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_user->editor().script(), retimed);
        QCOMPARE(field("job-name")->text(), "");
        QTest::keyClick(&m_user->editor(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_user->editor().script(), before);
        QCOMPARE(field("time")->text(), "5");

        QTest::keyClick(field("time")->parentWidget(), Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(m_user->editor().script(), retimed);

        m_user->type(&m_user->editor(), "#!/bin/sh\n#SBATCH --mem 1.5G\n");
        QCOMPARE(field("mem")->text(), "1.5G");
        QCOMPARE(field("nodes")->text(), "");
        QVERIFY(m_user->find<QLabel>("mem-note")->text().contains("Invalid"));
    }

    void theWheelChangesNoField()
    {
        open("#!/bin/sh\n#SBATCH -t 01:00:00\n");
        QWidget *box = field("time")->parentWidget();
        box->setFocus();
        QWheelEvent wheel({5, 5}, box->mapToGlobal(QPointF(5, 5)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(box, &wheel);
        QCOMPARE(field("time")->text(), "01:00:00");
        QVERIFY(!m_user->editor().isModified());
    }

    void unsavedTextIsNotLostUnasked()
    {
        open("old");
        m_user->type(&m_user->editor(), "new");
        QVERIFY(m_user->answer("Cancel", [&] { m_user->window().close(); }).contains("job.sh"));
        QVERIFY(m_user->window().isVisible());
        QVERIFY(!m_user->find<ScriptTab>()->saveTo(m_sandbox.path("no/such/folder")));
        QVERIFY(m_user->banner("scriptBanner").contains("Could not save") && m_user->editor().isModified());
        m_user->answer("Save", [&] { m_user->window().close(); });
        QVERIFY(!m_user->window().isVisible());
        QCOMPARE(m_sandbox.read("job.sh"), "new");
    }

    void filesThatCannotBeScriptsAreRefused()
    {
        m_user->window().openScript(m_sandbox.path("absent"));
        QVERIFY(m_user->banner("editorBanner").contains("No such file"));
        m_user->window().openScript(m_sandbox.path());
        QVERIFY(m_user->banner("editorBanner").contains("not a regular file"));
        open(QByteArray(maxScriptBytes + 1, 'x'));
        QVERIFY(m_user->banner("editorBanner").contains("4 MiB"));
    }

    void aFallbackClusterRunsNothingWithoutConsent()
    {
        open("#!/bin/sh\n");
        const auto submit = [&] { m_user->click("job.submit"); };
        QVERIFY(m_user->answer("Cancel", submit).contains("login node"));
        QCOMPARE(m_cluster.requests.size(), 0);
        m_user->answer("Run It Here", submit);
        QTRY_VERIFY(m_user->banner("scriptBanner").contains("Not on this stage"));
        QCOMPARE(m_user->answer("Cancel", submit), "");
        QCOMPARE(m_cluster.requests.size(), 2);
        QCOMPARE(std::get<SubmitScript>(m_cluster.requests[0]).workDir, m_sandbox.path());
    }
};

JOBDECK_TEST(EditorTest)
#include "EditorTest.moc"
