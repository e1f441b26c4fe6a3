#include "LogView.h"

#include "ui/theme/Theme.h"

#include <QScrollBar>

namespace jobdeck {

LogView::LogView(Cluster &cluster, const QString &name) : m_follower(cluster, nullptr)
{
    setObjectName(name);
    setReadOnly(true);
    setFrameShape(NoFrame);
    setFont(codeFont());
    setLineWrapMode(NoWrap);
    setMaximumBlockCount(maxLines);
    setTabStopDistance(8 * QFontMetricsF(font()).horizontalAdvance(u' '));
    document()->setDocumentMargin(8);
    connect(&m_follower, &LogFollower::restarted, this, &QPlainTextEdit::clear);
    connect(&m_follower, &LogFollower::grew, this, &LogView::take);
    connect(&m_follower, &LogFollower::stateChanged, this, [this] {
        viewport()->update();
        emit captionChanged();
    });
}

void LogView::follow(const QString &path, bool isGrowing)
{
    m_path = path;
    m_isGrowing = isGrowing;
    m_follower.follow(path);
    setPace(isVisible());
    if (document()->isEmpty())
        viewport()->update();
    emit captionChanged();
}

void LogView::explain(const EmptyState &why)
{
    m_explanation = why;
    follow({}, false);
}

QString LogView::caption() const
{
    if (m_follower.state() == LogFollower::State::Failed && !document()->isEmpty())
        return m_follower.failure();
    const bool lacksStart = m_follower.hasSkipped() || blockCount() >= maxLines;
    return lacksStart ? tr("The end of %1").arg(withTilde(m_path)) : withTilde(m_path);
}

void LogView::take(const QStringList &finishedLines, const QString &unfinishedLine)
{
    QScrollBar *scroll = verticalScrollBar();
    const bool isAtEnd = scroll->value() >= scroll->maximum();
    const bool wasEmpty = document()->isEmpty();
    QTextCursor lastLine(document());
    lastLine.movePosition(QTextCursor::End);
    lastLine.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    const QStringList lines = finishedLines.last(std::min<qsizetype>(finishedLines.size(), maxLines)) << unfinishedLine;
    lastLine.insertText(lines.join(u'\n'));
    if (isAtEnd)
        scroll->setValue(scroll->maximum());
    if (wasEmpty)
        viewport()->update();
    emit captionChanged();
}

EmptyState LogView::emptyState() const
{
    if (m_path.isEmpty())
        return m_explanation;
    if (m_follower.state() == LogFollower::State::Reading)
        return {};
    if (m_follower.state() == LogFollower::State::Failed)
        return {tr("The log cannot be read"), m_follower.failure()};
    if (m_isGrowing)
        return {tr("Nothing written yet"), tr("Lines appear here as the job writes them.")};
    if (m_follower.state() == LogFollower::State::Missing)
        return {tr("There is no such file"), tr("It has been moved or deleted, or the job could not create it.")};
    return {tr("The job wrote nothing here"), {}};
}

void LogView::paintEvent(QPaintEvent *event)
{
    QPlainTextEdit::paintEvent(event);
    if (document()->isEmpty())
        emptyState().paint(viewport());
}

void LogView::showEvent(QShowEvent *event)
{
    QPlainTextEdit::showEvent(event);
    setPace(true);
}

void LogView::hideEvent(QHideEvent * /*event*/)
{
    setPace(false);
}

void LogView::setPace(bool isSeen)
{
    // A finished job's last lines can be slow to cross a shared file system.
    const auto pace = m_isGrowing ? LogFollower::Pace::Live : LogFollower::Pace::Slow;
    m_follower.setPace(isSeen ? pace : LogFollower::Pace::Paused);
}

} // namespace jobdeck
