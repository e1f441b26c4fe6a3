#include "JobsPane.h"

#include "JobActions.h"
#include "core/HostList.h"
#include "models/JobHistory.h"
#include "ui/common/Banner.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace jobdeck {

namespace {

QString countJobs(const std::vector<const Job *> &jobs)
{
    qint64 running = 0;
    qint64 waiting = 0;
    qint64 finished = 0;
    for (const Job *job : jobs)
        (isWaiting(job->state) ? waiting : isFinished(job->state) ? finished : running) += job->jobCount();
    return JobsPane::tr("%L1 running, %L2 waiting, %L3 finished").arg(running).arg(waiting).arg(finished);
}

} // namespace

JobsPane::JobsPane(Cluster &cluster, ActionRegistry &actions, JobScope scope)
    : TablePane(cluster, new TableModel<Job>, "jobs", tr("Filter jobs")),
      m_scope(scope),
      m_scopeButtons(new QButtonGroup(this)),
      m_range(new QComboBox),
      m_banner(new Banner("jobsBanner")),
      m_history(new JobHistory(cluster, this))
{
    addJobActions(actions, cluster, *this, *m_banner);
    addScopeButtons();
    for (const char *id : {"job.hold", "job.release", "job.cancel"})
        bar()->addWidget(actions.button(id));
    bar()->addSpacing(6);
    bar()->addWidget(actions.primaryButton("file.new"));
    body()->insertWidget(2, m_banner);

    model()->setTally(countJobs);
    view()->setAccessibleName(tr("Jobs"));
    view()->sortByColumn(0, Qt::DescendingOrder);
    view()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(view(), &QWidget::customContextMenuRequested, this, [this, &actions](const QPoint &position) {
        QMenu menu(this);
        actions.fill(&menu, "job");
        menu.removeAction(actions.action("job.submit"));
        menu.exec(view()->viewport()->mapToGlobal(position));
    });

    connect(m_history, &JobHistory::changed, this, &JobsPane::catchUp);
    applyScope();
}

void JobsPane::addScopeButtons()
{
    int place = 0;
    for (const QString &text : {tr("Mine"), tr("All"), tr("History")}) {
        auto *button = new QToolButton;
        button->setText(text);
        button->setCheckable(true);
        button->setMinimumWidth(56);
        m_scopeButtons->addButton(button, place);
        bar()->insertWidget(place++, button);
    }
    connect(m_scopeButtons, &QButtonGroup::idClicked, this, [this](int id) { setScope(JobScope(id)); });
    m_range->setAccessibleName(tr("How far back"));
    m_range->addItem(tr("Last day"), 1);
    m_range->addItem(tr("Last week"), 7);
    m_range->addItem(tr("Last month"), 31);
    m_range->addItem(tr("Last year"), 366);
    m_range->setCurrentIndex(1);
    connect(m_range, &QComboBox::currentIndexChanged, this, &JobsPane::applyScope);
    bar()->insertWidget(place++, m_range);
    bar()->insertSpacing(place, 6);
}

void JobsPane::setScope(JobScope scope)
{
    if (std::exchange(m_scope, scope) == scope)
        return;
    applyScope();
    view()->scrollToTop();
    emit scopeChanged();
}

void JobsPane::applyScope()
{
    const bool isHistory = m_scope == JobScope::History;
    m_scopeButtons->button(int(m_scope))->setChecked(true);
    m_range->setVisible(isHistory);
    m_history->watch(isHistory ? std::optional(std::chrono::days(m_range->currentData().toInt())) : std::nullopt);
    if (isHistory)
        view()->useColumns("history", {"id", "name", "state", "partition", "time", "cpus", "exit", "ended"});
    else
        view()->useColumns("jobs", {"id", "name", "state", "user", "partition", "time", "limit", "cpus", "where"});
    m_user = cluster().snapshot()->info.user;
    if (m_scope == JobScope::Mine)
        model()->setScope([user = m_user](const Job &job) { return job.user.name == user; });
    else
        model()->setScope({});
    if (!isHistory)
        model()->setTable(cluster().snapshot()->jobs);
    catchUp();
}

void JobsPane::reveal(const Submitted &submitted)
{
    m_banner->hide();
    if (!submitted.notices.isEmpty())
        m_banner->say(Tone::Active, tr("Job %1 was accepted, with a notice").arg(toString(submitted.job)),
                      submitted.notices.join(u'\n'));
    if (m_scope == JobScope::History)
        setScope(JobScope::Mine);
    filter()->clear();
    view()->clearSelection();
    m_awaited = submitted.job;
    catchUp();
}

