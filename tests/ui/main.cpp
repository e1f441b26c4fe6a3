#include "tests/support/Test.h"
#include "ui/theme/Theme.h"

#include <QApplication>
#include <QTranslator>

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QTranslator plurals;
    if (!plurals.load(":/translations/jobdeck_en.qm"))
        return 2;
    QApplication::installTranslator(&plurals);
    jobdeck::applyTheme(jobdeck::Theme::Light);
    return jobdeck::test::runNamedTest();
}
