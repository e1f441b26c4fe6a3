#include "Driver.h"

#include "ui/common/Banner.h"
#include "ui/common/RecordView.h"
#include "ui/editor/ScriptEditor.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTest>

namespace jobdeck::test {
namespace {

void clickButtonIn(const QWidget &parent, const QString &name)
{
    for (QAbstractButton *button : parent.findChildren<QAbstractButton *>()) {
        if (button->isVisible() && (button->objectName() == name || button->text().remove(u'&') == name))
            return QTest::mouseClick(button, Qt::LeftButton);
    }
    qFatal("There is no button %s on screen", qPrintable(name));
}

} // namespace

Driver::Driver(Cluster &cluster, const WindowOptions &options) : m_window(cluster, options)
{
    m_window.resize(1280, 800);
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window))
        qFatal("The window did not open");
}

void Driver::click(const QString &button) const
{
    clickButtonIn(m_window, button);
    QCoreApplication::processEvents();
}

QString Driver::answer(const QString &button, const std::function<void()> &cause,
                       const std::function<void()> &meanwhile)
{
    QString question;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, &watcher, [&] {
        if (const auto *box = qobject_cast<QMessageBox *>(QApplication::activeModalWidget())) {
            watcher.stop();
            question = box->text();
            if (meanwhile)
                meanwhile();
            clickButtonIn(*box, button);
        }
    });
    watcher.start(5);
    cause();
    m_window.activateWindow();
    return question;
}

ScriptEditor &Driver::editor() const
{
    return *find<ScriptEditor>();
}

void Driver::type(QWidget *widget, const QString &text) const
{
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(widget, Qt::Key_Backspace);
    for (const QChar c : text) {
        if (c == u'\n')
            QTest::keyClick(widget, Qt::Key_Return);
        else
            QTest::keyClick(widget, c.toLatin1());
    }
}

void Driver::submit(const QString &script, const QString &workDir) const
{
    click("file.new");
    type(&editor(), script);
    type(find<QLineEdit>("workDir"), workDir);
    click("job.submit");
}

RecordView &Driver::table() const
{
    return *find<RecordView>();
}

QString Driver::cell(int row, const char *key) const
{
    const auto *model = static_cast<const RecordModel *>(table().model());
    int column = 0;
    while (qstrcmp(model->column(column).key, key) != 0)
        ++column;
    return model->index(row, column).data().toString();
}

QString Driver::selected(const char *key) const
{
    if (!find<RecordView>())
        return {};
    QStringList texts;
    for (const int row : table().selectedRows())
        texts << cell(row, key);
    return texts.join(u' ');
}

bool Driver::selectRowWith(const char *key, const QString &text) const
{
    for (int row = 0; row < table().model()->rowCount(); ++row) {
        if (cell(row, key) == text) {
            const QModelIndex index = table().model()->index(row, 0);
            table().scrollTo(index);
            QTest::mouseClick(table().viewport(), Qt::LeftButton, {}, table().visualRect(index).center());
            return true;
        }
    }
    return false;
}

QString Driver::banner(const QString &name) const
{
    const Banner *shown = find<Banner>(name);
    return shown ? shown->text() : QString();
}

QString Driver::log(const QString &name) const
{
    const QPlainTextEdit *shown = find<QPlainTextEdit>(name);
    return shown ? shown->toPlainText() : QString();
}

void Driver::showDetailsTab(const QString &text) const
{
    auto *tabs = find<QTabBar>();
    for (int i = 0; i < tabs->count(); ++i) {
        if (tabs->tabText(i) == text)
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(i).center());
    }
}

} // namespace jobdeck::test
