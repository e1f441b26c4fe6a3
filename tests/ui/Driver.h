#pragma once

#include "ui/window/MainWindow.h"

#include <functional>

class QLineEdit;

namespace jobdeck {
class RecordView;
class ScriptEditor;
} // namespace jobdeck

namespace jobdeck::test {

// Works a window with the mouse and the keyboard, and reads what is on its screen.
class Driver {
public:
    explicit Driver(Cluster &cluster, const WindowOptions &options = {});

    MainWindow &window() { return m_window; }

    // The one on screen, with that object name if one is given.
    template <class Widget>
    Widget *find(const QString &name = {}) const
    {
        const auto all = m_window.findChildren<Widget *>(name.isEmpty() ? QString() : name);
        const auto shown = std::ranges::find_if(all, &QWidget::isVisible);
        return shown == all.end() ? nullptr : *shown;
    }

    // By its action's id, or by its text.
    void click(const QString &button) const;
    // Answers the question that `cause` raises, after running `meanwhile`. Returns it, or nothing if there was none.
    QString answer(const QString &button, const std::function<void()> &cause,
                   const std::function<void()> &meanwhile = {});

    ScriptEditor &editor() const;
    // Over what is there.
    void type(QWidget *widget, const QString &text) const;
    void submit(const QString &script, const QString &workDir) const;

    RecordView &table() const;
    QString cell(int row, const char *key) const;
    QString selected(const char *key) const;
    bool selectRowWith(const char *key, const QString &text) const;

    QString banner(const QString &name) const;
    QString log(const QString &name) const;
    void showDetailsTab(const QString &text) const;

private:
    MainWindow m_window;
};

} // namespace jobdeck::test
