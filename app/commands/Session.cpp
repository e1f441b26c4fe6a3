#include "Session.h"

#include "app/wiring/OpenCluster.h"

#include <QEventLoop>

#include <cstdio>

namespace jobdeck {

void stopWith(const QString &message, Complaint::Tone tone, int exitCode)
{
    throw Complaint{message, tone, exitCode};
}

void stopPlainly(const QString &message)
{
    stopWith(message, Complaint::Tone::Plain);
}

void stopOnStdout(const QString &message)
{
    printLine(message);
    stopPlainly({});
}

void printLine(const QString &line)
{
    const QByteArray bytes = line.toUtf8() + '\n';
    std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
}

void printError(const QString &line)
{
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", line.toUtf8().constData());
}

void Session::complain(const QString &message) const
{
    printError(Complaint{message}.text(m_program));
}

Cluster &Session::cluster()
{
    if (!m_cluster)
        m_cluster = openCluster(m_target, Hosting::Windowless);
    return *m_cluster;
}

SnapshotPtr Session::read(const Interest &interest, const std::function<bool(const Snapshot &)> &isWanted)
{
    // A connection of its own, so that no update under an earlier interest is taken for the answer.
    const std::unique_ptr<Cluster> source = openCluster(m_target, Hosting::Windowless);
    QEventLoop loop;
    SnapshotPtr found;
    QObject::connect(source.get(), &Cluster::updated, &loop, [&](const SnapshotPtr &snapshot) {
        if (!found && (!isWanted || isWanted(*snapshot))) {
            found = snapshot;
            loop.quit();
        }
    });
    QObject::connect(source.get(), &Cluster::problemChanged, &loop, [&](const std::optional<Error> &problem) {
        if (problem)
            loop.quit();
    });
    source->watch(interest);
    loop.exec();
    if (!found)
        stopWith(source->problem().value_or(Error()).text());
    return found;
}

Result<Reply> Session::exchange(Request request)
{
    QEventLoop loop;
    Result<Reply> answer;
    cluster().dispatch(std::move(request), [&](Result<Reply> reply) {
        answer = std::move(reply);
        loop.quit();
    });
    loop.exec();
    if (!answer && (answer.error().kind == Error::Kind::Unreachable || answer.error().kind == Error::Kind::Failed))
        stopWith(answer.error().text());
    return answer;
}

} // namespace jobdeck
