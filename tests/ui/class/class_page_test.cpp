#include "core/annotation/reference_json.h"
#include "core/authoring/pointing.h"
#include "core/task/task_folder.h"
#include "tests/support/annotations.h"
#include "tests/support/binary_search.h"
#include "tests/support/gestures.h"
#include "tests/support/menus.h"
#include "tests/support/private_home.h"
#include "ui/builder/annotation_edits.h"
#include "ui/builder/annotation_tree.h"
#include "ui/class/class_grid.h"
#include "ui/class/class_page.h"
#include "ui/class/group_list.h"
#include "ui/class/score_chart.h"
#include "ui/common/banner.h"
#include "ui/common/labels.h"
#include "ui/document/file_edits.h"
#include "ui/document/reference_edits.h"
#include "ui/reference/reference_page.h"
#include "ui/run/run_cursor.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/suggest/suggestion_card.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTabBar>
#include <QTextEdit>
#include <QWindow>

using namespace waymark;
using namespace waymark::ui;
using test::control;
using test::press;
namespace search = test::binary_search;

namespace {

constexpr int testCount = 5;
constexpr int orderColumn = ClassModel::FirstCriterionColumn + testCount;

Task searchTask() {
    Annotation order = test::before({test::value("7", fairScope("test_left")), test::value("3", fairScope("test_left")),
                                     test::value("1", fairScope("test_left"))});
    order.name = "halves";
    order.failureMessage = "Halve the range.";
    Task task = search::task();
    task.trackingId = "0b0e9a52-7f0c-4a51-9d38-5e2f6c1a7b44";
    const Reference reference{.name = "binary", .annotations = {order, test::forbidCall("list.index")}};
    task.references = {{"binary", QByteArray::fromStdString(referenceToJson(reference))}};
    return task;
}

FileMap moodleDownload() {
    const auto path = [](const QString& student, const char* file = "search.py") {
        return student + "_assignsubmission_file/" + file;
    };
    return {{path("Ada_1"), search::solution},
            {path("Ben <b>_2", "hw/Search.py"), search::recursive},
            {path("Cleo_3"), search::linear},
            {path("Dan_4"), QByteArray(search::linear).replace("found", "at")},
            {path("Émile_5"), QByteArray(search::solution).replace("return -1", "return None")},
            {path("Fay_6"), "def search(items, target)\n"}};
}

} // namespace

class ClassPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        QSettings().clear();
        m_task.emplace(taskToFiles(searchTask()));
        m_download.emplace(moodleDownload());
        launch();
    }

    void cleanup() { m_window.reset(); }

    void aDroppedDownloadFillsTheGrid() {
        dropDownload();
        QCOMPARE(column(ClassModel::NameColumn), "Ada, Ben <b>, Cleo, Dan, Émile, Fay");
        QCOMPARE(column(ClassModel::ResultColumn),
                 "Passes, Passes, Fits no reference, Fits no reference, Fails tests, Does not compile");
        QCOMPARE(column(ClassModel::ScoreColumn), "7, 7, 6, 6, 5, 0");
        QCOMPARE(column(orderColumn), "Met, Met, Not met, Not met, Met, Not met");
        QCOMPARE(results().heading(orderColumn)->title, "halves");
        QCOMPARE(results().passRate(orderColumn), 0.5);
        QVERIFY(m_page->findChild<ScoreChart*>()->accessibleDescription().startsWith("2 of 6 pass"));
        QCOMPARE(m_page->findChild<Label*>("classStatus")->text(), "Moodle · 6 students");

        click(2, ClassModel::NameColumn);
        const auto* feedback = control<QTextEdit>(m_page, "Feedback as the student sees it");
        QVERIFY(feedback && feedback->toPlainText().contains("Halve the range."));
        QTRY_VERIFY_WITH_TIMEOUT(control(&*m_window, "Run All"), 30'000); // Until then, Stop comes and goes.
        QCOMPARE(test::unnamedControls(m_page), QStringList());
        QCOMPARE(test::controlsThatTabSkips(&*m_window).join(", "), "");
        QVERIFY(m_window->minimumSizeHint().width() <= 1366 && m_window->minimumSizeHint().height() <= 700);
    }

    void itSortsSearchesAndFilters() {
        dropDownload();
        const QHeaderView* header = m_grid->horizontalHeader();
        const QPoint score(header->sectionViewportPosition(ClassModel::ScoreColumn) + 9, header->height() - 5);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, score);
        QCOMPARE(column(ClassModel::ScoreColumn), "0, 5, 6, 6, 7, 7");
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, score);
        QCOMPARE(column(ClassModel::ScoreColumn), "7, 7, 6, 6, 5, 0");

        key(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(m_window->focusWidget(), "EMI");
        QCOMPARE(names(), "Émile");
        control<QLineEdit>(m_page, "Find a student")->clear();
        QTest::keyClick(control<QComboBox>(m_page, "Show"), Qt::Key_Down);
        QCOMPARE(names(), "Ada, Ben <b>");
        QTest::keyClick(control<QComboBox>(m_page, "Show"), Qt::Key_Up);

        auto* groups = m_page->findChild<GroupList*>();
        QTRY_COMPARE(groups->count(), 3);
        QCOMPARE(groups->item(0)->text(), "2: Fits no reference. Misses “halves”");
        QTest::mouseClick(groups->viewport(), Qt::LeftButton, {}, groups->visualItemRect(groups->item(0)).center());
        QCOMPARE(names(), "Cleo, Dan");
        auto* chart = m_page->findChild<ScoreChart*>();
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->barRect(5).center().toPoint());
        QCOMPARE(names(), "Émile");
        QVERIFY(groups->selectedItems().isEmpty());
        QTest::keyClick(chart, Qt::Key_Right);
        QCOMPARE(names(), "Cleo, Dan");
        press(m_page, "Remove the filter");

        click(0, orderColumn);
        test::chooseFromContextMenu(m_grid->viewport(), cell(0, orderColumn), "Show Only Who Misses This");
        QCOMPARE(names(), "Cleo, Dan, Fay");
    }

    void aCellOpensOnTheTimeline() {
        dropDownload();
        const auto missing = std::ranges::find(results().grade(4)->tests, "test_missing", &TestGrade::name);
        const auto position = static_cast<int>(missing - results().grade(4)->tests.begin());
        click(4, ClassModel::FirstCriterionColumn + position);
        key(Qt::Key_Return);
        QTRY_VERIFY(!m_page->isVisible());
        const auto* reference = m_window->findChild<ReferencePage*>();
        const auto* cursor = reference->findChild<RunCursor*>();
        QCOMPARE(cursor->run()->name(), "Émile");
        QTRY_COMPARE(cursor->run()->footprint().testAt(cursor->playhead().value_or(0)), TestId(position));

        key(Qt::Key_4, Qt::ControlModifier);
        click(2, orderColumn);
        QTest::mouseDClick(m_grid->viewport(), Qt::LeftButton, {}, cell(2, orderColumn));
        QTRY_COMPARE(cursor->run()->name(), "Cleo");
        QCOMPARE(document().references().placeOf(reference->findChild<AnnotationTree*>()->currentId()).parent,
                 results().heading(orderColumn)->annotation);
        QTRY_COMPARE(cursor->run()->footprint().testAt(cursor->playhead().value_or(0)),
                     cursor->run()->footprint().findTest("test_left").value());
    }

    void anEditedReferenceScoresAgainAndEditedTestsOutdate() {
        dropDownload();
        click(2, ClassModel::NameColumn);
        // With the download gone, nothing could run.
        m_download.reset();
        removeAnnotations(document(), "Delete", {results().heading(orderColumn)->annotation});
        settle();
        QCOMPARE(column(ClassModel::ScoreColumn), "6, 6, 6, 6, 4, 0");
        QCOMPARE(results().notesColumn(), orderColumn + 1);
        QCOMPARE(m_grid->currentStudent(), 2);
        document().undoStack().undo();
        document().edit("Points", [](Task& task) { task.settings.testPoints["test_empty"] = 3; });
        settle();
        QCOMPARE(column(ClassModel::ScoreColumn), "9, 9, 8, 8, 5, 0");

        m_download.emplace(moodleDownload());
        dropDownload();
        setContent(document(), "test/test_search.py", QByteArray(search::tests).replace("1), -1)", "1), None)"));
        QVERIFY(messages().contains("outdated"));
        document().undoStack().undo();
        QVERIFY(!messages().contains("outdated"));
        document().undoStack().redo();
        press(m_page, "Run Again");
        settle();
        QCOMPARE(column(ClassModel::ScoreColumn), "6, 6, 5, 5, 8, 0");
        QCOMPARE(messages(), "");
    }

    void stopKeepsWhatIsDoneAndResumeDoesTheRest() {
        m_download->write("Zed_7_assignsubmission_file/search.py",
                          "import time\n" +
                              QByteArray(search::linear).replace("found = -1", "found = -1; time.sleep(0.3)"));
        test::dropPaths(m_page, {m_download->path()});
        QTRY_COMPARE_WITH_TIMEOUT(results().gradedCount(), 6, 30'000);
        press(m_page, "Stop the class");
        QCOMPARE(column(ClassModel::ResultColumn).section(", ", -1), "Not run yet");
        QCOMPARE(messages(), "");
        test::answerWith("Cancel");
        writeGrades("Plain CSV…");

        press(m_page, "Resume");
        settle();
        QCOMPARE(results().gradedCount(), 7);
    }

    void marksGiveSuggestionsAndAreRemembered() {
        removeReference(document(), document().references().entries().front().id);
        dropDownload();
        click(1, ClassModel::NameColumn);
        press(m_page, "Good");
        click(2, ClassModel::NameColumn);
        key(Qt::Key_Down, Qt::ShiftModifier);
        key(Qt::Key_B, Qt::ControlModifier);
        auto* tabs = control<QTabBar>(m_page, "Details");
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(2).center());
        QTRY_COMPARE(m_page->findChild<Label*>("suggestionSummary")->text(),
                     "From 2 good and 2 bad runs. 2 bad runs pass today.");
        addFirstSuggestion(m_page);
        settle();
        QCOMPARE(column(ClassModel::ResultColumn).section(", ", 0, 3),
                 "Passes, Passes, Fits no reference, Fits no reference");
        document().undoStack().undo();
        QVERIFY(document().references().entries().empty());

        launch();
        press(m_page, "Reopen the Last");
        settle();
        QCOMPARE(results().mark(1), ClassModel::Mark::Good);
        QCOMPARE(results().mark(3), ClassModel::Mark::Bad);
    }

    void theReferencePageSuggestsFromSamplesAlone() {
        removeReference(document(), document().references().entries().front().id);
        addSample(document(), "linear", false, {{"search.py", search::linear}});
        key(Qt::Key_3, Qt::ControlModifier);
        const auto* reference = m_window->findChild<ReferencePage*>();
        press(reference, "Suggest");
        addFirstSuggestion(reference);
        QCOMPARE(document().undoStack().undoText(), "Add Suggestion");
        QTRY_VERIFY_WITH_TIMEOUT(m_window->workspace()->validation().isComplete(), 30'000);
        QCOMPARE(m_window->workspace()->validation().problems().size(), 0);
    }

    void workBecomesASampleOrStartsAReference() {
        dropDownload();
        click(1, ClassModel::NameColumn);
        QVERIFY(!control(m_page, "Start a Reference from This Run"));
        test::chooseAfter([&] { press(m_page, "Keep"); }, "Keep as a Sample That Should Pass");
        QTRY_COMPARE(document().task().samples.size(), 1);
        QCOMPARE(document().task().samples[0].files["search.py"], search::recursive);

        click(2, ClassModel::NameColumn);
        press(m_page, "Start a Reference from This Run");
        QTRY_COMPARE(document().references().entries().size(), 2);
        const Reference& made = document().references().findByName("binary-2")->reference;
        QVERIFY(made.annotations.back() == test::forbidCall("list.index"));
        QVERIFY(m_window->findChild<ReferencePage*>()->isVisible());
        settle();
        QCOMPARE(column(ClassModel::ResultColumn).section(", ", 0, 3), "Passes, Passes, Passes, Passes");
        QCOMPARE(column(ClassModel::ScoreColumn), "7, 7, 7, 7, 5, 0");
    }

    void everyGradeFileIsWritten() {
        dropDownload();
        const test::TemporaryFolder out(
            FileMap{{"sheet.csv", "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n"
                                  "Participant 3,Cleo,Submitted,,14.00,Yes\n"}});
        const auto write = [&](const QString& format, const QString& file) {
            writeGrades(format);
            QTRY_VERIFY2(messages().contains(out.path(file)), qPrintable(messages()));
        };
        test::chooseFile(out.path("plain"));
        write("Plain CSV…", "plain.csv");
        QVERIFY(out.read("plain.csv").contains("Émile"));
        test::chooseFile(out.path("all.xml"));
        write("JUnit XML…", "all.xml");
        QVERIFY(out.read("all.xml").contains("Ben &lt;b"));
        test::onDialog([&](QDialog* dialog) {
            press(dialog, "New Assignment");
            test::chooseFile(out.path("canvas.csv"));
        });
        write("Canvas CSV…", "canvas.csv");
        QVERIFY(out.read("canvas.csv").contains("Binary search"));
        test::onDialog([&](QDialog* dialog) {
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(out.path("sheet.csv"));
            dialog->accept();
            test::chooseFile(out.path("filled.csv"));
        });
        write("Moodle Worksheet…", "filled.csv");
        QVERIFY2(out.read("filled.csv").contains("12.00"), out.read("filled.csv"));
        test::chooseFile(out.path());
        write("Feedback Pages…", "binary-search-feedback");
        QVERIFY(out.read("binary-search-feedback/Cleo.html").contains("Halve the range."));
    }

    void nothingIsGradedWhileAFileOfTheTaskIsMissing() {
        QVERIFY(QFile::remove(m_task->path("test/test_search.py")));
        launch();
        test::dropPaths(m_page, {m_download->path()});
        QTRY_VERIFY(messages().contains("a file of the task is missing"));
        QCOMPARE(results().gradedCount(), 0);

        QTRY_VERIFY(!m_window->workspace()->validation().problems().isEmpty());
        m_window->workspace()->reveal(m_window->workspace()->validation().problems().first());
        press(&*m_window, "Take Off the List");
        QVERIFY(document().task().missingFiles.isEmpty());
    }

    void aBadDownloadSaysWhyAndKeepsTheClass() {
        dropDownload();
        m_task->write("broken.zip", "PK no zip");
        test::dropPaths(m_page, {m_task->path("broken.zip")});
        QTRY_VERIFY(messages().contains("broken.zip"));
        QCOMPARE(results().gradedCount(), 6);
        QVERIFY(m_page->session().isComplete());
    }

    void tamperingIsFlaggedAndNamesStayInSight() {
        ClassModel model;
        ClassFilter filter(model);
        ClassGrid grid(filter);
        model.setStudents({{.name = "Ada"}, {.name = "Eve"}});
        GradedSubmission row{.grade = {.passed = true, .tests = {60, {.name = "test", .outcome = Outcome::Passed}}}};
        model.addResults({{0, std::make_shared<GradedSubmission>(row)}});
        row.grade.passed = false;
        row.grade.violations = {{"List.java", "List.add", 4, "It was changed."}};
        model.addResults({{1, std::make_shared<GradedSubmission>(row)}});
        filter.setShow(ClassFilter::Show::Tampered);
        QCOMPARE(filter.rowCount(), 1);
        QCOMPARE(filter.index(0, ClassModel::ResultColumn).data(), "Changes protected code");
        row.grade.isCompileError = true;
        model.addResults({{1, std::make_shared<GradedSubmission>(row)}});
        QCOMPARE(filter.index(0, ClassModel::ResultColumn).data(), "Does not compile");
        QVERIFY(filter.index(0, model.notesColumn()).data().toString().contains("It was changed."));

        grid.show();
        const QRect name = grid.visualRect(filter.index(0, ClassModel::NameColumn)).adjusted(0, 0, -2, 0);
        const QImage before = grid.viewport()->grab(name).toImage();
        grid.horizontalScrollBar()->setValue(700);
        QCOMPARE(grid.horizontalScrollBar()->value(), 700);
        QCOMPARE(grid.viewport()->grab(name).toImage(), before);
        QCOMPARE(grid.indexAt(name.center()).column(), ClassModel::NameColumn);
    }

private:
    void launch() {
        applyTheme(Theme::Light);
        m_window.emplace();
        m_window->resize(1366, 740);
        m_window->open(m_task->path());
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(&*m_window));
        QTRY_VERIFY(m_window->workspace());
        key(Qt::Key_4, Qt::ControlModifier);
        m_page = m_window->findChild<ClassPage*>();
        m_grid = m_page->findChild<ClassGrid*>();
        new QAbstractItemModelTester(&results(), &results());
        new QAbstractItemModelTester(m_grid->model(), m_grid->model());
    }

    void dropDownload() {
        test::dropPaths(m_page, {m_download->path()});
        QTRY_COMPARE(m_page->session().download(), m_download->path());
        settle();
    }

    void settle() { QTRY_VERIFY2_WITH_TIMEOUT(m_page->session().isComplete(), qPrintable(messages()), 30'000); }

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(m_window->windowHandle(), key, modifiers);
    }

    QPoint cell(int row, int column) { return m_grid->visualRect(m_grid->model()->index(row, column)).center(); }
    void click(int row, int column) { QTest::mouseClick(m_grid->viewport(), Qt::LeftButton, {}, cell(row, column)); }

    void writeGrades(const QString& format) {
        QTRY_VERIFY(control(m_page, "Write Grades")->isEnabled());
        test::chooseAfter([&] { press(m_page, "Write Grades"); }, format);
    }

    static void addFirstSuggestion(const QWidget* within) {
        QTRY_VERIFY_WITH_TIMEOUT(
            within->findChild<SuggestionCard*>() && within->findChild<SuggestionCard*>()->isEnabled(), 30'000);
        QTest::mouseClick(within->findChild<SuggestionCard*>()->findChild<QAbstractButton*>(), Qt::LeftButton);
    }

    QString column(int column) {
        QStringList texts;
        for (int row = 0; row < m_grid->model()->rowCount(); ++row) {
            texts << m_grid->model()->index(row, column).data().toString();
        }
        return texts.join(", ");
    }

    QString names() {
        QStringList texts = column(ClassModel::NameColumn).split(", ");
        texts.sort();
        return texts.join(", ");
    }

    QString messages() {
        QString text;
        for (const Banner* banner : m_page->findChildren<Banner*>(Qt::FindDirectChildrenOnly)) {
            text += banner->isHidden() ? QString() : banner->text();
        }
        return text;
    }

    ClassModel& results() { return m_page->session().model(); }
    Document& document() { return m_window->workspace()->document(); }

    test::PrivateHome m_home;
    std::optional<test::TemporaryFolder> m_task;
    std::optional<test::TemporaryFolder> m_download;
    std::optional<MainWindow> m_window;
    ClassPage* m_page = nullptr;
    ClassGrid* m_grid = nullptr;
};

QTEST_MAIN(ClassPageTest)
#include "class_page_test.moc"
