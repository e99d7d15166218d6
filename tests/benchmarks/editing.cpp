// Times the window in a small task and in a large one: opening each view, a keystroke, an undo and a save.

#include "tests/support/private_home.h"
#include "tests/support/small_task.h"
#include "tests/support/timing.h"
#include "ui/common/theme.h"
#include "ui/document/reference_edits.h"
#include "ui/shell/actions.h"
#include "ui/shell/workspace.h"

#include <QKeyEvent>
#include <QTest>

using namespace waymark;

namespace {

void reportTime(const char* title, const std::function<void()>& action) {
    test::measure(title, 9, [&](int) { action(); });
}

/// Each annotation names a test that the task lacks, which is a problem for the Problems panel.
Task taskOfSize(int lines, int samples, int annotations) {
    Task task = test::smallTask();
    for (const FileType type : {FileType::Solution, FileType::Template}) {
        task.file(type, "total.py")->content += QByteArray("limit = max(1, 2)  # note\n").repeated(lines);
    }
    for (int number = 1; number < samples; ++number) {
        task.samples.append({QString::number(number), false, task.samples.first().files});
    }
    Reference reference;
    for (int number = 0; number < annotations; ++number) {
        reference.annotations.push_back({ForbidCallAnnotation{{"sorted", {.test = "test_" + std::to_string(number)}}}});
    }
    task.references.append(ui::ReferenceEntry::fromReference("large", reference).toFile());
    return task;
}

/// Prints the longest that the GUI thread is kept from the user, from `act` until a moment after it has had its effect.
void reportLongestFrame(const char* title, const std::function<void()>& act, const std::function<bool()>& isBusy = {}) {
    test::measure(title, 1, [&](int) { act(); }, isBusy);
    double longest = 0;
    for (const QDeadlineTimer moment(400); !moment.hasExpired();) {
        QTimer::singleShot(20, qApp, [] {});
        const double before = test::threadMilliseconds();
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        longest = std::max(longest, test::threadMilliseconds() - before);
    }
    std::cout << "    the longest frame after it " << longest << " ms\n";
}

void timeOpening(const QString& folder) {
    using Page = ui::Workspace::Page;
    ui::Actions actions;
    std::optional<ui::Workspace> workspace;
    reportLongestFrame("Open the task", [&] {
        workspace.emplace(ui::OpenedTask::fromFolder(folder), RunOptions(), actions);
        workspace->resize(1366, 700);
        workspace->show();
    });
    test::waitWhile([&] { return !workspace->runs().run(ui::Runs::solutionKey); });
    workspace->runs().stop();
    test::waitWhile([&] { return workspace->validation().isUnderWay(); });
    std::cout << workspace->validation().problems().size() << " problems\n";

    reportLongestFrame("Open Task", [&] { workspace->showPage(Page::Task); });
    reportLongestFrame("Open a file in it", [&] { workspace->reveal({.location = "solution/total.py", .line = 1}); });
    reportLongestFrame("Open Template", [&] { workspace->showPage(Page::Template); });
    reportLongestFrame("Open Reference", [&] { workspace->showPage(Page::Reference); });
    reportLongestFrame("Open Problems", [&] { actions.problems->setChecked(true); });
    reportLongestFrame("Open Class", [&] { workspace->showPage(Page::Class); });
    reportLongestFrame("Open Export", [&] { workspace->showPage(Page::Export); });
}

void timeEditing(int lines, int samples, int annotations) {
    std::cout << '\n' << lines << " lines, " << samples << " samples, " << annotations << " annotations\n";
    const test::TemporaryFolder folder(taskToFiles(taskOfSize(lines, samples, annotations)));
    timeOpening(folder.path());

    ui::Actions actions;
    ui::Workspace workspace(ui::OpenedTask::fromFolder(folder.path()), {}, actions);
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
    reportTime("One that puts every run out of date", [&] {
        workspace.runs().stop();
        type();
    });
    reportTime("Undo and redo", [&] {
        actions.undo->trigger();
        actions.redo->trigger();
    });
    bool isSaving = false;
    QObject::connect(&workspace.store(), &ui::DocumentStore::saved, [&] { isSaving = false; });
    const auto typeAndSave = [&](int) {
        type();
        isSaving = true;
        actions.save->trigger();
    };
    test::measure("A keystroke and a save, to the disk", 9, typeAndSave, [&] { return isSaving; });
    test::measure("A keystroke and a save", 9, typeAndSave);
}

void timeTemplate(int methods) {
    QByteArray source = "public class Large {\n";
    QByteArray test = "public class LargeTest {\n    void uses(Large large) {\n";
    for (int number = 0; number < methods; ++number) {
        const QByteArray name = "step" + QByteArray::number(number);
        source += "    public int " + name + "(int n) {\n        int twice = 2 * n;\n        return twice;\n    }\n\n";
        test += "        large." + name + "(1);\n";
    }
    std::cout << "\nA template of " << source.count('\n') << " lines, with every method detected\n";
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
