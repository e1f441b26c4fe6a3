#include "controller/SlurmConf.h"
#include "controller/Site.h"
#include "controller/ThisComputer.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <sched.h>

using namespace jobdeck;

class SlurmConfTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;

    static QString outline(const ClusterConfig &config)
    {
        QStringList parts{config.name};
        for (const Node &node : config.nodes) {
            parts << QString("%1 %2-%3 %4 %5 %6")
                         .arg(node.name)
                         .arg(node.cpus)
                         .arg(node.reservedCpus)
                         .arg(node.memory.count)
                         .arg(node.status.code(), formatGres(node.gres))
                         .trimmed();
        }
        for (const Partition &partition : config.partitions)
            parts << partition.name + u' ' + partition.nodeList + u' ' + formatTimeLimit(partition.maxTime);
        return parts.join("; ");
    }

    QString outlineOf(const QByteArray &text)
    {
        const auto config = readSlurmConf(m_sandbox.write("slurm.conf", text));
        return config ? outline(*config) : QString(config.error().message).remove(m_sandbox.path() + u'/');
    }

private slots:
    void readsWhatSitesWrite_data()
    {
        const QByteArray text = "clustername=Lab # remark\nResumeProgram=/never/run\nSlurmctldHost=never.invalid\n"
                                "PartitionName=DEFAULT MaxTime=1-0 Alternate=x\nPartitionName=p Nodes=big,c1\n"
                                "NodeName=DEFAULT Sockets=2 CoresPerSocket=2 \\\n   ThreadsPerCore=2 RealMemory=100\n"
                                "NODENAME=c[1-2] NodeAddr=never.invalid CoreSpecCount=1\nInclude more/%c.conf\n"
                                "NodeSet=big Feature=fat\nDownNodes=c2 State=DRAIN Reason=\"bad fan\"\n";
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << text;
        QTest::newRow("windows") << "\xef\xbb\xbf" + QByteArray(text).replace("\n", "\r\n");
        QTest::newRow("spaced") << QByteArray(text).replace("=", " = ").replace(" Nodes", "\tNodes");
    }

    void readsWhatSitesWrite()
    {
        QFETCH(QByteArray, text);
        m_sandbox.write("more/Lab.conf", "NodeName=g1 CPUs=4 Features=fat Gres=gpu:3,ssd:1 State=CLOUD\n");
        m_sandbox.write("gres.conf",
                        "NodeName=g1 Name=gpu Type=a File=/dev/x[0-1]\nNodeName=g1 Name=gpu Type=b File=/dev/x2\n");
        QCOMPARE(outlineOf(text),
                 "lab; c1 8-2 100 idle; c2 8-2 100 drain; g1 4-0 100 idle~ ssd:1,gpu:a:2,gpu:b:1; p c1,g1 1-00:00:00");
        QFile::remove(m_sandbox.path("gres.conf"));
    }

    void namesTheLineAndTheCause()
    {
        QCOMPARE(outlineOf("NodeName=a\nPartitionName=p Nodes=b"),
                 "slurm.conf, line 2: there is no node or node set b.");
        QCOMPARE(outlineOf("NodeName=a RealMemory=lots"),
                 "slurm.conf, line 1: \"lots\" is not a valid value for RealMemory.");
        QCOMPARE(outlineOf("\nInclude slurm.conf"), "slurm.conf, line 2: slurm.conf includes itself.");
        QVERIFY(outlineOf("NodeName=n[1-999999999]").contains("more than 1000000 nodes"));
        QVERIFY(outlineOf("NodeName=a Sockets=2000000000 ThreadsPerCore=0").contains("from 1 to 65535"));
        QVERIFY(outlineOf("NodeName=\"a CPUs=4\"").contains("line 1: \"CPUs=4\" is not a name"));
        QVERIFY(outlineOf("NodeName=a\nplain words").contains("line 2: expected Key=Value"));
    }

    void everyPresetLoads()
    {
        QCOMPARE(presetNames(), (QStringList{"baltasar", "cloud", "demo", "huge", "mahuika", "pearl"}));
        for (const QString &name : presetNames()) {
            const auto site = loadSite("practice:" + name);
            QCOMPARE(site ? site->config.name : site.error().message, name);
        }
        QCOMPARE(loadSite("practice:huge")->config.nodes.size(), 10'000);
        QVERIFY(loadSite("practice:nowhere").error().message.contains("baltasar, cloud"));
    }

    void describesThisComputer()
    {
        m_sandbox.write("root/proc/driver/nvidia/gpus/0000:01:00.0/information",
                        "Model: \t NVIDIA GeForce RTX 4090\nIRQ: 1\n");
        const ThisComputer computer = ThisComputer::detect(m_sandbox.path("root"));
        const Node node = configFrom(*parseConfText(computer.slurmConf(), {}))->nodes.at(0);
        cpu_set_t allowed;
        QCOMPARE(sched_getaffinity(0, sizeof allowed, &allowed), 0);
        QCOMPARE(node.cpus, CPU_COUNT(&allowed));
        QCOMPARE(formatGres(node.gres), "gpu:geforce_rtx_4090:1");
    }
};

JOBDECK_TEST(SlurmConfTest)
#include "SlurmConfTest.moc"
