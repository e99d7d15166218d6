// Times the Studio from the start of its process until its window is painted, beside a bare Qt editor.

#include "core/task/new_task.h"
#include "tests/support/private_home.h"
#include "ui/common/theme.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QPlainTextEdit>
#include <QProcess>
#include <QWindow>

#include <iomanip>
#include <iostream>

using namespace waymark;

namespace {

struct Launch {
    const char* key;
    const char* title;
};

constexpr std::array launches{Launch{"bare", "A bare Qt editor"}, Launch{"start", "The start page"},
                              Launch{"task", "An example, on its Reference page"},
                              Launch{"run", "The same, with the solution's run"}};

/// Writes a line once `window` has been painted in a state that `isReady`, and the event loop has come round.
int reportWhenPainted(QWidget& window, const std::function<bool()>& isReady) {
    window.show();
    while (!isReady() || !window.windowHandle()->isExposed()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
    window.repaint();
    std::cout << "ready\n" << std::flush;
    return 0;
}

int launch(const QString& key) {
    if (key == "bare") {
        QPlainTextEdit editor;
        return reportWhenPainted(editor, [] { return true; });
    }
    ui::applyTheme(ui::Theme::System);
    ui::MainWindow window;
    if (key == "start") {
        window.showStartPage();
        return reportWhenPainted(window, [] { return true; });
    }
    window.open(exampleFolder("insertion-sort"));
    return reportWhenPainted(window, [&] {
        return window.workspace() != nullptr &&
               (key == "task" || window.workspace()->runs().run(ui::Runs::solutionKey));
    });
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc > 1) {
        return launch(QApplication::arguments().at(1));
    }
    const test::PrivateHome home;
    std::cout << "From launch to a painted window on " << qPrintable(QApplication::platformName()) << ", median of 7\n";
    for (const auto& [key, title] : launches) {
        std::array<qint64, 7> times{};
        for (qint64& time : times) {
            QProcess studio;
            QElapsedTimer clock;
            clock.start();
            studio.start(QApplication::applicationFilePath(), {key});
            if (!studio.waitForReadyRead()) {
                std::cerr << title << " never became ready.\n";
                return 1;
            }
            time = clock.elapsed();
            studio.waitForFinished();
        }
        std::ranges::sort(times);
        std::cout << std::left << std::setw(36) << title << std::right << std::setw(5) << times[times.size() / 2]
                  << " ms\n";
    }
    return 0;
}
