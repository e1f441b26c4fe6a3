#pragma once

#include "script/Edits.h"
#include "ui/common/Text.h"

#include <Qsci/qsciscintilla.h>

namespace jobdeck {

// A shell script as bytes. They never pass through a QString, so what is not UTF-8 survives, as do line ends.
class ScriptEditor : public QsciScintilla {
    Q_OBJECT

public:
    ScriptEditor();

    // Starts afresh: unmodified, with nothing to undo.
    void load(const QByteArray &script);
    // In place of a script.
    void explain(const EmptyState &why);
    QByteArray script() const;
    const ScriptHeader &header() const { return m_header; }

    // One step of the undo history.
    void apply(const Edit &edit);
    // Marks a line, counted from 1, until the text next changes.
    void markLine(int line);

signals:
    // After header() has been brought up to date.
    void scriptChanged();

protected:
    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void applyPalette();
    void rescan();

    ScriptHeader m_header;
    EmptyState m_explanation;
    bool m_isEditing = false; // an edit is several changes, and only the last leaves a script worth scanning
};

} // namespace jobdeck
