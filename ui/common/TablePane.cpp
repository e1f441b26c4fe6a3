#include "TablePane.h"

#include "ui/details/FactsView.h"
#include "ui/details/JobDetails.h"
#include "ui/theme/Icons.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QShortcut>
#include <QSplitter>

namespace jobdeck {

TablePane::TablePane(Cluster &cluster, RecordModel *model, const QString &name, const QString &filterHint)
    : Pane(cluster),
      m_model(model),
      m_view(new RecordView(model)),
      m_filter(new QLineEdit),
      m_splitter(new QSplitter(Qt::Vertical))
{
    setObjectName(name);
    model->setParent(m_view);
    m_filter->setObjectName("filter");
    m_filter->setAccessibleName(tr("Filter"));
    m_filter->setPlaceholderText(filterHint);
    m_filter->setToolTip(
        plainTip(tr("Rows must hold every word.\nA word such as state:idle or user:ann looks in one column.")));
    m_filter->addAction(themedIcon(Icon::Search), QLineEdit::LeadingPosition);
    new QShortcut(QKeySequence::Cancel, m_filter, m_filter, &QLineEdit::clear, Qt::WidgetShortcut);
    bar()->addWidget(m_filter, 1);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_view);
    body()->addWidget(m_splitter, 1);
    setFocusProxy(m_view);

    connect(m_filter, &QLineEdit::textChanged, model, &RecordModel::setFilterText);
    connect(m_filter, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_view, &RecordView::selectionEdited, this, &TablePane::settle);
    connect(m_view, &RecordView::rowsSettled, this, &TablePane::settle);
    connect(&cluster, &Cluster::updated, this, &TablePane::catchUp);
    connect(&cluster, &Cluster::problemChanged, this, &TablePane::catchUp);
}

void TablePane::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void TablePane::catchUp()
{
    if (!isVisible())
        return;
    takeSnapshot();
    settle();
}

void TablePane::settle()
{
    if (!isVisible())
        return;
    describeRows();
    emit changed();
}

void TablePane::showEvent(QShowEvent * /*event*/)
{
    catchUp();
}

void TablePane::showDetails(QWidget *details, double share)
{
    if (details->parent() && !details->isHidden())
        return;
    if (!details->parent()) {
        const int total = m_splitter->height();
        m_splitter->addWidget(details);
        m_splitter->setSizes({int(total * (1 - share)), int(total * share)});
    }
    details->show();
    // Not at once: the button that selected the row may still be down, and scrolling would extend the selection.
    QTimer::singleShot(250, m_view,
                       [this] { m_view->scrollTo(m_view->currentIndex().siblingAtColumn(m_view->columnAt(0))); });
}

void TablePane::showJob(const Row<Job> &job)
{
    if (job && !m_jobDetails)
        m_jobDetails = new JobDetails(cluster());
    if (!m_jobDetails)
        return;
    m_jobDetails->setJob(job);
    if (job)
        showDetails(m_jobDetails, 0.46);
    else
        m_jobDetails->hide();
}

Row<Job> TablePane::shownJob() const
{
    return m_jobDetails ? m_jobDetails->job() : nullptr;
}

void TablePane::showJobOutput()
{
    if (m_jobDetails)
        m_jobDetails->showOutput();
}

void TablePane::showFacts(const QList<Fact> &facts)
{
    if (facts.isEmpty()) {
        if (m_facts)
            m_facts->hide();
        return;
    }
    if (!m_facts)
        m_facts = new FactsView(3);
    m_facts->setFacts(toText(facts.first().value), facts.mid(1));
    showDetails(m_facts, 0.25);
}

void TablePane::explainEmptiness(Coverage coverage, const EmptyState &ifNone)
{
    if (coverage == Coverage::None && cluster().problem())
        m_view->setEmptyState({tr("Nothing to show yet"), tr("This fills in as soon as the cluster answers.")});
    else if (coverage == Coverage::None || m_model->isArranging())
        m_view->setEmptyState({{}, tr("Loading…")});
    else if (m_model->unfilteredCount() > 0)
        m_view->setEmptyState({tr("Nothing matches the filter"), tr("Press Escape in the filter to clear it.")});
    else if (coverage == Coverage::Hidden)
        m_view->setEmptyState(
            {tr("Hidden by the site"), tr("This cluster's PrivateData setting keeps these from you.")});
    else
        m_view->setEmptyState(ifNone);
}

QString TablePane::withShownCount(const QString &all) const
{
    const int shown = m_model->rowCount();
    return shown == m_model->unfilteredCount() ? all : tr("%L1 of %2").arg(shown).arg(all);
}

} // namespace jobdeck
