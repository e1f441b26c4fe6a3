#pragma once

#include <QLabel>

namespace jobdeck {

// Qt guesses whether a tooltip is HTML. This makes any text show as it is.
QString plainTip(const QString &text);
// For buttons, tabs and menus, where & marks a shortcut.
QString withoutMnemonic(QString text);
// Shortens a path in the home folder to ~/..., and back.
QString withTilde(const QString &path);
QString withoutTilde(const QString &path);

// A label that never reads its text as HTML.
QLabel *plainLabel(const QString &text, QPalette::ColorRole role = QPalette::WindowText);

// What an empty view says in its middle.
struct EmptyState {
    QString title;
    QString hint;

    void paint(QWidget *viewport) const;
    bool operator==(const EmptyState &) const = default;
};

// One line that loses its middle rather than widen the window.
class ElidedLabel : public QLabel {
public:
    ElidedLabel();

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
};

// Returns the index of the answer. The last one must be safe: it is the default, and what Escape means.
qsizetype ask(QWidget *parent, const QString &question, const QString &detail, const QStringList &answers);

} // namespace jobdeck
