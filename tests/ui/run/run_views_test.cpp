#include "tests/ui/run/run_views.h"

#include "tests/support/footprint_builder.h"
#include "tests/support/traced.h"
#include "ui/common/code_editor.h"
#include "ui/run/output/output_view.h"
#include "ui/run/source/source_view.h"
#include "ui/run/variables/value_preview.h"
#include "ui/run/variables/variables_view.h"
#include "ui/run/wording.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTableView>
#include <QTextBlock>
#include <QTreeView>

using namespace waymark;
using namespace waymark::test;
using namespace waymark::ui;

namespace {

class Views : public ShownViewer {
public:
    explicit Views(Footprint footprint) : ShownViewer(loadRun(std::move(footprint))) {}

    [[nodiscard]] CodeEditor* editor() const { return findChild<SourceView*>()->editor(); }
    [[nodiscard]] QTreeView* tree() const { return findChild<VariablesView*>()->tree(); }
    [[nodiscard]] ValuePreview* preview() const { return findChild<VariablesView*>()->preview(); }

    void goToEnd() const { runCursor()->setPlayhead(footprint().stepCount() - 1); }

    [[nodiscard]] OutputView* openOutput() const {
        auto* output = findChild<OutputView*>();
        findChild<QTabWidget*>()->setCurrentWidget(output);
        return output;
    }

    /// The row that these row numbers lead to from the innermost call.
    [[nodiscard]] QModelIndex row(std::initializer_list<int> rows) const {
        QModelIndex index = tree()->model()->index(0, 0);
        for (const int each : rows) {
            index = tree()->model()->index(each, 0, index);
        }
        return index;
    }

    /// `name value`, with a star for what just changed.
    [[nodiscard]] QStringList rowsUnder(const QModelIndex& parent) const {
        QStringList rows;
        for (int i = 0; i < tree()->model()->rowCount(parent); ++i) {
            const QModelIndex index = tree()->model()->index(i, 0, parent);
            rows << (index.data().toString() + ' ' + index.siblingAtColumn(1).data().toString()).trimmed() +
                        (index.data(VariablesModel::ChangedRole).toBool() ? " *" : "");
        }
        return rows;
    }
};

void clickLine(QPlainTextEdit* text, int line) {
    const QTextCursor start(text->document()->findBlockByNumber(line - 1));
    QTest::mouseClick(text->viewport(), Qt::LeftButton, {}, text->cursorRect(start).center() + QPoint(3, 0));
}

Footprint holding(std::string_view literal) {
    return FootprintBuilder().observe(literal, {.kind = ObservationKind::Assigned, .variable = "x"}).take();
}

} // namespace

class RunViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::Light); }

    void makingTheViewsLeavesTheActiveWindowAlone() {
        const Views active(holding("1"));
        const QSignalSpy changes(qApp, &QGuiApplication::focusWindowChanged);
        const RunViewer hidden;
        QApplication::processEvents();
        QCOMPARE(changes.size(), 0);
    }

    void aClickOnALineGoesToItsNextVisit() {
        const Views views(traceScript("for i in range(3):\n    x = i * 2\n"));
        const std::vector<Step>& x = views.lane("", "x").steps;
        clickLine(views.editor(), 2);
        QCOMPARE(views.playhead(), x[0]);
        QCOMPARE(views.pointed<PointedLine>().line, 2U);
        QTest::keyClick(views.editor(), Qt::Key_Return);
        QCOMPARE(views.playhead(), x[1]);
        QTest::keyClick(views.editor(), Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(views.playhead(), x[0]);

        QTest::keyClicks(views.editor(), "typed");
        QVERIFY(!views.editor()->toPlainText().contains("typed"));
        QTest::keyClick(views.editor(), Qt::Key_Up);
        openContextMenu(views.editor(), QContextMenuEvent::Keyboard)->close();
        QCOMPARE(views.pointed<PointedLine>().line, 1U);
    }

    void theSourceShowsThePlayheadsFileAndExpression() {
        const Views views(
            traceScript("import helper\nhelper.f(3)\n", {{"helper.py", "def f(n):\n    return ['é😀', n * 7]\n"}}));
        Step step = 0;
        while (display(views.footprint().valueAt(step)) != "21") {
            ++step;
        }
        views.runCursor()->setPlayhead(step);
        QVERIFY(views.editor()->toPlainText().startsWith("def f"));
        QCOMPARE(views.editor()->extraSelections().back().cursor.selectedText(), "n * 7");
    }

    void theSourceOpensAtAFailureFarDown() {
        const Views views(traceScript(QByteArray(300, '\n') + "x = 0\ny = 1 / x\n"));
        QTRY_VERIFY(views.editor()->lineAt({0, 5}) > 250);
    }

    void aChangeInALongValueIsNamedByItsPath() {
        const Views views(traceScript("t = {'rows': [[0] * 40 for _ in range(40)]}\nt['rows'][33][20] = 7\n"));
        QCOMPARE(Wording::change(views.runCursor()->run()->lanes(), views.lane("", "t").steps.back(), 40),
                 "t['rows'][33][20] = 7");
    }

    void theTreeShowsTheStackAndWhatJustChanged() {
        const Views views(traceScript(
            "limit = 2\ndef f(n, seen):\n    seen[n] = 7\n    if n:\n        f(n - 1, seen)\nf(1, [0, 0])\n"));
        const QAbstractItemModelTester tester(views.tree()->model());
        const auto& steps = views.lane("f", "seen").steps;
        views.runCursor()->setPlayhead(*std::ranges::find_if(
            steps, [&](Step step) { return display(views.footprint().valueAt(step)) == "[7, 7]"; }));
        QCOMPARE(views.rowsUnder({}), QStringList({"f(0, [0, 7])", "f(1, [0, 0])", "Globals"}));
        QCOMPARE(views.rowsUnder(views.row({})), QStringList({"n 0", "seen [7, 7] *"}));
        QCOMPARE(views.rowsUnder(views.row({1})), QStringList({"[0] 7 *", "[1] 7"}));
        QCOMPARE(views.rowsUnder(views.tree()->model()->index(2, 0)), QStringList({"limit 2"}));
    }

    void whatIsOpenAndChosenOutlastsAStep() {
        const Views views(traceScript("d = {'a': [1]}\nd['a'].append(2)\n"));
        views.runCursor()->setPlayhead(views.lane("", "d").steps.front());
        QTest::mouseClick(views.tree()->viewport(), Qt::LeftButton, {},
                          views.tree()->visualRect(views.row({0})).center());
        QCOMPARE(views.runCursor()->lane(), views.runCursor()->run()->lanes().idOf(views.lane("", "d")));
        QTest::keyClick(views.tree(), Qt::Key_Right);
        QTest::keyClick(views.tree(), Qt::Key_Down);
        QCOMPARE(views.pointed<PointedValue>().path, "['a']");

        views.goToEnd();
        QCOMPARE(views.tree()->currentIndex(), views.row({0, 0}));
        const std::unique_ptr<QMimeData> dragged(views.tree()->model()->mimeData({views.row({0, 0})}));
        QCOMPARE(dragged->text(), "[1, 2]");
        QTest::keyClick(views.tree(), Qt::Key_Return);
        QTRY_COMPARE(views.playhead(), views.lane("", "d").steps.back());
    }

    void aMillionElementsOpenInRangesThatLeadToTheChange() {
        const Views views(traceScript("big = [0] * 1_000_000\nbig[654_321] = 9\n"));
        views.goToEnd();
        QCOMPARE(views.rowsUnder(views.row({0})).size(), 100);
        QVERIFY(views.rowsUnder(views.row({0})).filter("*").join("").startsWith("[650000 … 659999]"));
        QCOMPARE(views.rowsUnder(views.row({0, 65, 43})).filter("*"), QStringList({"[654321] 9 *"}));
    }

    void aCycleEndsTheTree() {
        const Views views(traceScript("ring = [1]\nring.append(ring)\n"));
        const QAbstractItemModelTester tester(views.tree()->model());
        views.runCursor()->setPlayhead(views.lane("", "ring").steps.back());
        QCOMPARE(views.rowsUnder(views.row({0})), QStringList({"[0] 1", "[1] ↺ ring *"}));
        QVERIFY(!views.tree()->model()->hasChildren(views.row({0, 1})));
    }

    void aLongLinkedListOpensNodeByNode() {
        const Views views(traceScript("class N: pass\ndef f():\n  first = last = N()\n  for i in range(400):\n"
                                      "    last.next = N()\n    last.next.back = last\n    last = last.next\n"
                                      "  return first\nfirst = f()\n"));
        views.runCursor()->setPlayhead(views.lane("", "first").steps.back());
        QVERIFY(views.footprint().valueAt(views.playhead()).linkTable());
        QVERIFY(views.rowsUnder(views.row({0})).at(0).contains("N(back=N(next="));
        QCOMPARE(views.rowsUnder(views.row({0, 0})).size(), 2);
        QVERIFY(views.rowsUnder(views.row({0, 0, 0})).at(0).contains("↺ the earlier N(back="));
    }

    void aValueGetsThePictureThatSuitsIt_data() {
        QTest::addColumn<QByteArray>("literal");
        QTest::addColumn<ValuePreview::Form>("form");
        using enum ValuePreview::Form;
        QTest::newRow("numbers") << QByteArray("[3, -1.5, 2]") << Bars;
        QTest::newRow("infinities") << QByteArray("[inf, nan, 1e308, -1e308]") << Bars;
        QTest::newRow("ragged rows") << QByteArray("[[1], [1, 1], []]") << HeatMap;
        QTest::newRow("matrix") << QByteArray("array([[1, 2], [3, 4]])") << HeatMap;
        QTest::newRow("board") << QByteArray("[['x', 'o'], ['o', 'x']]") << Table;
        QTest::newRow("words") << QByteArray("['a', 'b']") << None;
        QTest::newRow("empty") << QByteArray("[]") << None;
    }

    void aValueGetsThePictureThatSuitsIt() {
        QFETCH(QByteArray, literal);
        Views views(holding(literal.toStdString()));
        const QAbstractItemModelTester treeTester(views.tree()->model());
        const QAbstractItemModelTester tableTester(views.preview()->table()->model());
        QTEST(views.preview()->form(), "form");
        QVERIFY(!views.grab().isNull());
    }

    void aPictureOfTooManyNumbersSaysThatItIsASample_data() {
        QTest::addColumn<QByteArray>("literal");
        QTest::addColumn<bool>("isSample");
        const auto listOf = [](const QByteArray& element, int count) -> QByteArray {
            return '[' + QByteArray(element + ',').repeated(count) + ']';
        };
        QTest::newRow("most bars") << listOf("1", 20'000) << false;
        QTest::newRow("a bar more") << listOf("1", 20'001) << true;
        QTest::newRow("most cells") << listOf(listOf("1", 128), 128) << false;
        QTest::newRow("a row more") << listOf(listOf("1", 128), 129) << true;
        QTest::newRow("a column more") << listOf(listOf("1", 129), 128) << true;
    }

    void aPictureOfTooManyNumbersSaysThatItIsASample() {
        QFETCH(QByteArray, literal);
        const Views views(holding(literal.toStdString()));
        QTEST(views.preview()->findChild<QLabel*>()->text().contains("a sample"), "isSample");
    }

    void aFrameIsATableWithItsLabels() {
        const Views views(holding("DataFrame({'age': [3, 5], 'name': ['a', '<b>']}, index=[10, 20])"));
        QAbstractItemModel* cells = views.preview()->table()->model();
        const QAbstractItemModelTester tester(cells);
        QCOMPARE(cells->headerData(1, Qt::Horizontal), "name");
        QCOMPARE(cells->headerData(1, Qt::Vertical), "20");
        QCOMPARE(cells->index(1, 1).data(), "'<b>'");
    }

    void outputIsPlainAndLeadsToItsSteps() {
        const Views views(traceScript("print('<b>one</b>')\nx = 0\nprint('two')\ny = 1 / x\n"));
        OutputView* output = views.openOutput();
        QVERIFY(output->toPlainText().startsWith("<b>one</b>\ntwo\n"));
        QCOMPARE(output->toPlainText().count("ZeroDivisionError"), 1);
        clickLine(output, 2);
        QCOMPARE(views.footprint().siteAt(views.playhead()).line, 3U);
        QCOMPARE(views.editor()->extraSelections().front().cursor.blockNumber() + 1, 4);
    }

    void aFloodOfOutputIsCutWithARemark_data() {
        QTest::addColumn<QByteArray>("printed");
        QTest::addColumn<bool>("isCut");
        QTest::newRow("many lines") << QByteArray("'x\\n' * 9_700") << false;
        QTest::newRow("too many lines") << QByteArray("'x\\n' * 200_000") << true;
        QTest::newRow("a long line") << QByteArray("'x' * 399_000") << false;
        QTest::newRow("too long a line") << QByteArray("'é' * 401_000") << true;
    }

    void aFloodOfOutputIsCutWithARemark() {
        QFETCH(QByteArray, printed);
        const Views views(traceScript("print(" + printed + ")\n"));
        const OutputView* output = views.openOutput();
        QVERIFY(output->blockCount() < 11'000);
        QVERIFY(output->document()->firstBlock().length() < 5000);
        QVERIFY(!output->toPlainText().contains(QChar::ReplacementCharacter));
        QTEST(output->toPlainText().contains("more bytes"), "isCut");
    }
};

QTEST_MAIN(RunViewsTest)
#include "run_views_test.moc"
