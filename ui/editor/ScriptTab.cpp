#include "ScriptTab.h"

#include "OptionForm.h"
#include "ScriptEditor.h"
#include "ScriptFile.h"
#include "script/JobReading.h"
#include "ui/common/Banner.h"
#include "ui/common/Pane.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>

namespace jobdeck {

ScriptTab::ScriptTab(Cluster &cluster, const QString &path, const QByteArray &script)
    : m_cluster(cluster),
      m_path(path),
      m_fileTime(QFileInfo(path).lastModified()),
      m_editor(new ScriptEditor),
      m_banner(new Banner("scriptBanner")),
      m_folder(new QLineEdit)
{
    m_editor->load(script);
    auto *text = new QWidget;
    auto *column = new QVBoxLayout(text);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_banner);
    column->addWidget(m_editor, 1);
    column->addWidget(hairline());
    column->addWidget(makeFolderRow());

    auto *splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(text);
    splitter->addWidget(new OptionForm(*m_editor, cluster));
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({1, fontMetrics().horizontalAdvance(u'0') * 48});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(hairline());
    layout->addWidget(splitter);
    setFocusProxy(m_editor);
    connect(m_editor, &QsciScintilla::modificationChanged, this, &ScriptTab::changed);
}

QWidget *ScriptTab::makeFolderRow()
{
    m_folder->setObjectName("workDir");
    m_folder->setText(withTilde(m_path.isEmpty() ? QDir::currentPath() : QFileInfo(m_path).path()));
    m_folder->setAccessibleName(tr("Working folder"));
    m_folder->setToolTip(
        plainTip(tr("The job starts here, and relative paths such as its output file count from here.")));
    auto *browse = new QToolButton;
    browse->setText(tr("Choose…"));
    connect(browse, &QToolButton::clicked, this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Working Folder"), workDir());
            !folder.isEmpty()) {
            m_folder->setText(withTilde(folder));
            m_folder->setModified(true);
        }
    });
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins(12, 8, 10, 8);
    layout->addWidget(plainLabel(tr("Working folder")));
    layout->addWidget(m_folder, 1);
    layout->addWidget(browse);
    return row;
}

QString ScriptTab::name() const
{
    return m_path.isEmpty() ? tr("New script") : QFileInfo(m_path).fileName();
}

QString ScriptTab::workDir() const
{
    return QDir::cleanPath(QDir(withoutTilde(m_folder->text())).absolutePath());
}

bool ScriptTab::isPristine() const
{
    return m_path.isEmpty() && !m_editor->isModified() && !m_isSubmitting;
}

bool ScriptTab::save()
{
    if (m_path.isEmpty())
        return saveAs();
    const QDateTime fileTime = QFileInfo(m_path).lastModified();
    if (fileTime.isValid() && fileTime != m_fileTime &&
        ask(this, tr("Replace %1?").arg(name()), tr("Another program has changed the file since it was opened here."),
            {tr("&Replace"), tr("Cancel")}) != 0)
        return false;
    return saveTo(m_path);
}

bool ScriptTab::saveAs()
{
    const QString path =
        QFileDialog::getSaveFileName(this, tr("Save Script"), m_path.isEmpty() ? workDir() + "/job.sh" : m_path);
    return !path.isEmpty() && saveTo(path);
}

bool ScriptTab::saveTo(const QString &path)
{
    if (const auto written = writeScriptFile(path, m_editor->script()); !written) {
        m_banner->say(Tone::Bad, tr("Could not save %1").arg(withTilde(path)), written.error().message);
        return false;
    }
    if (path != m_path && !m_folder->isModified())
        m_folder->setText(withTilde(QFileInfo(path).path()));
    m_path = path;
    m_fileTime = QFileInfo(path).lastModified();
    m_editor->SendScintilla(QsciScintilla::SCI_SETSAVEPOINT);
    m_banner->hide();
    emit changed();
    return true;
}

void ScriptTab::submit()
{
    SubmitScript request = SubmitScript::fromHere(m_editor->script());
    request.path = m_path;
    request.workDir = workDir();
    if (!QFileInfo(request.workDir).isDir())
        return showRefusal(failure(tr("The working folder %1 does not exist.").arg(request.workDir)));
    request.environment.removeIf([](const QByteArray &variable) { return variable.startsWith("PWD="); });
    request.environment << "PWD=" + request.workDir.toUtf8();
    m_banner->hide();
    m_isSubmitting = true;
    emit changed();
    m_cluster.send(request, this, [this](const Result<Submitted> &reply) {
        m_isSubmitting = false;
        emit changed();
        if (!reply)
            showRefusal(reply.error());
        else if (const auto &trial = reply->trial)
            m_banner->say(Tone::Active, tr("Only a test: nothing was queued"),
                          tr("The job would start at %1 on %2.")
                              .arg(toText(valueIfSet(trial->start)),
                                   trial->plannedNodes.isEmpty() ? trial->nodeList : trial->plannedNodes));
        else
            emit submitted(*reply);
    });
}

void ScriptTab::showRefusal(const Error &error)
{
    // Real Slurm names no line, but our own reading of the script often can.
    std::optional<int> line = error.line;
    if (!line && error.kind == Error::Kind::BadScript) {
        const ScriptHeader &header = m_editor->header();
        const QList<Complaint> problems = header.problems + readJob(header.optionsOf(0), wallClock()).problems;
        line = problems.isEmpty() ? std::nullopt : problems.first().line;
    }
    QString title = line ? tr("Not submitted: see line %1").arg(*line) : tr("Not submitted");
    if (error.kind == Error::Kind::Unreachable)
        title = tr("The cluster did not answer");
    m_banner->say(Tone::Bad, title, error.text());
    if (line)
        m_editor->markLine(*line);
}

} // namespace jobdeck
