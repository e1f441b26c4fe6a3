#include "app/wiring/OpenCluster.h"
#include "core/ThreadedCluster.h"
#include "core/Tr.h"
#include "core/Version.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLibraryInfo>
#include <QTranslator>

#include <cstdio>

using namespace jobdeck;

namespace {

void loadTranslations(QApplication &application)
{
    const auto install = [&](const QLocale &locale, const QString &name, const QString &folder) {
        auto *translator = new QTranslator(&application);
        if (translator->load(locale, name, "_", folder))
            QApplication::installTranslator(translator);
    };
    // English comes first for its plurals, and stands in for whatever a later translation lacks.
    install(QLocale::English, "jobdeck", ":/translations");
    if (const QLocale locale; locale.language() != QLocale::English && locale.language() != QLocale::C) {
        install(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
        install(locale, "jobdeck", ":/translations");
    }
}

WindowOptions optionsFor(const Target &target)
{
    // Reading everyone's jobs costs an embedded cluster nothing, and a real one a great deal.
    return {.settingsKey = target.toString(),
            .firstScope = target.isEmbedded() ? JobScope::All : JobScope::Mine,
            .needsConsent = target.isFallback && qEnvironmentVariableIsSet("SSH_CONNECTION")};
}

} // namespace

int main(int argc, char **argv)
{
    QApplication application(argc, argv);
    QApplication::setApplicationName("jobdeck");
    QApplication::setApplicationDisplayName("Jobdeck");
    QApplication::setApplicationVersion(jobdeckVersion());
    loadTranslations(application);

    QCommandLineParser parser;
    const QCommandLineOption clusterOption("cluster", Tr::tr("practice:NAME, practice:PATH, local or slurm."),
                                           "TARGET");
    parser.addOption(clusterOption);
    parser.addPositionalArgument("SCRIPT", Tr::tr("Job scripts to open in the editor."), "[SCRIPT...]");
    parser.addHelpOption();
    parser.process(application);
    const auto target =
        chooseTarget(parser.isSet(clusterOption) ? std::optional(parser.value(clusterOption)) : std::nullopt);
    if (!target) {
        std::fprintf(stderr, "jobdeck: %s\n", qUtf8Printable(target.error().text()));
        return 1;
    }

    // The cluster is read on its own thread while the widgets are built on this one.
    const WindowOptions options = optionsFor(*target);
    ThreadedCluster cluster(openCluster(*target, Hosting::Here));
    cluster.watch(options.firstInterest());

    QApplication::setWindowIcon(QIcon(":/icons/jobdeck.svg"));
    applyTheme(MainWindow::savedTheme());
    MainWindow window(cluster, options);
    for (const QString &path : parser.positionalArguments())
        window.openScript(path);
    window.show();
    return QApplication::exec();
}
