#include "core/error.h"
#include "core/task/new_task.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"

#include <QApplication>
#include <QCommandLineParser>

#include <iostream>

using namespace waymark;

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("waymark");
    QApplication::setApplicationName("waymark-studio");
    QApplication::setApplicationDisplayName("Waymark Studio");
    QApplication::setDesktopFileName("waymark-studio");
    QApplication::setApplicationVersion(WAYMARK_VERSION);

    const QCommandLineOption example("example", QApplication::tr("Open a copy of an example, such as insertion-sort."),
                                     "NAME");
    const QCommandLineOption themeName("theme", QApplication::tr("Use the system, light or dark theme this once."),
                                       "THEME");
    const QCommandLineOption python("python", QApplication::tr("Run programs with this interpreter."), "PATH");
    const QCommandLineOption noSandbox(
        "no-sandbox", QApplication::tr("Run programs with all of your rights. Only for code that you trust."));
    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::tr("Author references, preview runs and export programming tasks."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({example, themeName, python, noSandbox});
    parser.addPositionalArgument("PATH", QApplication::tr("A task's folder, a Python script or a footprint."),
                                 "[PATH]");
    parser.process(application);

    try {
        const auto theme = parser.isSet(themeName) ? ui::themeNamed(parser.value(themeName)) : ui::preferredTheme();
        if (!theme) {
            throw Error("--theme takes system, light or dark.");
        }
        QStringList paths = parser.positionalArguments();
        if (parser.isSet(example)) {
            paths.append(exampleFolder(parser.value(example)));
        }
        if (paths.size() > 1) {
            throw Error("Name one task, script, footprint or example.");
        }

        ui::applyTheme(*theme);
        ui::MainWindow window(
            {.interpreter = parser.value(python), .sandbox = {.isEnabled = !parser.isSet(noSandbox)}});
        if (paths.value(0).isEmpty()) {
            window.showStartPage();
        } else {
            window.open(paths.first());
        }
        window.show();
        return QApplication::exec();
    } catch (const Error& error) {
        std::cerr << "waymark-studio: " << error.what() << '\n';
        return 2;
    }
}
