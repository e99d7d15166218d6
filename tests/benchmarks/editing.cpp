// Times what the GUI thread does for a keystroke, an undo and a save, in a small task and in a large one.

#include "tests/support/private_home.h"
#include "tests/support/small_task.h"
#include "ui/common/theme.h"
#include "ui/document/reference_edits.h"
#include "ui/shell/actions.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QKeyEvent>

#include <iomanip>
#include <iostream>

using namespace waymark;

namespace {

void reportTime(const char* title, const std::function<void()>& action) {
    std::array<double, 9> times{};
    for (double& time : times) {
        QElapsedTimer clock;
        clock.start();
        action();
        QApplication::processEvents();
        time = static_cast<double>(clock.nsecsElapsed()) / 1e6;
    }
    std::ranges::sort(times);
    std::cout << "  " << std::left << std::setw(24) << title << std::right << std::fixed << std::setprecision(1)
              << std::setw(7) << times[times.size() / 2] << " ms, at worst " << times.back() << '\n';
}

void timeEditing(int lines, int samples, int annotations) {
    std::cout << lines << " lines, " << samples << " samples, " << annotations << " annotations\n";
    Task task = test::smallTask();
    task.file(FileType::Solution, "total.py")->content += QByteArray("limit = max(1, 2)  # note\n").repeated(lines);
    for (int number = 1; number < samples; ++number) {
        task.samples.append({QString::number(number), false, task.samples.first().files});
    }
    const test::TemporaryFolder folder(taskToFiles(task));
    ui::Actions actions;
    ui::Workspace workspace(ui::OpenedTask::fromFolder(folder.path()), {}, actions);
    Reference reference;
    std::generate_n(std::back_inserter(reference.annotations), annotations,
                    [] { return Annotation{ForbidCallAnnotation{{"sorted"}}}; });
    ui::addReference(workspace.document(), "large", reference);
    workspace.resize(1366, 700);
    workspace.show();
    workspace.showPage(ui::Workspace::Page::Reference);
    workspace.reveal({.location = "solution/total.py", .line = 1});
    QApplication::processEvents();

    const auto type = [editor = workspace.focusWidget()] {
        QKeyEvent key(QEvent::KeyPress, Qt::Key_X, {}, "x");
        QApplication::sendEvent(editor, &key);
    };
    reportTime("A keystroke", type);
    reportTime("Undo and redo", [&] {
        actions.undo->trigger();
        actions.redo->trigger();
    });
    reportTime("A keystroke and a save", [&] {
        type();
        actions.save->trigger();
    });
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const test::PrivateHome home;
    ui::applyTheme(ui::Theme::Light);
    timeEditing(50, 5, 20);
    timeEditing(5000, 300, 2000);
    return 0;
}
