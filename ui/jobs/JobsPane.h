#pragma once

#include "JobScope.h"
#include "models/TableModel.h"
#include "ui/common/TablePane.h"

class QButtonGroup;
class QComboBox;

namespace jobdeck {

class ActionRegistry;
class Banner;

class JobHistory;

class JobsPane : public TablePane {
    Q_OBJECT

public:
    // Adds the job.* actions, and needs file.new.
    JobsPane(Cluster &cluster, ActionRegistry &actions, JobScope scope);

    JobScope scope() const { return m_scope; }
    void setScope(JobScope scope);
    // Selects the job as soon as it has a row, with its output in sight.
    void reveal(const Submitted &submitted);
    void refresh();
    Rows<Job> selectedJobs() const;
    QStringList selectedNodes() const override;

signals:
    void scopeChanged();

protected:
    void takeSnapshot() override;
    void describeRows() override;

private:
    TableModel<Job> *model() const { return static_cast<TableModel<Job> *>(view()->model()); }
    void addScopeButtons();
    void applyScope();
    void selectAwaitedJob();
    void showSelectedJob();
    void explainEmptiness();
    QString describeQueue() const;

    JobScope m_scope;
    QString m_user; // whose jobs the model has been told are mine
    QButtonGroup *m_scopeButtons;
    QComboBox *m_range;
    Banner *m_banner;
    JobHistory *m_history;

    JobScope m_detailsScope = JobScope::Mine; // in which the job in the details was selected
    std::optional<JobNumber> m_awaited;
};

} // namespace jobdeck
