#include "SlurmPrograms.h"

#include <QFileInfo>

namespace jobdeck {

QString findSlurmProgram(const QString &name)
{
    for (const QString &folder : qEnvironmentVariable("PATH").split(u':', Qt::SkipEmptyParts)) {
        const QFileInfo program(folder + u'/' + name);
        if (program.isFile() && program.isExecutable() && !program.canonicalFilePath().endsWith("/jobdeck"))
            return program.absoluteFilePath();
    }
    return {};
}

bool isSlurmSetUp()
{
    const QString squeue = findSlurmProgram("squeue");
    if (squeue.isEmpty())
        return false;
    if (!qEnvironmentVariableIsEmpty("SLURM_CONF") || !qEnvironmentVariableIsEmpty("SLURM_CONF_SERVER"))
        return true;
    const QString besideProgram = QFileInfo(QFileInfo(squeue).canonicalFilePath()).path() + "/../etc";
    const QStringList folders{"/etc/slurm", "/etc/slurm-llnl", "/run/slurm/conf", besideProgram};
    return std::ranges::any_of(folders,
                               [](const QString &folder) { return QFileInfo::exists(folder + "/slurm.conf"); });
}

} // namespace jobdeck
