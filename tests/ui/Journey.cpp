#include "Journey.h"

#include "app/wiring/OpenCluster.h"
#include "ui/common/RecordView.h"
#include "ui/editor/ScriptEditor.h"
#include "ui/nodemap/NodeMap.h"

#include <QLineEdit>
#include <QTest>

namespace jobdeck::test {

void Journey::start()
{
    m_user.reset();
    m_cluster.reset();
    m_cluster = std::make_unique<ThreadedCluster>(openCluster(*chooseTarget({}), Hosting::Here));
    m_user = std::make_unique<Driver>(*m_cluster);
}

void Journey::aTypedScriptRunsAndIsFollowed()
{
    m_user->submit("#!/bin/sh\n#SBATCH -J typed -t 5 --mem=100\necho \"job $SLURM_JOB_ID\"\n"
                   "until [ -e go ]; do sleep 0.1; done\nprintf '1%%\\r\\033[32m100%%\\033[0m\\n'\n",
                   m_sandbox.path());
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("name"), "typed", patience);
    const QString first = "job " + m_user->selected("id") + u'\n';
    QTRY_COMPARE_WITH_TIMEOUT(m_user->log("output"), first, patience);
    QCOMPARE(m_user->selected("state"), "Running");
    QCOMPARE(m_user->find<NodeMap>()->litNodes(), QSet<QString>{m_user->selected("where")});
    m_sandbox.write("go", {});
    QTRY_COMPARE(m_user->log("output"), first + "100%\n");
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("state"), "Completed", patience);
    m_user->showDetailsTab("Script");
    QTRY_VERIFY(m_user->editor().script().contains("#SBATCH -J typed"));
}

void Journey::theStarterScriptRunsAsItIs()
{
    m_user->click("file.new");
    m_user->type(m_user->find<QLineEdit>("workDir"), m_sandbox.path());
    m_user->click("job.submit");
    QTRY_VERIFY_WITH_TIMEOUT(m_user->log("output").endsWith("Step 5 of 5\nDone\n"), patience);
    QCOMPARE(m_user->selected("name"), "hello");
}

void Journey::aGuidesSampleRunsAndIsThereAfterARestart()
{
    m_sandbox.write("home/program", "#!/bin/sh\necho \"got $1\"\necho careful >&2\n");
    const QString script = "#!/bin/bash\n#SBATCH --job-name=my-job-name\n#SBATCH --output=HOME/my-job-name-%j.out\n"
                           "#SBATCH --error=HOME/my-job-name-%j.err\n#SBATCH --mail-user=mail@example.com\n"
                           "#SBATCH --mail-type=ALL\n#SBATCH --time=72:00:00\n#SBATCH --mem=4G\n\n"
                           "RUNPATH=HOME/\ncd $RUNPATH\n\n./program parameters\n";
    m_user->window().openScript(
        m_sandbox.write("sample.sbatch", QString(script).replace("HOME", m_sandbox.path("home")).toUtf8()));
    QCOMPARE(m_user->find<QLineEdit>("time")->text(), "72:00:00");
    m_user->click("job.submit");
    QTRY_COMPARE_WITH_TIMEOUT(m_user->log("output"), "got parameters\n", patience);
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("state"), "Completed", patience);
    const QString id = m_user->selected("id");

    start();
    QTRY_VERIFY_WITH_TIMEOUT(m_cluster->snapshot()->jobs.status().coverage != Coverage::None, patience);
    m_user->click("History");
    QTRY_VERIFY_WITH_TIMEOUT(m_user->selectRowWith("id", id), patience);
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("state"), "Completed", patience);
    QTRY_COMPARE(m_user->log("output"), "got parameters\n");
    m_user->showDetailsTab("Errors");
    QTRY_COMPARE(m_user->log("errors"), "careful\n");
}

void Journey::aJobIsHeldReleasedAndCancelled()
{
    m_user->submit("#!/bin/sh\n#SBATCH -J later --begin=now+1hour\ntrue\n", m_sandbox.path());
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("name"), "later", patience);
    QCOMPARE(m_user->selected("state"), "Pending");
    m_user->click("job.hold");
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("state"), "Held", patience);
    m_user->click("job.release");
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("state"), "Pending", patience);
    const QString question = m_user->answer("Cancel 1 Job", [&] { m_user->click("job.cancel"); });
    QVERIFY2(question.contains("Cancel 1 job on " + m_cluster->snapshot()->info.name + '?'), qPrintable(question));
    QTRY_COMPARE_WITH_TIMEOUT(m_user->selected("state"), "Cancelled", patience);
}

void Journey::aRefusalIsShownBesideTheScript()
{
    const QByteArray script = "#!/bin/sh\n#SBATCH -p nowhere\ntrue\n";
    m_user->submit(script, m_sandbox.path());
    QTRY_VERIFY_WITH_TIMEOUT(m_user->banner("scriptBanner").contains("Invalid partition name specified"), patience);
    QCOMPARE(m_user->editor().script(), script);
    m_user->submit("#!/bin/sh\n\n#SBATCH --colour=red\n", m_sandbox.path());
    QTRY_VERIFY_WITH_TIMEOUT(m_user->banner("scriptBanner").contains("unrecognized option '--colour=red'"), patience);
    QVERIFY(m_user->banner("scriptBanner").contains("line 3"));
}

void Journey::nodesAndPartitionsAreListed()
{
    m_user->click("view.partitions");
    QTRY_VERIFY_WITH_TIMEOUT(m_user->selectRowWith("name", "gpu"), patience);
    auto *map = m_user->find<NodeMap>();
    QCOMPARE(QString::number(map->litNodes().size()), m_user->selected("nodecount"));
    QTRY_VERIFY_WITH_TIMEOUT(!map->grid().cells().empty(), patience);
    QTest::mouseClick(map, Qt::LeftButton, {}, map->grid().rectOf(map->grid().groups().front(), 1).center());
    QTRY_COMPARE(m_user->selected("name"), map->grid().cells().at(1)->name);
    QCOMPARE(m_user->table().model()->rowCount(), m_cluster->snapshot()->nodes.size());
}

} // namespace jobdeck::test
