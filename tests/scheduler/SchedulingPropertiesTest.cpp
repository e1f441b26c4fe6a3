#include "Scenario.h"
#include "tests/support/Property.h"
#include "tests/support/Test.h"

#include <QRandomGenerator>

using namespace jobdeck;
using namespace std::chrono_literals;

namespace {

const QString propertyCluster = "DefMemPerCPU=500\nLicenses=lic:3\nMinJobAge=1000000\nAccountingStorageEnforce=all\n"
                                "SchedulerParameters=bf_window=1000000\n"
                                "NodeName=c[1-4] Sockets=2 CoresPerSocket=2 ThreadsPerCore=2 RealMemory=8000\n"
                                "NodeName=g[1-2] CPUs=8 CoreSpecCount=1 RealMemory=8000 Gres=gpu:a:2,gpu:b:1 Weight=2\n"
                                "PartitionName=all Nodes=ALL Default=YES\n";

QString randomSize(QRandomGenerator &random)
{
    const QStringList shapes{"-n1",
                             "-n5",
                             "-n14",
                             "-N2",
                             "-N2-4 --ntasks-per-node=3",
                             "-n3 -c2",
                             "-N1 --exclusive",
                             "-N3 --exclusive",
                             "-G4",
                             "--gres=gpu:b:1",
                             "-n2 --gpus-per-task=1",
                             "-n4 --hint=nomultithread"};
    const QStringList memories{"", "--mem=3000", "--mem=0", "--mem-per-cpu=900"};
    return shapes[random.bounded(shapes.size())] + u' ' + memories[random.bounded(memories.size())];
}

bool isOverAllocated(const State &state)
{
    std::vector<Room> free;
    std::set<std::tuple<QString, QString, quint32>> taken;
    qint64 licences = 0;
    free.reserve(state.machines.size());
    for (const Machine &machine : state.machines)
        free.push_back(Room::wholeOf(machine.node));
    for (const auto &[number, entry] : state.jobs) {
        if (!holdsNodes(entry.job.state))
            continue;
        licences += entry.job.allocated.amountOf(u"license/lic");
        for (const NodeShare &share : entry.job.shares) {
            const int node = state.machineByName[share.node];
            const Room room = state.machines[node].roomOf(share);
            if (!free[node].holds(room) || (entry.job.state == JobState::Running && room.cpus != share.cpus))
                return true;
            free[node].add(room, -1);
            const auto isTwice = [&](const QString &kind, const IndexSet &ids) {
                return !std::ranges::all_of(ids.values(),
                                            [&](quint32 id) { return taken.emplace(share.node, kind, id).second; });
            };
            if (isTwice("cpu", share.cpuIds) ||
                std::ranges::any_of(share.gres, [&](const GresShare &g) { return isTwice("gpu", g.indices); }))
                return true;
        }
    }
    return licences > 3;
}

bool breaksUserLimits(const State &state)
{
    qint64 cpus = 0;
    int jobs = 0;
    for (const auto &[number, entry] : state.jobs) {
        if (holdsNodes(entry.job.state) && entry.job.user.name == "bo") {
            cpus += entry.job.allocated.cpus;
            ++jobs;
        }
    }
    return cpus > 34 || jobs > 3;
}

// Random submissions and meddling, with the invariants checked after each. Gives what each job was to wait for.
std::map<QString, QString> churn(test::Scenario &s, QRandomGenerator &random)
{
    using enum ControlJobs::Action;
    std::map<QString, QString> waitsFor;
    QStringList ids;
    for (int turn = 0; turn < 30; ++turn) {
        const QString before = ids.isEmpty() || random.bounded(4) > 0 ? QString() : ids[random.bounded(ids.size())];
        const QStringList extras{"", "", "-L lic:2", "-a 1-3%2", "-p urgent", "-b now+100", "-n1 : -n2"};
        const QString &extra = extras[random.bounded(extras.size())];
        const QString options =
            QString("-t %1 ").arg(1 + random.bounded(30)) + (before.isEmpty() ? "" : "-d afterany:" + before + u' ');
        const QString id = s.submit(options + (extra.contains(" : ") ? "" : randomSize(random)) + u' ' + extra,
                                    Seconds(1 + random.bounded(1500)), random.bounded(2) == 0 ? "ann" : "bo");
        if (id.toInt() > 0) {
            ids << id;
            waitsFor[id] = before;
        }
        if (!ids.isEmpty() && random.bounded(5) == 0) {
            const QString &victim = ids[random.bounded(ids.size())];
            const std::array pairs{std::pair(Hold, Release), std::pair(Suspend, Resume), std::pair(Cancel, Cancel)};
            const auto [first, second] = pairs[random.bounded(3)];
            s.control(first, victim);
            s.control(second, victim);
        }
        s.pass(Seconds(random.bounded(120)));
        RC_ASSERT(!isOverAllocated(s.state()));
        RC_ASSERT(!breaksUserLimits(s.state()));
    }
    return waitsFor;
}

test::Scenario busyCluster(const QString &preemptMode)
{
    test::Scenario s(propertyCluster +
                     "PartitionName=urgent Nodes=ALL PriorityTier=2\n"
                     "PreemptType=preempt/partition_prio\nPreemptMode=" +
                     preemptMode);
    s.addUser("bo", "lab");
    s.administer(Administer::Verb::Update, Administer::Subject::User, "bo", "GrpTRES=cpu=34 MaxJobs=3");
    return s;
}

} // namespace

class SchedulingPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void keepsToResourcesLimitsAndDependenciesAndEndsEveryJob()
    {
        QVERIFY(test::holds(
            [](quint32 seed) {
                QRandomGenerator random(seed);
                test::Scenario s = busyCluster(QStringList{"OFF", "CANCEL", "REQUEUE", "SUSPEND"}[random.bounded(4)]);
                const auto waitsFor = churn(s, random);
                for (int minute = 0; minute < 3000 && !s.queue().isEmpty(); ++minute) {
                    s.pass(1min);
                    RC_ASSERT(!isOverAllocated(s.state()));
                    RC_ASSERT(!breaksUserLimits(s.state()));
                }
                RC_ASSERT(s.queue().toStdString() == std::string());
                RC_ASSERT(s.state().unfinishedJobs == 0);
                for (const auto &[id, before] : waitsFor) {
                    if (!before.isEmpty() && s.job(id).start && s.job(before).restarts == 0)
                        RC_ASSERT(bool(s.job(id).start >= s.job(before).end));
                }
            },
            60));
    }

    // With every job running to its limit, the first in the queue starts no later than it was told.
    void backfillDelaysNoReservation()
    {
        QVERIFY(test::holds(
            [](quint32 seed) {
                QRandomGenerator random(seed);
                test::Scenario s(propertyCluster);
                std::map<QString, Time> promised;
                for (int turn = 0; turn < 40; ++turn) {
                    s.submit(QString("-t %1 ").arg(1 + random.bounded(60)) + randomSize(random));
                    if (const auto &queue = s.state().partitions.at("all").queue; !queue.empty()) {
                        const Job &first = s.state().find(queue.begin()->job.number)->job;
                        promised.emplace(first.id(), first.start.value());
                    }
                    s.pass(Seconds(random.bounded(200)));
                }
                s.pass(48h);
                RC_ASSERT(!promised.empty());
                for (const auto &[id, start] : promised)
                    RC_ASSERT(bool(s.job(id).start.value() <= start));
            },
            30));
    }

    void sameCallsGiveTheSameSchedule()
    {
        QVERIFY(test::holds(
            [](quint32 seed) {
                std::array clusters{busyCluster("REQUEUE"), busyCluster("REQUEUE")};
                for (test::Scenario &s : clusters) {
                    QRandomGenerator random(seed);
                    churn(s, random);
                }
                for (const auto &[number, entry] : clusters[0].state().jobs)
                    RC_ASSERT(bool(entry.job == clusters[1].state().find(number)->job));
            },
            10));
    }
};

JOBDECK_TEST(SchedulingPropertiesTest)
#include "SchedulingPropertiesTest.moc"
