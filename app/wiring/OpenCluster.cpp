#include "OpenCluster.h"

#include "HostStarters.h"
#include "controller/Host.h"
#include "core/Tr.h"
#include "remote/slurm/SlurmCluster.h"

#include <QEventLoop>

#include <fcntl.h>
#include <unistd.h>

namespace jobdeck {

std::unique_ptr<Cluster> openCluster(const Target &target, Hosting hosting)
{
    if (!target.isEmbedded())
        return std::make_unique<SlurmCluster>();
    const QString name = target.toString();
    if (hosting == Hosting::Never)
        return std::make_unique<SocketCluster>(name, nullptr);
    return std::make_unique<SocketCluster>(name, hosting == Hosting::Here ? threadHostStarter(name)
                                                                          : windowlessHostStarter(name));
}

Result<> serveCluster(const Target &target, bool untilIdle)
{
    if (!target.isEmbedded())
        return failure(Tr::tr("Only an embedded cluster can be served, and %1 is not one.").arg(target.toString()));
    // srun may have started this host, with its own signals blocked.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    auto host = Host::start(target.toString());
    if (!host)
        return host.error();
    if (!*host)
        return untilIdle ? Result<>() : failure(Tr::tr("%1 already has a host.").arg(target.toString()));
    if (untilIdle) {
        (*host)->finishWhenIdleFor(std::chrono::minutes(5));
        // Whoever started this host is waiting for the end of its stderr.
        dup2(FileDescriptor(::open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), STDERR_FILENO);
    }
    QEventLoop loop;
    Result<> result;
    QObject::connect(host->get(), &Host::finished, &loop, [&](const std::optional<Error> &problem) {
        result = problem ? Result<>(*problem) : Result<>();
        loop.quit();
    });
    loop.exec();
    return result;
}

} // namespace jobdeck
