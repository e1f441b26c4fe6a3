#pragma once

#include "core/Cluster.h"

#include <QSplitter>

class QTabWidget;

namespace jobdeck {

class ElidedLabel;
class FactsView;
class LogView;
class ScriptEditor;

// One job: its fields beside its output, its errors and its script.
class JobDetails : public QSplitter {
    Q_OBJECT

public:
    explicit JobDetails(Cluster &cluster);

    void setJob(const Row<Job> &job);
    const Row<Job> &job() const { return m_job; }
    void showOutput();

private:
    void showFacts();
    void followLogs();
    void readScript();
    void showCaption();

    Cluster &m_cluster;
    Row<Job> m_job;
    std::optional<JobKey> m_scriptKey; // of the job whose script was last asked for
    FactsView *m_facts;
    QTabWidget *m_tabs;
    LogView *m_output;
    LogView *m_errors;
    ScriptEditor *m_script;
    ElidedLabel *m_caption;
};

} // namespace jobdeck
