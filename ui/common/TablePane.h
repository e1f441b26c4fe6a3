#pragma once

#include "Pane.h"
#include "RecordView.h"

class QLineEdit;
class QSplitter;

namespace jobdeck {

class FactsView;
class JobDetails;

// A pane with a filter, a table and, under it, the details of what is selected. It works only while it is shown.
class TablePane : public Pane {
    Q_OBJECT

public:
    void focusFilter();

protected:
    // Takes the model over.
    TablePane(Cluster &cluster, RecordModel *model, const QString &name, const QString &filterHint);

    // Gives the model the cluster's latest records.
    virtual void takeSnapshot() = 0;
    // Brings the details, the summary and the empty state into line with the rows and the selection.
    virtual void describeRows() = 0;

    RecordView *view() const { return m_view; }
    QLineEdit *filter() const { return m_filter; }
    void catchUp();
    // As the details. With no job, they go.
    void showJob(const Row<Job> &job);
    Row<Job> shownJob() const;
    void showJobOutput();
    // The plain kind of details: the fields of the leading record, whose first is its name.
    void showFactsOfSelection(const auto &model)
    {
        const auto record = model.recordAt(m_view->leadingRow());
        showFacts(record ? factsOf(*record, wallClock()) : QList<Fact>());
    }
    // What an empty table should say, where `ifNone` is for a table that really has no records.
    void explainEmptiness(Coverage coverage, const EmptyState &ifNone);
    // "12 nodes", or "3 of 12 nodes" under a filter.
    QString withShownCount(const QString &all) const;

    void showEvent(QShowEvent *event) override;

private:
    void settle();
    // `share` is how much of the height the details get at first.
    void showDetails(QWidget *details, double share);
    void showFacts(const QList<Fact> &facts);

    RecordModel *m_model;
    RecordView *m_view;
    QLineEdit *m_filter;
    QSplitter *m_splitter;
    FactsView *m_facts = nullptr; // both are made when first needed
    JobDetails *m_jobDetails = nullptr;
};

} // namespace jobdeck
