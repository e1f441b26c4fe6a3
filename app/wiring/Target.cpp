#include "Target.h"

#include "core/Folders.h"
#include "core/Tr.h"
#include "remote/SlurmPrograms.h"

#include <QFileInfo>
#include <QSettings>

namespace jobdeck {

Result<Target> Target::parse(const QString &text)
{
    if (text == "slurm")
        return Target{.kind = Kind::Slurm};
    if (text == "local")
        return Target{.kind = Kind::Local};
    if (!text.startsWith("practice:"))
        return failure(Tr::tr("\"%1\" is not a cluster. Use practice:NAME, practice:PATH, local or slurm.").arg(text));
    const QString name = text.section(u':', 1);
    if (!name.contains(u'/'))
        return Target{.name = name};
    const QFileInfo file(name);
    return Target{.name = file.exists() ? file.canonicalFilePath() : file.absoluteFilePath()};
}

QString Target::toString() const
{
    if (kind == Kind::Practice)
        return "practice:" + name;
    return kind == Kind::Local ? "local" : "slurm";
}

Result<Target> chooseTarget(const std::optional<QString> &option)
{
    if (option)
        return Target::parse(*option);
    QString chosen = qEnvironmentVariable("JOBDECK_CLUSTER");
    if (chosen.isEmpty())
        chosen = QSettings(configFolder() + "/jobdeck.conf", QSettings::IniFormat).value("cluster/default").toString();
    if (!chosen.isEmpty())
        return Target::parse(chosen);
    if (isSlurmSetUp())
        return Target{.kind = Target::Kind::Slurm};
    return Target{.name = "demo", .isFallback = true};
}

} // namespace jobdeck
