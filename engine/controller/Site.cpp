#include "Site.h"

#include "SlurmConf.h"
#include "ThisComputer.h"
#include "core/Folders.h"
#include "core/HostList.h"
#include "core/Tr.h"

#include <QDir>
#include <QSettings>

namespace jobdeck {
namespace {

Result<ClusterConfig> configOf(Site &site)
{
    if (site.target == "local") {
        const ThisComputer computer = ThisComputer::detect();
        site.description = Tr::tr("This computer");
        const auto lines = parseConfText(computer.slurmConf(), site.target);
        return lines ? configFrom(*lines) : lines.error();
    }
    site.description = Tr::tr("Practice cluster");
    const QString name = site.target.section(u':', 1);
    if (name.contains(u'/'))
        return readSlurmConf(name);
    const QString folder = presetFolder(site.target);
    if (folder.isEmpty()) {
        return failure(Tr::tr("There is no practice cluster \"%1\". The presets are %2; for a slurm.conf, give its "
                              "path, as in practice:./slurm.conf.")
                           .arg(name, presetNames().join(", ")));
    }
    const auto load = LoadProfile::read(folder + "/load.conf");
    if (!load)
        return load.error();
    site.load = *load;
    return readSlurmConf(folder + "/slurm.conf");
}

} // namespace

QList<int> realCpusIn(const Settings &configuration)
{
    QList<int> cpus;
    for (const QString &number : valueOf(configuration, u"JobdeckCpus").split(u',', Qt::SkipEmptyParts))
        cpus << number.toInt();
    return cpus;
}

Mebibytes practiceMemoryCap()
{
    return {physicalMemory().count / 2};
}

Mebibytes memoryLimitOf(Mebibytes allocated, const Settings &configuration)
{
    const bool isEnforced =
        valueOf(configuration, u"TaskPlugin").contains("cgroup", Qt::CaseInsensitive) ||
        valueOf(configuration, u"JobAcctGatherParams").contains("OverMemoryKill", Qt::CaseInsensitive);
    const Mebibytes cap = realCpusIn(configuration).isEmpty() ? practiceMemoryCap() : physicalMemory();
    return isEnforced && allocated.count > 0 ? std::min(cap, allocated) : cap;
}

QStringList presetNames()
{
    return QDir(resourcePath("presets")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

QString presetFolder(const QString &target)
{
    const QString name = target.section(u':', 1);
    return target.startsWith("practice:") && presetNames().contains(name) ? resourcePath("presets/" + name) : QString();
}

Result<Site> loadSite(const QString &target)
{
    Site site{.target = target};
    auto config = configOf(site);
    if (!config)
        return config.error();
    site.config = std::move(*config);
    const QSettings preferences(configFolder() + "/jobdeck.conf", QSettings::IniFormat);
    site.mailProgram = preferences.value("mail/program").toString();
    Policy &policy = site.config.policy;
    if (site.isVirtual()) {
        site.config.settings.removeIf([](const Setting &setting) { return setting.is(u"JobdeckCpus"); });
        policy.realTaskCap = std::max(preferences.value("practice/maxTasks", 64).toInt(), 1);
    }
    for (const QString &node : expandHostList(site.load.spareNodes).value_or(QStringList()))
        policy.spareNodes << node;
    return site;
}

} // namespace jobdeck
