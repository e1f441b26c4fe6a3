#pragma once

#include "ProcessWatch.h"
#include "core/Result.h"

namespace jobdeck {

// Where an embedded cluster keeps its database, lock and socket: private to the user, and apart for each machine,
// since homes are often shared between login nodes.
class ClusterFolder {
public:
    explicit ClusterFolder(const QString &target);

    const QString &path() const { return m_path; }
    Result<> create();
    // A socket's address has room for about 100 bytes, so this goes through a descriptor of the folder.
    // Empty if the folder does not exist.
    QString socketAddress();

private:
    QString m_path;
    FileDescriptor m_handle;
};

} // namespace jobdeck
