#include "CommandRunner.h"

#include "core/Tr.h"

#include <QRegularExpression>

namespace jobdeck::slurm {

QByteArrayList queryEnvironment(QByteArrayList environment)
{
    static constexpr const char *meddling[] = {
        "SQUEUE_",           "SINFO_",      "SACCT_",      "SPRIO_",          "SCONTROL_",
        "SCANCEL_",          "SLURM_JSON=", "SLURM_YAML=", "SLURM_CLUSTERS=", "SLURM_BITSTR_LEN=",
        "SLURM_TIME_FORMAT="};
    environment.removeIf([](const QByteArray &variable) {
        return std::ranges::any_of(meddling, [&](const char *start) { return variable.startsWith(start); });
    });
    return environment << "SLURM_TIME_FORMAT=%s" << "SLURM_BITSTR_LEN=0";
}

QString jobsOption(const QList<JobNumber> &jobs)
{
    QStringList numbers;
    for (const JobNumber job : jobs)
        numbers << toString(job);
    return "--jobs=" + numbers.join(u',');
}

QStringList complaintsIn(const QString &err)
{
    static const QRegularExpression prefix(R"(^(\S*\b(sbatch|squeue|scontrol|scancel|sacct): )?(error: |fatal: )?)"
                                           R"((Batch job submission failed: |slurm_load_\w+ ?(error)?: ?)?)");
    QStringList lines;
    for (QString line : err.split(u'\n')) {
        line = line.remove(prefix).trimmed();
        if (!line.isEmpty() && !line.startsWith("Try \"s"))
            lines << line;
    }
    return lines;
}

Error errorOf(const CommandOutput &output)
{
    if (output.interruption)
        return *output.interruption;
    // scontrol prints some of its failures on stdout.
    QStringList lines = complaintsIn(output.err.isEmpty() ? QString::fromUtf8(output.out.right(1000)) : output.err);
    if (lines.isEmpty())
        return failure(Tr::tr("A Slurm command ended with status %1 and gave no reason.").arg(output.exitCode));
    static const QRegularExpression silence(".*(Unable to contact slurm controller|Socket timed out|Zero Bytes were|"
                                            "Connection refused|Communication connection failure).*");
    if (const qsizetype cause = lines.lastIndexOf(silence); cause >= 0)
        return {.kind = Error::Kind::Unreachable, .message = Tr::tr("Slurm is not answering: %1").arg(lines[cause])};
    const QString last = lines.takeLast();
    return refusal(last, lines);
}

} // namespace jobdeck::slurm