void JobsPane::refresh()
{
    m_history->refresh();
}

Rows<Job> JobsPane::selectedJobs() const
{
    Rows<Job> jobs;
    for (const int row : view()->selectedRows())
        jobs.push_back(model()->recordAt(row));
    return jobs;
}

QStringList JobsPane::selectedNodes() const
{
    QStringList names;
    for (const Row<Job> &job : selectedJobs()) {
        if (holdsNodes(job->state))
            names << expandHostList(job->nodeList).value_or(QStringList());
    }
    return names;
}

void JobsPane::takeSnapshot()
{
    const Snapshot &snapshot = *cluster().snapshot();
    if (snapshot.info.user != m_user)
        return applyScope();
    view()->setTicking(!cluster().problem());
    const auto noHistory = snapshot.info.whyNot(Capability::History);
    m_scopeButtons->button(int(JobScope::History))->setEnabled(!noHistory);
    m_scopeButtons->button(int(JobScope::History))
        ->setToolTip(plainTip(noHistory.value_or(tr("Your finished jobs and their logs"))));
    // While another pane was in front only the user's jobs were read. The rest stay up until they are read again.
    if (m_scope == JobScope::History)
        model()->setTable(m_history->jobs());
    else if (m_scope == JobScope::Mine || snapshot.jobs.status().coverage != Coverage::Mine)
        model()->setTable(snapshot.jobs);
}

void JobsPane::describeRows()
{
    selectAwaitedJob();
    showSelectedJob();
    explainEmptiness();
    setSummary(describeQueue());
}

void JobsPane::selectAwaitedJob()
{
    if (const Row<Job> chosen = model()->recordAt(view()->leadingRow());
        chosen && chosen->key().shownNumber != m_awaited)
        m_awaited.reset(); // the user has moved on
    if (!m_awaited)
        return;
    const Rows<Job> &jobs = cluster().snapshot()->jobs.rows();
    const auto first = std::partition_point(jobs.begin(), jobs.end(),
                                            [&](const Row<Job> &job) { return job->key().shownNumber < *m_awaited; });
    const int row =
        first != jobs.end() && (*first)->key().shownNumber == *m_awaited ? model()->rowOf((*first)->key()) : -1;
    if (row < 0)
        return;
    // An array's first task, which has the output, gets its own row only when it starts.
    if (!(*first)->array || (*first)->array->task)
        m_awaited.reset();
    if (view()->selectedRows() != std::vector{row}) {
        view()->selectOnly(row);
        showJobOutput();
    }
}

void JobsPane::showSelectedJob()
{
    const Table<Job> &live = cluster().snapshot()->jobs;
    const Row<Job> job = model()->recordAt(view()->leadingRow());

    // A log that is being read stays up when the queue forgets its job.
    if (const Row<Job> shown = shownJob(); !job && shown && m_scope != JobScope::History) {
        if (isFinished(shown->state) && !live.find(shown->key()) && m_detailsScope == m_scope)
            return;
    }
    m_detailsScope = m_scope;
    showJob(job);
}

void JobsPane::explainEmptiness()
{
    const Coverage coverage = cluster().snapshot()->jobs.status().coverage;
    const QString hint = tr("New Job opens a script that is ready to submit.");
    if (m_scope == JobScope::History && m_history->error())
        view()->setEmptyState({tr("The history cannot be read"), m_history->error()->text()});
    else if (m_scope == JobScope::History)
        TablePane::explainEmptiness(m_history->jobs().status().coverage, {tr("You ran no jobs in this period"), hint});
    else if (m_scope == JobScope::Mine)
        TablePane::explainEmptiness(
            coverage == Coverage::None ? coverage : Coverage::Mine,
            {tr("You have no jobs in the queue"), hint + u'\n' + tr("Earlier jobs are under History.")});
    else
        TablePane::explainEmptiness(coverage == Coverage::Mine ? Coverage::None : coverage,
                                    {tr("The queue is empty"), hint});
}

QString JobsPane::describeQueue() const
{
    QString text = model()->rowCount() > 0 ? model()->tally() : QString();
    if (m_scope == JobScope::All && cluster().snapshot()->jobs.status().coverage == Coverage::Hidden)
        text = tr("This site hides other people's jobs.") + u' ' + text;
    if (m_scope == JobScope::History && m_history->error())
        text = m_history->error()->message;
    return text;
}

} // namespace jobdeck
