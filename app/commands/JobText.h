#pragma once

#include "Cell.h"
#include "core/Snapshot.h"

// Pieces of jobs, nodes and partitions that several commands print or select alike.
namespace jobdeck {

QList<JobRef> parseJobRefs(const QString &list, const QString &complaintPrefix, bool isFatal = false);
QList<JobNumber> numbersIn(const QList<JobRef> &refs);

// The records that `refs` name (all if there are none). Waiting tasks of an array are narrowed to those named and,
// if `expandsArrays`, listed one by one.
Rows<Job> selectJobs(const Rows<Job> &jobs, const QList<JobRef> &refs, bool expandsArrays);

QString arrayTaskText(const Job &job);
QString stepId(const Job &job, const Step &step);
QString gresRequestText(const GresList &list);
QString tresPerTaskText(const JobSize &size);
QString hetJobIdSet(const Job &job, const Rows<Job> &jobs);
QString oversubscribeText(const JobSize &size);
QString absoluteStreamPattern(const Job &job, const QString &pattern);
QString outputPattern(const Job &job);
QString gresSharesText(const QList<GresShare> &shares);
QString gresUsedText(const Node &node);
// As a site shows it that tracks neither licences nor the models of its devices.
QString trackedTresText(const Tres &tres);
QString paddedLimit(TimeLimit limit);
int shownTaskCount(const Job &job);
int minCpusPerNode(const JobSize &size);
QString cpusPerGpuText(const JobSize &size);
QString memoryPerGpuText(const JobSize &size);
QString preemptModeText(const Partition &partition, const ClusterInfo &cluster);
// The worst of the steps that srun started.
ExitStatus derivedExit(const Job &job);
// The steps' CPU times added up, and the largest of their peaks.
Usage totalUsage(const Job &job);

} // namespace jobdeck
