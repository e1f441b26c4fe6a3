#include "JobDetails.h"

#include "FactsView.h"
#include "LogView.h"
#include "core/OutputPattern.h"
#include "models/JobColumns.h"
#include "ui/common/Pane.h"
#include "ui/editor/ScriptEditor.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace jobdeck {
namespace {

std::optional<EmptyState> whyNoLog(const Job &job, Stream stream, const ClusterInfo &info)
{
    if (job.simulatedRunTime)
        return EmptyState{JobDetails::tr("A simulated job"),
                          JobDetails::tr("Nothing is executed, so there is no output.")};
    if (!job.isBatch)
        return EmptyState{JobDetails::tr("An interactive job"),
                          JobDetails::tr("Its output goes to the terminal that started it.")};
    if (isWaiting(job.state))
        return EmptyState{job.isHeld() ? JobDetails::tr("Held") : JobDetails::tr("Waiting to start"),
                          job.isHeld() ? JobDetails::tr("The job will not start until it is released.")
                                       : JobDetails::tr("The output appears here once the job runs.")};
    if (job.nodeList.isEmpty())
        return EmptyState{JobDetails::tr("The job never started"), {}};
    if (const auto why = info.whyNot(Capability::Files))
        return EmptyState{JobDetails::tr("Logs cannot be read"), *why};
    if (streamPath(job, stream) == "/dev/null")
        return EmptyState{JobDetails::tr("Discarded"), JobDetails::tr("The job sends this to /dev/null.")};
    if (stream == Stream::Error && streamPath(job, stream) == streamPath(job, Stream::Output))
        return EmptyState{JobDetails::tr("Errors are in the output"),
                          JobDetails::tr("The --error option gives them a file of their own.")};
    return std::nullopt;
}

} // namespace

JobDetails::JobDetails(Cluster &cluster)
    : m_cluster(cluster),
      m_facts(new FactsView(1)),
      m_tabs(new QTabWidget),
      m_output(new LogView(cluster, "output")),
      m_errors(new LogView(cluster, "errors")),
      m_script(new ScriptEditor),
      m_caption(new ElidedLabel)
{
    m_script->setObjectName("submittedScript");
    m_script->setReadOnly(true);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_output, tr("Output"));
    m_tabs->addTab(m_errors, tr("Errors"));
    m_tabs->addTab(m_script, tr("Script"));
    m_caption->setContentsMargins(10, 4, 10, 4);

    auto *files = new QWidget;
    auto *layout = new QVBoxLayout(files);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_tabs);
    layout->addWidget(m_caption);
    setChildrenCollapsible(false);
    addWidget(m_facts);
    addWidget(files);
    setStretchFactor(1, 1);
    setSizes({fontMetrics().horizontalAdvance(u'0') * 42, 1});

    connect(m_output, &LogView::captionChanged, this, &JobDetails::showCaption);
    connect(m_errors, &LogView::captionChanged, this, &JobDetails::showCaption);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        readScript();
        showCaption();
    });
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] {
        if (isVisible() && m_job && holdsNodes(m_job->state) && !m_cluster.problem())
            showFacts();
    });
    clock->start(1000);
}

void JobDetails::setJob(const Row<Job> &job)
{
    if (std::exchange(m_job, job) == job || !job)
        return;
    showFacts();
    followLogs();
    readScript();
}

void JobDetails::showOutput()
{
    m_tabs->setCurrentWidget(m_output);
}

void JobDetails::showFacts()
{
    // The first two, the id and the name, make the heading.
    QList<Fact> facts = factsOf(*m_job, wallClock());
    facts.remove(0, m_job->spec.name.isEmpty() ? 1 : 2);
    m_facts->setFacts(m_job->id() + "  " + m_job->spec.name, facts);
}

void JobDetails::followLogs()
{
    for (const auto &[view, stream] : {std::pair(m_output, Stream::Output), std::pair(m_errors, Stream::Error)}) {
        if (const auto why = whyNoLog(*m_job, stream, m_cluster.snapshot()->info))
            view->explain(*why);
        else
            view->follow(streamPath(*m_job, stream), !isFinished(m_job->state));
    }
}

void JobDetails::readScript()
{
    if (!m_job || m_tabs->currentWidget() != m_script || m_scriptKey == m_job->key())
        return;
    m_scriptKey = m_job->key();
    m_script->explain({{}, tr("Loading…")});
    m_cluster.send(ReadScript{m_job->number}, this, [this, key = m_job->key()](const Result<ScriptText> &script) {
        if (m_scriptKey != key)
            return;
        if (script && !script->bytes.isEmpty())
            return m_script->load(script->bytes);
        m_script->explain({tr("No script to show"), script ? QString() : script.error().text()});
        if (!script && script.error().kind == Error::Kind::Unreachable)
            m_scriptKey.reset();
    });
}

void JobDetails::showCaption()
{
    const auto *log = qobject_cast<LogView *>(m_tabs->currentWidget());
    m_caption->setText(log ? log->caption() : QString());
    m_caption->setVisible(!m_caption->text().isEmpty());
}

} // namespace jobdeck
