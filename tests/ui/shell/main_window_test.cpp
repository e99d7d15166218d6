#include "core/footprint/footprint_file.h"
#include "core/grading/submission.h"
#include "core/notebook/notebook.h"
#include "core/python/runner/environments.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/gestures.h"
#include "tests/support/private_home.h"
#include "tests/support/small_task.h"
#include "ui/common/banner.h"
#include "ui/common/text.h"
#include "ui/document/file_edits.h"
#include "ui/reference/reference_page.h"
#include "ui/run/run_cursor.h"
#include "ui/run/run_viewer.h"
#include "ui/run/wording.h"
#include "ui/shell/loose_files.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/shell/python_menu.h"
#include "ui/shell/save_banner.h"
#include "ui/shell/start_page.h"
#include "ui/shell/workspace.h"
#include "ui/task/file_editor.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTreeWidget>
#include <QWindow>

using namespace waymark;
using namespace waymark::ui;
using test::control;
using test::press;

namespace {

/// Lists the windows that open while it lives. A widget that is shown before it has a parent flashes up as one.
class WindowSpy : public QObject {
public:
    WindowSpy() { qApp->installEventFilter(this); }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (const auto* widget = qobject_cast<QWidget*>(watched);
            event->type() == QEvent::Show && widget != nullptr && widget->isWindow()) {
            opened += widget->metaObject()->className() + QString(" ");
        }
        return false;
    }

    QString opened;
};

} // namespace

class MainWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        m_home.emplace();
        m_folder.emplace(test::smallTaskFiles());
        applyTheme(Theme::Light);
        launch();
    }

    void cleanup() { m_window.reset(); }

    void droppedSolutionAndTestsLandOnTheirRun() {
        test::dropPaths(m_window->findChild<StartPage*>(),
                        {m_folder->path("solution/total.py"), m_folder->path("test/test_total.py")});
        settle();
        QVERIFY(m_window->findChild<ReferencePage*>()->isVisible());
        QCOMPARE(document().task().name, "Total");
        QCOMPARE(m_window->workspace()->runs().run(Runs::solutionKey)->footprint().tests.at(0).outcome,
                 Outcome::Passed);
    }

    void theNewTaskDialogLetsRolesBeCorrected() {
        m_folder->write("checks.py", m_folder->read("test/test_total.py"));
        test::onDialog([this](QDialog* dialog) {
            const QAbstractItemModelTester tester(dialog->findChild<QTreeWidget*>()->model());
            test::dropPaths(dialog, {m_folder->path("solution/total.py"), m_folder->path("checks.py")});
            QTRY_VERIFY(control<QComboBox>(dialog, "Role of checks.py"));
            QTest::keyClick(control<QComboBox>(dialog, "Role of checks.py"), Qt::Key_Down);
            QCOMPARE(test::unnamedControls(dialog), QStringList());
            press(dialog, "Create Task");
        });
        press(window(), "New Task from Files…");
        settle();
        QCOMPARE(document().task().contents(FileType::Test).keys(), QStringList{"checks.py"});
    }

    void namesSuggestRoles() {
        LooseFiles files;
        const QStringList tests{"/1.in", "/1.out", "/SortTest.java", "/sort_test.py", "/test_sort.py", "/tests.py"};
        const QStringList solutions{"/contest.py", "/latest.py", "/testimony.py"};
        files.add(tests + solutions + QStringList{"/test_data.csv"});
        QCOMPARE(files.pathsOf(FileType::Test), tests);
        QCOMPARE(files.pathsOf(FileType::Solution), solutions);
    }

    void anExampleOpensAsACopyAndSavesElsewhere() {
        const Task original = loadTask(exampleFolder("insertion-sort"));
        press(window(), original.name + " (Python)");
        QTRY_VERIFY(m_window->workspace());
        test::chooseFile(m_home->path("mine"));
        shortcut(Qt::Key_S);
        QTRY_VERIFY(!m_window->workspace()->store().folder().isEmpty());
        const Task saved = loadTask(m_home->path("mine"));
        QVERIFY(saved.trackingId != original.trackingId);
        QVERIFY(saved.references == original.references);

        launch();
        press(window(), "mine");
        QTRY_VERIFY(m_window->workspace());
        QCOMPARE(m_window->workspace()->store().folder(), m_home->path("mine"));
    }

    void undoKeysReachTheDocumentFromAnyField() {
        openTask();
        shortcut(Qt::Key_1);
        auto* name = control<QLineEdit>(window(), "Name");
        name->setFocus();
        QTest::keyClicks(name, "!");
        QCOMPARE(m_window->windowTitle(), "Total! *");
        m_window->workspace()->reveal({.location = "solution/total.py", .line = 2});
        QTest::keyClicks(QApplication::focusWidget(), "#");
        QVERIFY(contentAt(document().task(), "solution/total.py")->contains("\n#    s = 0"));
        shortcut(Qt::Key_Z);
        m_window->workspace()->reveal({.location = "meta.xml"});
        name->setFocus();
        shortcut(Qt::Key_Z);
        QVERIFY(!document().isModified());
        shortcut(Qt::Key_Y);
        QCOMPARE(document().task().name, "Total!");
    }

    void closingAsks_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<bool>("closes");
        QTest::addColumn<QByteArray>("onDisk");
        QTest::newRow("save") << "Save" << true << QByteArray("edited");
        QTest::newRow("discard") << "Discard" << true << QByteArray("# Total\n");
        QTest::newRow("cancel") << "Cancel" << false << QByteArray("# Total\n");
    }

    void closingAsks() {
        QFETCH(QString, answer);
        openTask();
        setContent(document(), "text/text.md", "edited");
        test::answerWith(answer);
        QTEST(m_window->close(), "closes");
        QTEST(m_folder->read("text/text.md"), "onDisk");
    }

    void aConflictKeepsTheWindowOpenUntilItIsAnswered() {
        openTask();
        setContent(document(), "text/text.md", "mine");
        m_folder->write("text/text.md", "theirs");
        test::answerWith("Save");
        QVERIFY(!m_window->close());
        press(window(), "Keep My Edits");
        press(window(), "Save");
        QVERIFY(m_window->close());
        QCOMPARE(m_folder->read("text/text.md"), "mine");
    }

    void aSaveThatFailsKeepsTheWindowOpen() {
        openTask();
        setContent(document(), "text/text.md", "mine");
        m_folder->write("meta.xml", "<task");
        QVERIFY(m_window->findChild<SaveBanner*>()->save());
        QVERIFY(!m_window->close());
        QVERIFY2(messages().contains("The task was not saved."), qPrintable(messages()));
        QCOMPARE(m_window->windowTitle(), "Total *");
    }

    void aStudentsCopyIsOfferedAfterACrash() {
        const auto copy = [this] { return control<QPlainTextEdit>(window(), "Student’s copy of total.py"); };
        openTask();
        shortcut(Qt::Key_2);
        press(window(), "View as Student");
        QTRY_VERIFY(copy());
        QTest::keyClicks(copy(), "#");
        const QString typed = copy()->toPlainText();
        shortcut(Qt::Key_S);
        QTRY_COMPARE(m_home->recoveryCopies().size(), 1);
        QVERIFY(m_home->abandonRecoveryCopy());
        launch();
        press(window(), "Recover");
        QTRY_VERIFY(copy());
        QVERIFY(copy()->isVisible());
        QCOMPARE(copy()->toPlainText(), typed);
        QVERIFY(!document().isModified());
        QCOMPARE(m_home->recoveryCopies().size(), 1);
        press(window(), "Start Again");
        QTRY_VERIFY(m_home->recoveryCopies().isEmpty());
    }

    void editsAreOfferedAfterACrash() {
        openTask();
        setContent(document(), "text/text.md", "unsaved");
        QTRY_COMPARE(m_home->recoveryCopies().size(), 1);
        QVERIFY(m_home->abandonRecoveryCopy());
        launch();
        press(window(), "Recover");
        QTRY_VERIFY(m_window->workspace());
        QCOMPARE(document().task().statement.content, "unsaved");
    }

    void whatCannotBeOpenedIsExplained_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("meta");
        QTest::addColumn<QString>("cause");
        QTest::newRow("damaged") << "" << QByteArray("<task") << "meta.xml";
        QTest::newRow("no task") << "solution" << QByteArray() << "not a task";
        QTest::newRow("missing") << "nowhere" << QByteArray() << "no such";
        QTest::newRow("other file") << "text/text.md" << QByteArray() << "none of them";
    }

    void whatCannotBeOpenedIsExplained() {
        QFETCH(QString, path);
        QFETCH(QByteArray, meta);
        QFETCH(QString, cause);
        m_folder->write("meta.xml", meta);
        m_window->open(m_folder->path(path));
        QTRY_VERIFY2(messages().contains(cause), qPrintable(messages()));
        QVERIFY(m_window->workspace() == nullptr);
    }

    void aProblemLeadsToItsCulprit() {
        m_folder->write("solution/total.py", "def total(items):\n    return 1 / 0\n");
        openTask();
        settle();
        QTest::keyClick(window(), Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
        auto* list = control<QTableView>(window(), "Problems");
        const QAbstractItemModelTester tester(list->model());
        QTest::keyClick(list, Qt::Key_Home, Qt::ControlModifier);
        QTest::keyClick(list, Qt::Key_Return);
        const auto* editor = control<FileEditor>(window(), "Text of solution/total.py");
        QVERIFY(editor != nullptr);
        QCOMPARE(editor->currentLine(), 2);
    }

    void exportWritesTheListedFilesWithUnsavedEdits() {
        openTask();
        setContent(document(), "text/text.md", "unsaved");
        settle();
        press(window(), "Export");
        press(window(), "STEF");
        const auto* list = control<QTreeWidget>(window(), "Files in the package");
        const QAbstractItemModelTester tester(list->model());
        QTRY_COMPARE(list->topLevelItemCount(), test::smallTaskFiles().size());
        QCOMPARE(list->findItems("solution/total.py", Qt::MatchEndsWith).at(0)->text(1), "Hidden");
        QCOMPARE(list->findItems("template/total.py", Qt::MatchEndsWith).at(0)->text(1), "Can see it");

        test::chooseFile(m_home->path("package"));
        press(window(), "Export…");
        QTRY_VERIFY(messages().contains("Exported to"));
        const FileMap package = readSubmission(m_home->path("package.zip")).files;
        QCOMPARE(package.size(), list->topLevelItemCount());
        QVERIFY(package.values().contains("unsaved"));
    }

    void theStudentPackageIsTheDefaultAndHidesNothing() {
        openTask();
        press(window(), "Export");
        const auto* list = control<QTreeWidget>(window(), "Files in the package");
        QTRY_VERIFY(list->topLevelItemCount() > 0);
        QCOMPARE(list->findItems("Can see it", Qt::MatchExactly, 1).size(), list->topLevelItemCount());
        QVERIFY(list->findItems("solution", Qt::MatchContains).isEmpty());
    }

    void exportWaitsForValidationAndStopsAtAnError() {
        openTask();
        press(window(), "Export");
        setContent(document(), "solution/total.py", "def total(items):\n    return 0\n");
        test::chooseFile(m_home->path("package.zip"));
        press(window(), "Export…");
        settle();
        QTRY_VERIFY(messages().contains("Nothing was exported"));
        QVERIFY(!m_home->has("package.zip"));
        press(window(), "Export Anyway");
        QTRY_VERIFY(messages().contains("Exported to"));
        QVERIFY(m_home->has("package.zip"));
    }

    void aProformaPackageComesBackFromTheStartPage() {
        openTask();
        const FileMap solution = document().task().contents(FileType::Solution);
        press(window(), "Export");
        press(window(), "ProFormA");
        QTest::keyClick(control<QComboBox>(window(), "ProFormA version"), Qt::Key_Down);
        test::chooseFile(m_home->path("package.zip"));
        press(window(), "Export…");
        QTRY_VERIFY_WITH_TIMEOUT(messages().contains("Exported to"), 30'000);

        m_window->showStartPage();
        test::chooseFile(m_home->path("package.zip"));
        press(window(), "Import Package…");
        QTRY_VERIFY(m_window->workspace());
        QVERIFY2(messages().contains("ProFormA 2.0"), qPrintable(messages()));
        QCOMPARE(document().task().contents(FileType::Solution), solution);
        QCOMPARE(m_window->workspace()->store().folder(), QString());
    }

    void aDamagedPackageLeavesTheTaskOpen() {
        openTask();
        m_home->write("damaged.zip", "PK and no more");
        m_window->open(m_home->path("damaged.zip"));
        QTRY_VERIFY(messages().contains("damaged.zip"));
        QCOMPARE(document().task().name, "Total");
    }

    void theStudentsViewIsNamedAndHasItsOwnUndo() {
        openTask();
        shortcut(Qt::Key_2);
        QTest::keyClicks(QApplication::focusWidget(), "#");
        press(window(), "View as Student");
        QTRY_VERIFY(qobject_cast<CodeEditor*>(QApplication::focusWidget()));
        QCOMPARE(m_window->windowTitle(), "Total * – Student’s view");
        auto* copy = qobject_cast<CodeEditor*>(QApplication::focusWidget());
        QTest::keyClicks(copy, "x");
        shortcut(Qt::Key_Z);
        shortcut(Qt::Key_Z);
        QVERIFY(copy->text().startsWith("#def") && document().isModified());
        shortcut(Qt::Key_1);
        shortcut(Qt::Key_Z);
        QCOMPARE(m_window->windowTitle(), "Total");
    }

    void closingAsksBeforeAStudentsCopyIsLost() {
        openTask();
        shortcut(Qt::Key_2);
        press(window(), "View as Student");
        QTRY_VERIFY(qobject_cast<CodeEditor*>(QApplication::focusWidget()));
        QVERIFY(m_window->workspace()->confirmClose());
        QTest::keyClicks(QApplication::focusWidget(), "x");
        press(window(), "View as Student");
        shortcut(Qt::Key_1);
        test::answerWith("Go Back to It");
        QVERIFY(!m_window->close());
        QCOMPARE(m_window->windowTitle(), "Total – Student’s view");
        test::answerWith("Discard");
        QVERIFY(m_window->close());
    }

    void aNewJavaTaskHasJavasSettings() {
        press(window(), "New Java Task");
        QTRY_VERIFY(m_window->workspace());
        m_window->workspace()->runs().stop();
        QVERIFY(control<QLineEdit>(window(), "Interpreter") == nullptr);
        auto* assertions = control(window(), "Assertions");
        const bool wasOn = assertions->isChecked();
        QTest::keyClick(assertions, Qt::Key_Space);
        QCOMPARE(document().task().evaluatorParams.value("jvm.enable_asserts"), wasOn ? "false" : "true");
        document().undoStack().undo();
        QCOMPARE(assertions->isChecked(), wasOn);
    }

    void aRunThatChangesProtectedCodeSaysSo() {
        m_window->open(exampleFolder("library"));
        QTRY_VERIFY(m_window->workspace());
        m_window->workspace()->runs().stop();
        m_window->workspace()->showRun("samples/fail/tampered");
        const auto* verdict = m_window->findChild<QLabel*>("verdict");
        QTRY_VERIFY_WITH_TIMEOUT(verdict->text().startsWith("Changes protected code"), 60'000);
        QTRY_VERIFY(control<QComboBox>(window(), "Run")->currentText().endsWith("changes protected code"));
    }

    void exportAsksFirstIfThereAreErrors() {
        m_folder->write("references/loop.json", "{");
        openTask();
        settle();
        press(window(), "Export");
        bool asked = false;
        test::onDialog([&](QDialog* dialog) {
            asked = control(dialog, "Export Anyway") != nullptr;
            dialog->reject();
        });
        press(window(), "Export…");
        QVERIFY(asked);
    }

    void aScriptAndAFootprintOpenOnTheirOwn() {
        m_folder->write("script.py", "print(6 * 7)\n");
        const auto run = [this] { return m_window->findChild<RunViewer*>()->runCursor()->run(); };
        m_window->open(m_folder->path("script.py"));
        QTRY_VERIFY_WITH_TIMEOUT(run(), 30'000);
        const auto output = run()->footprint().output;
        QVERIFY(output.at(0).text.starts_with("42"));
        QCOMPARE(test::unnamedControls(window()).join("; "), QString());
        QCOMPARE(test::controlsThatTabSkips(window()).join("; "), QString());

        saveFootprint(run()->footprint(), toPath(m_folder->path("saved")));
        m_window->open(m_folder->path("saved"));
        QCOMPARE(m_window->windowTitle(), "saved");
        QTRY_VERIFY(run());
        QVERIFY(run()->footprint().output == output);
    }

    void aNotebookIsShownByCell() {
        const QByteArray text = "# ━━ Cell 1 · Title\n# ━━ Cell 2\n%time x = 1\n# ━━ Cell 3\ny = 2\nx / 0\n";
        m_folder->write("work.ipynb", notebookOf(text));
        const auto run = [this] { return m_window->findChild<RunViewer*>()->runCursor()->run(); };
        m_window->open(m_folder->path("work.ipynb"));
        QTRY_VERIFY_WITH_TIMEOUT(run(), 30'000);
        QCOMPARE(m_window->findChild<CodeEditor*>()->text(), text);
        QCOMPARE(Wording::place(run()->footprint(), 1), "Step 1, cell 3, line 1");
    }

    void aPickleIsImportedAndCanBeUndone() {
        openTask();
        document().edit("Interpreter",
                        [](Task& task) { task.settings.interpreter = "/usr/bin/python3"; }); // For numpy.
        const QString pickle = QFINDTESTDATA("../../core/python/pybryt_package/pickles/plain-0.1.9.pkl");
        const QList<QAction*> actions = m_window->findChildren<QAction*>();
        test::chooseFile(pickle);
        (*std::ranges::find(actions, "&Import…", &QAction::text))->trigger();
        const auto imported = [this] { return document().references().findByName("plain-0.1.9"); };
        QVERIFY(imported());
        settle();
        QCOMPARE(imported()->error, QString());
        QCOMPARE(imported()->reference.annotations.size(), 11);
        QCOMPARE(taskToFiles(document().snapshot().toTask())["references/plain-0.1.9.pkl"], readWholeFile(pickle));
        document().undoStack().undo();
        QVERIFY(!imported());
    }

    void theMenuListsEnvironmentsThatAreNewEnough() {
        m_home->write("envs/course/lib/python3.12/os.py", "");
        m_home->write("envs/old/lib/python3.8/os.py", "");
        for (const QString name : {"course", "old"}) {
            m_home->write("envs/" + name + "/bin/activate", "");
            QVERIFY(QFile::link("/usr/bin/python3", m_home->path("envs/" + name + "/bin/python3")));
        }
        qputenv("WORKON_HOME", m_home->path("envs").toUtf8());
        const QStringList found = installedPythons().filter(m_home->path());
        qunsetenv("WORKON_HOME");
        QCOMPARE(found, {m_home->path("envs/course/bin/python3")});
    }

    void theChosenPythonRunsTasksThatNameNone() {
        const QByteArray fromEnvironment = qgetenv("WAYMARK_PYTHON");
        const auto restore = qScopeGuard([&] { qputenv("WAYMARK_PYTHON", fromEnvironment); });
        qunsetenv("WAYMARK_PYTHON");
        m_home->write("no-python", "");
        openTask();
        auto* menu = m_window->findChild<PythonMenu*>();
        menu->popup({});
        test::chooseFile(m_home->path("no-python"));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().last()).center());
        settle();
        const Runs& runs = m_window->workspace()->runs();
        QVERIFY(runs.error(Runs::solutionKey).contains("no-python"));

        document().edit("Interpreter", [](Task& task) { task.settings.interpreter = "python3"; });
        settle();
        QCOMPARE(runs.state(Runs::solutionKey), Runs::State::Done);
    }

    void theThemeAndTheLayoutAreRemembered() {
        const QList<QAction*> actions = m_window->findChildren<QAction*>();
        (*std::ranges::find(actions, "Dark", &QAction::iconText))->trigger();
        QTRY_VERIFY(isDark(m_window->palette()));
        QCOMPARE(preferredTheme(), Theme::Dark);
        m_window->resize(700, 480);
        QVERIFY(m_window->close());
        launch();
        QCOMPARE(m_window->size(), QSize(700, 480));
    }

    void onlyTheSystemThemeFollowsTheDesktop() {
        for (const Theme theme : {Theme::Dark, Theme::System}) {
            applyTheme(theme);
            // The desktop is light here, so this stands for a theme that was chosen while it was dark.
            QApplication::setPalette(QPalette(Qt::black));
            QEvent change(QEvent::ThemeChange);
            QApplication::sendEvent(window()->windowHandle(), &change);
            QCOMPARE(isDark(QApplication::palette()), theme == Theme::Dark);
        }
    }

    void noStrayWindowFlashesUp() {
        const WindowSpy spy;
        openTask();
        settle();
        for (const auto page : {Workspace::Page::Task, Workspace::Page::Template, Workspace::Page::Export}) {
            m_window->workspace()->showPage(page);
        }
        QCOMPARE(spy.opened, QString());
    }

    void everyPageHasNamedControlsAndFitsASmallScreen() {
        QCOMPARE(test::unnamedControls(window()).join("; "), QString());
        openTask();
        settle();
        for (const Qt::Key page : {Qt::Key_1, Qt::Key_3, Qt::Key_4, Qt::Key_5}) {
            shortcut(page);
            QCoreApplication::processEvents();
            QCOMPARE(test::unnamedControls(window()).join("; "), QString());
            QCOMPARE(test::controlsThatTabSkips(window()).join("; "), QString());
            QCOMPARE(m_window->minimumSizeHint().expandedTo({1366, 700}), QSize(1366, 700));
        }
    }

private:
    void launch() {
        m_window.emplace();
        m_window->showStartPage();
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(window()));
    }

    void openTask() {
        m_window->open(m_folder->path());
        QTRY_VERIFY(m_window->workspace());
    }

    void settle() {
        QTRY_VERIFY_WITH_TIMEOUT(m_window->workspace() && !m_window->workspace()->validation().isUnderWay(), 30'000);
    }

    void shortcut(Qt::Key key) { QTest::keyClick(m_window->windowHandle(), key, Qt::ControlModifier); }

    QWidget* window() { return &*m_window; }
    Document& document() { return m_window->workspace()->document(); }

    QString messages() {
        QString text;
        for (const Banner* banner : m_window->findChildren<Banner*>()) {
            text += banner->isVisible() ? banner->text() : QString();
        }
        return text;
    }

    std::optional<test::PrivateHome> m_home;
    std::optional<test::TemporaryFolder> m_folder;
    std::optional<MainWindow> m_window;
};

QTEST_MAIN(MainWindowTest)
#include "main_window_test.moc"
