#include "ScriptFile.h"

#include "core/Tr.h"
#include "script/Scanner.h"

#include <QFileInfo>
#include <QSaveFile>

namespace jobdeck {

Result<QByteArray> readScriptFile(const QString &path)
{
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return failure(Tr::tr("It is not a regular file."));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString());
    const QByteArray script = file.read(maxScriptBytes + 1);
    if (file.error() != QFile::NoError)
        return failure(file.errorString());
    if (script.size() > maxScriptBytes)
        return failure(
            Tr::tr("It is larger than %1 MiB, the most that Slurm takes as a script.").arg(maxScriptBytes >> 20));
    return script;
}

Result<> writeScriptFile(const QString &path, const QByteArray &script)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(script) != script.size() || !file.commit())
        return failure(file.errorString());
    return Done();
}

QByteArray starterScript()
{
    return R"(#!/bin/bash
#SBATCH --job-name=hello
#SBATCH --time=00:05:00
#SBATCH --ntasks=1
#SBATCH --mem=200M

echo "Job $SLURM_JOB_ID is running on $SLURM_JOB_NODELIST"
for step in 1 2 3 4 5; do
    echo "Step $step of 5"
    sleep 1
done
echo "Done"
)";
}

} // namespace jobdeck
