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
#include <QTest>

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

void timeTemplate(int methods) {
    QByteArray source = "public class Large {\n";
    QByteArray test = "public class LargeTest {\n    void uses(Large large) {\n";
    for (int number = 0; number < methods; ++number) {
        const QByteArray name = "step" + QByteArray::number(number);
        source += "    public int " + name + "(int n) {\n        int twice = 2 * n;\n        return twice;\n    }\n\n";
        test += "        large." + name + "(1);\n";
    }
    std::cout << "A template of " << source.count('\n') << " lines, with every method detected\n";
    const Task task{.language = "java",
                    .regionsMode = RegionsMode::Auto,
                    .files = {{FileType::Template, "Large.java", source + "}\n"},
                              {FileType::Test, "LargeTest.java", test + "    }\n}\n"}}};
    ui::Actions actions;
    ui::Workspace workspace({.task = task}, {}, actions);
    workspace.resize(1366, 700);
    workspace.show();
    const auto awaitRegions = [&] {
        while (workspace.regions().isUnderWay()) {
            workspace.runs().stop();
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    };
    const auto type = [&] {
        QKeyEvent key(QEvent::KeyPress, Qt::Key_X, {}, "x");
        QApplication::sendEvent(workspace.focusWidget(), &key);
    };
    for (const auto& [line, title] : {std::pair(3, "Regions after a body"), std::pair(2, "Regions after a header")}) {
        workspace.reveal({.location = "template/Large.java", .line = static_cast<std::uint32_t>(line)});
        awaitRegions();
        reportTime(title, [&] {
            type();
            awaitRegions();
        });
    }
    reportTime("A keystroke", type);
    reportTime("Opening a comment", [&] {
        QTest::keyClicks(workspace.focusWidget(), "/*");
        QApplication::processEvents();
        actions.undo->trigger();
    });
    awaitRegions();
    QTest::keyClick(workspace.windowHandle(), Qt::Key_F6);
    QApplication::processEvents();
    reportTime("A student's keystroke", type);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const test::PrivateHome home;
    ui::applyTheme(ui::Theme::Light);
    timeEditing(50, 5, 20);
    timeEditing(5000, 300, 2000);
    timeTemplate(10);
    timeTemplate(1000);
    return 0;
}
