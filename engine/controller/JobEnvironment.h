#pragma once

#include "core/Job.h"

#include <map>

namespace jobdeck {

// Variables as bytes, since values need not be text.
class Environment {
public:
    Environment() = default;
    explicit Environment(const QByteArrayList &entries);

    void set(const QByteArray &name, const QString &value) { m_values[name] = value.toUtf8(); }
    void set(const QByteArray &name, qint64 value) { m_values[name] = QByteArray::number(value); }
    void unset(const QByteArray &name) { m_values.erase(name); }
    QByteArray value(const QByteArray &name) const;
    QByteArrayList entries() const;

    void putFirstOnPath(const QString &folder);
    // Puts our Slurm-named commands first on PATH, points them at `target`, and offers a preset's modules to bash.
    void pinCluster(const QString &target);

private:
    std::map<QByteArray, QByteArray> m_values;
};

// 8,8,4 as Slurm writes it: 8(x2),4.
QString formatPerNode(const QList<int> &counts);

// What sbatch and salloc tell of an allocation. `components` has more than one job for a heterogeneous one.
void addAllocationVariables(Environment &environment, const QList<Job> &components, const QString &cluster);
// What every process on a node gets: the batch script, or a task.
void addNodeVariables(Environment &environment, const Job &job, const NodeShare &share, bool isVirtual);
void addBatchVariables(Environment &environment, const Job &job, bool isVirtual);

} // namespace jobdeck
