#pragma once

#include "Session.h"

namespace jobdeck {

// Each returns its exit code, or throws a Complaint.
int runSacct(Session &session, const QStringList &arguments);
int runSacctmgr(Session &session, const QStringList &arguments);
int runSbatch(Session &session, const QStringList &arguments);
int runScancel(Session &session, const QStringList &arguments);
int runScontrol(Session &session, const QStringList &arguments);
int runSeff(Session &session, const QStringList &arguments);
int runSinfo(Session &session, const QStringList &arguments);
int runSprio(Session &session, const QStringList &arguments);
int runSqueue(Session &session, const QStringList &arguments);
int runSreport(Session &session, const QStringList &arguments);
int runSshare(Session &session, const QStringList &arguments);
int runSstat(Session &session, const QStringList &arguments);

} // namespace jobdeck
