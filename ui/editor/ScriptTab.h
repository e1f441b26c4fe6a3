#pragma once

#include "core/Cluster.h"

#include <QDateTime>
#include <QWidget>

class QLineEdit;

namespace jobdeck {

class Banner;
class ScriptEditor;

// One script: its text, its form, its file and the folder in which it will run.
class ScriptTab : public QWidget {
    Q_OBJECT

public:
    // `path` is absolute, or empty for a script that is in no file.
    ScriptTab(Cluster &cluster, const QString &path, const QByteArray &script);

    ScriptEditor &editor() const { return *m_editor; }
    const QString &path() const { return m_path; }
    QString name() const;
    QString workDir() const;
    // A new script that nobody has typed in.
    bool isPristine() const;
    bool isSubmitting() const { return m_isSubmitting; }

    // These say in the tab what went wrong. Saving asks for a file if there is none.
    bool save();
    bool saveAs();
    bool saveTo(const QString &path);
    void submit();

signals:
    void changed();
    void submitted(const jobdeck::Submitted &submitted);

private:
    QWidget *makeFolderRow();
    void showRefusal(const Error &error);

    Cluster &m_cluster;
    QString m_path;
    QDateTime m_fileTime; // as last read or written here
    ScriptEditor *m_editor;
    Banner *m_banner;
    QLineEdit *m_folder;
    bool m_isSubmitting = false;
};

} // namespace jobdeck
