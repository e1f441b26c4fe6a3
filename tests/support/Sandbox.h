#pragma once

#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace jobdeck::test {

struct Ran {
    int exitCode = -1;
    QString out;
    QString err;
};

// Points this process's home and XDG folders at a temporary one, and stops the clusters started in it.
class Sandbox {
public:
    Sandbox();
    ~Sandbox();
    Q_DISABLE_COPY_MOVE(Sandbox)

    QString path(const QString &relative = {}) const;
    QString write(const QString &relative, const QByteArray &bytes) const;
    QByteArray read(const QString &relative) const;

    // Makes `target` the JOBDECK_CLUSTER of this process and its children.
    void useCluster(const QString &target);

    // Both run in path(), and keep this thread's event loop turning.
    Ran run(const QString &program, const QStringList &arguments, const QByteArray &input = {}) const;
    Ran jobdeck(const QStringList &arguments, const QByteArray &input = {}) const;

private:
    QTemporaryDir m_folder;
    QProcessEnvironment m_before;
    QStringList m_clusters;
};

} // namespace jobdeck::test
