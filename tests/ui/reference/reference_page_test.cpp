#include "core/annotation/reference_json.h"
#include "core/grading/grader.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/annotations.h"
#include "tests/support/binary_search.h"
#include "tests/support/gestures.h"
#include "tests/support/menus.h"
#include "tests/support/outline.h"
#include "tests/support/private_home.h"
#include "tests/support/python_task.h"
#include "tests/support/reference_gestures.h"
#include "ui/builder/annotation_model.h"
#include "ui/builder/annotation_tree.h"
#include "ui/builder/growth_plot.h"
#include "ui/builder/refresh_banner.h"
#include "ui/builder/reviewer.h"
#include "ui/common/code_editor.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/runs.h"
#include "ui/reference/reference_page.h"
#include "ui/run/run_cursor.h"
#include "ui/run/source/source_view.h"
#include "ui/run/timeline/timeline_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QLabel>
#include <QSignalSpy>
#include <QSplitter>
#include <QTextBlock>
#include <QTreeWidget>

using namespace waymark;
using namespace waymark::test;
using namespace waymark::ui;

namespace {

constexpr int patience = 60'000;

/// The page on a task that really runs.
struct Screen {
    explicit Screen(Task task) : document(std::move(task)) {
        page.resize(1300, 700);
        page.show();
        settle();
    }

    void settle() {
        page.activateWindow();
        QTRY_VERIFY_WITH_TIMEOUT(page.isActiveWindow() && !runs.isBusy() && !reviewer->isBusy(), patience);
    }

    QString text() const { return outline(document.references().childrenOf(model->reference(), 0)); }
    QString label(const char* name) const { return page.findChild<QLabel*>(name)->text(); }
    QString selected() const { return tree->currentIndex().data().toString(); }
    QString summary() const { return page.findChild<QAbstractButton*>("sampleSummary")->text(); }
    QString atPlayhead() const {
        return QString::fromStdString(display(cursor->run()->footprint().valueAt(*cursor->playhead())));
    }

    QString verdict(const QModelIndex& row, int column) const {
        return row.siblingAtColumn(column).data(Qt::AccessibleTextRole).toString();
    }

    Step stepOf(const char* literal, const char* test) const {
        const ValueQuery query{Literal::parse(literal), {}, {.test = test}};
        return Evaluator(cursor->run()->index()).nextMatch({.kind = ValueAnnotation{query}}).value();
    }

    void chooseOnLine(int line, const QString& entry) {
        const auto [source, place] = sourceLine(&page, line);
        chooseFromContextMenu(source, place, entry);
        settle();
    }

    void addSample(const QString& name, const QString& source, bool shouldPass) {
        test::addSample(&page, name, source, shouldPass);
        settle();
    }

    Document document;
    Runs runs{document};
    ReferencePage page{document, runs};
    Reviewer* reviewer = page.findChild<Reviewer*>();
    RunCursor* cursor = page.findChild<RunCursor*>();
    AnnotationTree* tree = page.findChild<AnnotationTree*>();
    AnnotationModel* model = page.findChild<AnnotationModel*>();
    QAbstractItemModelTester tester{model, QAbstractItemModelTester::FailureReportingMode::QtTest};
};

} // namespace

class ReferencePageTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::Light); }

    void growthIsPlottedAndOwnCodeRuns() {
        const QByteArray tests = "import unittest\nfrom work import f\nclass T(unittest.TestCase):\n"
                                 "    def test_sizes(self):\n        for n in (8, 16, 32, 64): f(list(range(n)))\n";
        Task task = pythonTask({{"work.py", "def f(xs):\n    return [x in xs for x in xs]\n"}}, {{"test_f.py", tests}});
        Annotation own = returns("16");
        valueQuery(own.kind)->comparison = {"lambda a, b: a == len(b)"};
        const Reference reference{.annotations = {{TimeComplexityAnnotation{"f", {Growth::Linear}}}, own}};
        task.references = {{"main", QByteArray::fromStdString(referenceToJson(reference))}};
        Screen screen(task);
        const auto explanationOf = [&](int row) {
            screen.tree->select({AnnotationModel::idOf(screen.model->index(row, 0))});
            screen.settle();
            return screen.label("explanation");
        };
        QVERIFY(explanationOf(0).startsWith("The growth is quadratic, and should be linear"));
        const auto* plot = screen.page.findChild<GrowthPlot*>();
        QVERIFY(plot->isVisible() && plot->accessibleDescription().startsWith("73 steps at size 8;"));
        explanationOf(1);
        QVERIFY(!plot->isVisible());
        QCOMPARE(screen.verdict(screen.model->index(1, 0), 1), "Met");
    }

    void aNewUserTellsBinarySearchFromALinearScan() {
        Screen screen(binary_search::task());
        screen.addSample("recursive", binary_search::recursive, true);
        screen.addSample("linear", binary_search::linear, false);
        QTRY_COMPARE(screen.summary(), "1 wrong");

        auto* runs = control<QComboBox>(&screen.page, "Run");
        QTest::keyClick(runs, Qt::Key_Home);
        screen.settle();
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        QCOMPARE(screen.text().count("In order"), 3);
        QTRY_COMPARE(screen.summary(), "All 3 right");

        QTest::keyClick(runs, Qt::Key_End);
        screen.settle();
        QCOMPARE(runs->currentText(), "linear – fits no reference");
        QCOMPARE(screen.label("complaint"), "Fails, and the student is not told why.");
        QVERIFY2(screen.label("explanation").contains("3 should come after 7"),
                 qPrintable(screen.label("explanation")));
        QCOMPARE(std::ranges::count(screen.reviewer->review().marks.arrows, true, &OrderArrow::broken), 2);

        press(&screen.page, "Write Message");
        QTest::keyClicks(QApplication::focusWidget(), "Look at the middle, then drop half.");
        screen.settle();
        QCOMPARE(screen.label("complaint"), "Student sees: Look at the middle, then drop half.");

        // What is saved grades as the page said.
        const Task task = screen.document.snapshot().toTask();
        const Grader grader(task, {});
        for (const Sample& sample : task.samples) {
            const Footprint footprint = *grader.run(sample.files);
            const Grade grade = evaluateRun(task, footprint, *grader.references());
            QCOMPARE(grade.passed, sample.shouldPass);
            if (!sample.shouldPass) {
                QCOMPARE(screen.reviewer->review().report.toStdString(), studentReport(grade, footprint));
            }
        }
    }

    void pickingAFailingSampleShowsWhereAndWhy() {
        Screen screen(loadTask(exampleFolder("insertion-sort")));
        screen.page.showRun("samples/fail/selection");
        screen.settle();
        QCOMPARE(screen.selected(), "[1, 3, 6, 8, 9, 2, 7, 4]");
        QCOMPARE(screen.verdict(screen.tree->currentIndex(), AnnotationModel::SolutionColumn), "Met");
        QCOMPARE(screen.verdict(screen.tree->currentIndex(), AnnotationModel::RunColumn), "Not met");
        QVERIFY(screen.label("explanation").contains("nearest value differs"));
        QVERIFY(screen.label("complaint").contains("stages of an insertion sort"));
        const auto& marks = screen.reviewer->review().marks.marks;
        const auto miss = std::ranges::find(marks, Mark::State::Missed, &Mark::state);
        QVERIFY(miss != marks.end() && miss->selected);
        const Step nearest = miss->step;
        QCOMPARE(screen.cursor->playhead(), nearest);
        QCOMPARE(screen.atPlayhead(), "[1, 2, 3, 8, 9, 6, 7, 4]");

        screen.cursor->setPlayhead(0);
        press(&screen.page, "Nearest: go to line 7");
        QCOMPARE(screen.cursor->playhead(), nearest);
        press(&screen.page, "Compare");
        QVERIFY(screen.cursor->comparedRun() == screen.runs.run("solution"));
        QCOMPARE(unnamedControls(screen.page.findChild<QSplitter*>()->widget(0)).join(", "), "");
        QVERIFY(screen.page.minimumSizeHint().width() < 1200 && screen.page.minimumSizeHint().height() < 640);

        screen.page.showRun("samples/fail/built-in");
        screen.settle();
        QCOMPARE(screen.selected(), "never calls sorted");
        QCOMPARE(screen.cursor->run()->footprint().valueAt(*screen.cursor->playhead()).bytes(), "sorted");
    }

    void selectionAndPlayheadFollowEachOther() {
        Screen screen(binary_search::task());
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        const QModelIndex second = screen.model->index(1, 0, screen.model->index(0, 0, screen.model->index(0, 0)));
        QTest::mouseClick(screen.tree->viewport(), Qt::LeftButton, {}, screen.tree->visualRect(second).center());
        screen.settle();
        QCOMPARE(screen.atPlayhead(), screen.selected());
        QTest::keyClick(screen.tree, Qt::Key_Down);
        screen.settle();
        QCOMPARE(screen.atPlayhead(), second.siblingAtRow(2).data().toString());

        screen.cursor->setPlayhead(screen.reviewer->review().marks.marks.back().step);
        QCOMPARE(screen.selected(), "8");

        screen.page.reveal("binary-search", AnnotationModel::idOf(second));
        screen.settle();
        QCOMPARE(screen.tree->currentIndex(), second);
        QCOMPARE(screen.atPlayhead(), screen.selected());
    }

    void valuesAreRequiredByKeyAndByDrag() {
        Screen screen(binary_search::task());
        auto* timeline = screen.page.findChild<TimelineView*>();
        timeline->setFocus();
        screen.cursor->setPlayhead(screen.stepOf("112", "test_left"));
        QTest::keyClick(timeline, Qt::Key_Return, Qt::ControlModifier);
        QTest::keyClick(timeline, Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(screen.text(), "112");
        screen.cursor->setPlayhead(screen.stepOf("105", "test_left"));
        press(&screen.page, "Forbid");
        const QPoint below = screen.tree->viewport()->rect().center() + QPoint(0, 40);
        drop(screen.tree->viewport(),
             SubjectMimeData(Subject::valueAt(screen.cursor->run(), screen.stepOf("217", "test_last"))), below);
        QCOMPARE(screen.text(), "112, Not(105), 217");
        screen.settle();
        QCOMPARE(screen.verdict(screen.model->index(1, 0), AnnotationModel::SolutionColumn), "Not met");

        drop(screen.tree->viewport(),
             SubjectMimeData(Subject::valueAt(screen.cursor->run(), screen.stepOf("180", "test_missing"))), below);
        QCOMPARE(screen.text(), "112, Not(105), 217");
        QVERIFY(screen.page.findChild<Banner*>("notice")->text().contains("own input"));

        const auto* names = screen.page.findChild<QLineEdit*>("test")->completer()->model();
        QCOMPARE(names->rowCount(), 5);
    }

    void aLaneOrItsBrushedPartIsRequiredInOrder() {
        Screen screen(binary_search::task());
        const Lanes& lanes = screen.cursor->run()->lanes();
        const Lane& mid = *std::ranges::find(lanes.all(), "mid", &Lane::variable);
        screen.cursor->setLane(lanes.idOf(mid));
        screen.cursor->setBrush(StepRange{mid.steps[1], mid.steps[3]});
        press(&screen.page, "Require");
        QCOMPARE(screen.text(), "In order(11, 13)");

        QMenu menu;
        screen.cursor->populateMenu(&menu, {screen.cursor->run(), PointedLane{lanes.idOf(mid)}});
        menu.popup({});
        choose("Require the states of mid in order");
        QVERIFY(screen.text().startsWith("In order(11, 13), All of(In order(7, 11, 13, 14), "));
    }

    void aScriptsReferenceIsReadOnlyUntilItIsConverted() {
        Task task = binary_search::task();
        task.references = {{"probe", "import pybryt\npybryt.Value(156)\n", ReferenceFormat::Script}};
        Screen screen(task);
        QTRY_COMPARE(screen.verdict(screen.model->index(0, 0), AnnotationModel::SolutionColumn), "Met");
        screen.chooseOnLine(2, "Forbid calling len");
        QCOMPARE(screen.text(), "156");
        press(&screen.page, "Make Editable");
        screen.chooseOnLine(2, "Forbid calling len");
        QCOMPARE(screen.text(), "156, never calls len");
    }

    void valuesFromASampleFollowItToAnotherFolder() {
        Screen screen(binary_search::task());
        screen.addSample("mine", binary_search::solution, false);
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        const Task before = screen.document.snapshot().toTask();
        moveEntry(screen.document, "samples/fail/mine", "samples/pass/renamed");
        screen.document.undoStack().undo();
        QVERIFY(screen.document.snapshot().toTask() == before);
        screen.document.undoStack().redo();
        setContent(screen.document, "samples/pass/renamed/search.py",
                   QByteArray(binary_search::solution).replace("(items) - 1", "(items) - 2"));
        screen.settle();
        press(&screen.page, "Refresh");
        QTRY_VERIFY(screen.text().startsWith("All of(In order(6, "));
    }

    void refreshSaysWhenASampleIsGone() {
        Screen screen(binary_search::task());
        screen.addSample("mine", binary_search::solution, true);
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        removeEntries(screen.document, {"samples/pass/mine"});
        screen.settle();
        press(&screen.page, "Refresh Values");
        QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
        const auto* changes = QApplication::activeModalWidget()->findChild<QTreeWidget*>();
        QCOMPARE(changes->topLevelItem(0)->child(0)->text(2), "Its sample is no longer in the task.");
    }

    void changedTestsAreRefreshedInOneUndoStep() {
        Screen screen(binary_search::task());
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        const QString before = screen.text();
        setContent(screen.document, "test/test_search.py",
                   QByteArray(binary_search::tests).replace("108), 2", "123), 5"));
        screen.settle();
        QCOMPARE(screen.verdict(screen.model->index(0, 0), AnnotationModel::SolutionColumn), "Not met");

        press(&screen.page, "Refresh");
        QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
        const QTreeWidgetItem* change = QApplication::activeModalWidget()->findChild<QTreeWidget*>()->topLevelItem(0);
        QCOMPARE(change->child(0)->text(1) + '>' + change->child(0)->text(2), "1>5");
        QCOMPARE(screen.text(), QString(before).replace("7, 3, 1, 2", "7, 3, 5"));
        press(QApplication::activeModalWidget(), "Undo");
        QCOMPARE(screen.text(), before);
    }

    void aVerdictFromBeforeAnEditSaysSo() {
        Screen screen(binary_search::task());
        setContent(screen.document, "solution/search.py", "def search(items, target):\n    return 0\n");
        screen.runs.stop();
        const auto* notice = screen.page.findChild<Banner*>("outdated");
        QVERIFY(notice->isVisible());
        press(notice, "Run");
        screen.settle();
        QVERIFY(!notice->isVisible());
        QVERIFY(screen.label("verdict").startsWith("0 of"));
    }

    void aBrokenSolutionRefreshesNothing() {
        Screen screen(binary_search::task());
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        const QString before = screen.text();
        setContent(screen.document, "solution/search.py", QByteArray(binary_search::solution).replace("<=", "<"));
        screen.settle();
        press(&screen.page, "Refresh Values");
        QTRY_VERIFY(screen.page.findChild<RefreshBanner*>()->text().contains("passed its tests"));
        QCOMPARE(screen.text(), before);
    }

    void aSampleWithATypingErrorIsNotTakenForACaughtMethod() {
        Screen screen(binary_search::task());
        screen.chooseOnLine(4, "Require mid after each pass of this loop");
        screen.addSample("slip", "def search(items, target)\n    return -1\n", false);
        QTRY_COMPARE(control<QComboBox>(&screen.page, "Run")->currentText(), "slip – does not compile");
        QVERIFY(screen.label("complaint").contains("SyntaxError"));
        const QSignalSpy edits(&screen.page, &ReferencePage::editRequested);
        press(&screen.page, "Edit Its Code");
        QCOMPARE(edits.value(0).value(0), "samples/fail/slip/search.py");
    }

    void aSubmissionFromOutsideIsTriedAndThenFiled() {
        Screen screen(binary_search::task());
        const TemporaryFolder folder({{"ada.py", binary_search::linear}});
        chooseFile(folder.path("ada.py"));
        chooseAfter([&] { press(&screen.page, "Samples"); }, "Try a Submission…");
        screen.settle();
        screen.chooseOnLine(3, "Require found after each pass of this loop");
        QVERIFY(!screen.document.references().entries().front().toFile().content.contains("origin"));

        chooseAfter([&] { press(&screen.page, "Samples"); }, "File as Should Fail");
        screen.settle();
        QCOMPARE(screen.document.task().samples.value(0).location(), "samples/fail/ada");
        chooseAfter([&] { press(&screen.page, "Samples"); }, "File as Should Pass");
        screen.settle();
        QTRY_COMPARE(control<QComboBox>(&screen.page, "Run")->currentText(), "ada – passes");
        QCOMPARE(control<QComboBox>(&screen.page, "Run")->count(), 2);
    }

    void aFileWithEveryonesNameGoesByItsFolder() {
        Screen screen(binary_search::task());
        const TemporaryFolder folder({{"ada/search.py", binary_search::linear}});
        screen.page.showRun(screen.runs.addSubmission(folder.path("ada/search.py")));
        QCOMPARE(screen.runs.submissions().last().name, "ada");
        chooseAfter([&] { press(&screen.page, "Samples"); }, "Remove from the List");
        screen.settle();
        QCOMPARE(screen.runs.submissions().size(), 1);

        press(&screen.page, "Add sample");
        QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
        QWidget* dialog = QApplication::activeModalWidget();
        chooseFile(folder.path("ada/search.py"));
        press(dialog, "Load a File…");
        QCOMPARE(dialog->findChild<CodeEditor*>()->toPlainText(), binary_search::linear);
        press(dialog, "Add and Run");
        QCOMPARE(screen.document.task().samples.value(0).location(), "samples/pass/ada");
        QCOMPARE(screen.document.task().samples.value(0).files.value("search.py"), binary_search::linear);
    }
};

QTEST_MAIN(ReferencePageTest)
#include "reference_page_test.moc"
