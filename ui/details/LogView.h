#pragma once

#include "models/LogFollower.h"
#include "ui/common/Text.h"

#include <QPlainTextEdit>

namespace jobdeck {

// The end of a log, followed while it is on screen. It stays at the last line unless the user has scrolled away.
class LogView : public QPlainTextEdit {
    Q_OBJECT

public:
    static constexpr int maxLines = 5000;

    LogView(Cluster &cluster, const QString &name);

    void follow(const QString &path, bool isGrowing);
    // In place of a file.
    void explain(const EmptyState &why);
    // The file, and whether its start is missing here.
    QString caption() const;

signals:
    void captionChanged();

protected:
    void paintEvent(QPaintEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void take(const QStringList &finishedLines, const QString &unfinishedLine);
    void setPace(bool isSeen);
    EmptyState emptyState() const;

    LogFollower m_follower;
    QString m_path;
    bool m_isGrowing = false;
    EmptyState m_explanation;
};

} // namespace jobdeck
