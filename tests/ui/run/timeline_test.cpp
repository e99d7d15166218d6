#include "tests/support/footprint_builder.h"
#include "tests/support/gestures.h"
#include "tests/support/traced.h"
#include "tests/ui/run/run_views.h"
#include "ui/common/theme.h"
#include "ui/run/timeline/hit_test.h"
#include "ui/run/timeline/painting.h"
#include "ui/run/timeline/timeline_panel.h"
#include "ui/run/timeline/timeline_view.h"
#include "ui/run/wording.h"

#include <QDrag>
#include <QLabel>
#include <QLineEdit>
#include <QPaintEngine>
#include <QSignalSpy>

#include <random>

using namespace waymark;
using namespace waymark::test;
using namespace waymark::ui;

namespace {

constexpr const char* awkwardScript = R"(
import asyncio, threading

class Node:
    count = 0
    def __init__(self, before):
        self.before, self.me = before, self

def down(n):
    return Node(down(n - 1)) if n else None

def work(found):
    for x in (float("inf"), 10**400, -0.0, float("nan")):
        found.append([x, found])

async def turn(n):
    await asyncio.sleep(0)
    return sum(i * i for i in range(n))

async def main():
    return await asyncio.gather(turn(2), turn(3))

threads = [threading.Thread(target=work, args=([],)) for _ in range(3)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
chain, squares, text = down(40), asyncio.run(main()), {"<b>\n": b"\xff", 1j: range(10**9)}
raise ValueError("<i>")
)";

/// A surface that only counts what is drawn on it.
class Tally : public QPaintDevice, public QPaintEngine {
public:
    Tally() : QPaintEngine(AllFeatures) {}

    int primitives = 0;

    [[nodiscard]] QPaintEngine* paintEngine() const override { return const_cast<Tally*>(this); }
    [[nodiscard]] int metric(PaintDeviceMetric metric) const override {
        return metric == PdmDevicePixelRatioScaled ? 0x10000 : metric == PdmDevicePixelRatio ? 1 : 96;
    }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    [[nodiscard]] Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& /*path*/) override { ++primitives; }
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override { ++primitives; }
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override { ++primitives; }
    void drawTextItem(const QPointF& /*place*/, const QTextItem& /*text*/) override { ++primitives; }
};

/// A viewer with the focus on its timeline.
class Timeline : public ShownViewer {
public:
    explicit Timeline(const SharedRun& run) : ShownViewer(run) { view()->setFocus(); }

    [[nodiscard]] TimelineView* view() const { return timeline()->view(); }
    [[nodiscard]] QWidget* viewport() const { return view()->viewport(); }
    [[nodiscard]] const Scene& scene() const { return view()->scene(); }
    [[nodiscard]] const Lane& items() const { return lane("insertion_sort", "items"); }

    [[nodiscard]] QPoint at(const QString& rowKey, Step step) const {
        const Row* row = scene().findRow(rowKey);
        return {scene().metrics.gutter + static_cast<int>(scene().scale.centreOf(step)),
                scene().topOf(*row) + row->height / 2};
    }

    [[nodiscard]] QStringList laneTitles() const {
        QStringList titles;
        for (const Row& row : scene().rows) {
            if (row.kind == Row::Kind::Lane) {
                titles << row.title;
            }
        }
        return titles;
    }

    void click(QPoint position) const { QTest::mouseClick(viewport(), Qt::LeftButton, {}, position); }
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mousePress(viewport(), Qt::LeftButton, modifiers, from);
        QTest::mouseMove(viewport(), (from + to) / 2);
        QTest::mouseMove(viewport(), to);
        QTest::mouseRelease(viewport(), Qt::LeftButton, modifiers, to);
    }

    void wheel(QPoint position, QPoint turn) const {
        QWheelEvent event(position, viewport()->mapToGlobal(position), {}, turn, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(viewport(), &event);
    }
};

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        applyTheme(Theme::Light);
        m_solution = loadRun(traceExample("insertion-sort"), "solution");
        m_selection = loadRun(traceExample("insertion-sort", "selection"), "selection");
    }

    void aClickOnAValueMovesThePlayheadToIt() {
        const Timeline timeline(m_solution);
        const Step step = timeline.items().steps[3];
        timeline.click(timeline.at(laneKey(timeline.items()), step + 1));
        QCOMPARE(timeline.playhead(), step);
        QCOMPARE(timeline.pointed<PointedValue>().step, step);
        QCOMPARE(timeline.runCursor()->lane(), m_solution->lanes().idOf(timeline.items()));
        QVERIFY(timeline.view()->accessibleDescription().contains("items = " + timeline.pointedText()));
    }

    void theWheelAndAPinchZoomAtThePointer() {
        const Timeline timeline(m_solution);
        const QPoint pointer = timeline.at("calls", 100);
        timeline.wheel(pointer, {0, 480});
        const double afterWheel = timeline.scene().scale.stepsPerPixel();
        QVERIFY(!timeline.scene().scale.showsAll());
        QCOMPARE(hitTest(timeline.scene(), pointer).step, 100U);

        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, pointer, pointer,
                                  timeline.viewport()->mapToGlobal(pointer), 1.0, {});
        QApplication::sendEvent(timeline.viewport(), &pinch);
        QCOMPARE(timeline.scene().scale.stepsPerPixel(), afterWheel / 2);
        QCOMPARE(hitTest(timeline.scene(), pointer).step, 100U);

        Timeline::press(Qt::Key_F);
        QVERIFY(timeline.scene().scale.showsAll());
    }

    void aSidewaysDragPansAndLeavesThePlayhead() {
        const Timeline timeline(m_solution);
        timeline.view()->zoomTo({80, 120});
        const Step playhead = timeline.playhead();
        const QPoint from = timeline.at(laneKey(timeline.items()), 100);
        timeline.drag(from, from + QPoint(200, 0));
        QCOMPARE(timeline.scene().scale.stepAt(from.x() + 200 - timeline.scene().metrics.gutter), 100U);
        QCOMPARE(timeline.playhead(), playhead);
    }

    void theRulerScrubsAndTheOverviewMovesTheView() {
        const Timeline timeline(m_solution);
        timeline.drag(timeline.at("ruler", 10), timeline.at("ruler", 90));
        QCOMPARE(timeline.playhead(), 90U);

        const QPoint late = timeline.at("overview", 200);
        timeline.view()->zoomTo({0, 20});
        timeline.click(late);
        QVERIFY(timeline.scene().scale.visible().contains(200));
    }

    void anUpwardDragCarriesTheValueAway() {
        const Timeline timeline(m_solution);
        const Step step = timeline.items().steps[2];
        const QPoint from = timeline.at(laneKey(timeline.items()), step);
        timeline.drag(from, from - QPoint(5, 60));
        const auto* drag = timeline.view()->findChild<QDrag*>();
        QVERIFY(drag != nullptr);
        QCOMPARE(SubjectMimeData::subjectOf(drag->mimeData()), Subject::valueAt(m_solution, step));
        QCOMPARE(drag->mimeData()->text(), timeline.pointedText());
    }

    void shiftAndADragBrushesStepsOfALane() {
        const Timeline timeline(m_solution);
        const QString row = laneKey(timeline.items());
        timeline.drag(timeline.at(row, 70), timeline.at(row, 30), Qt::ShiftModifier);
        QCOMPARE(timeline.pointed<PointedRange>(), PointedRange({30, 71}, m_solution->lanes().idOf(timeline.items())));

        Timeline::press(Qt::Key_F);
        QVERIFY(timeline.scene().scale.visible().size() < 50);
        Timeline::press(Qt::Key_F);
        QVERIFY(timeline.scene().scale.showsAll());
        Timeline::press(Qt::Key_Escape);
        QVERIFY(!timeline.runCursor()->brush());
    }

    void keysBrushToo() {
        const Timeline timeline(m_solution);
        timeline.runCursor()->setPlayhead(20);
        Timeline::press(Qt::Key_BracketLeft);
        timeline.runCursor()->setPlayhead(40);
        Timeline::press(Qt::Key_BracketRight);
        QCOMPARE(timeline.runCursor()->brush(), StepRange(20, 41));
        Timeline::press(Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(timeline.playhead() > 40);
        QCOMPARE(timeline.runCursor()->brush(), StepRange(20, timeline.playhead() + 1));
    }

    void arrowsVisitEveryStepButPassesAndKeepItInView() {
        const Timeline timeline(m_solution);
        Timeline::press(Qt::Key_Home);
        timeline.view()->zoomTo({0, 10});
        for (Step step = 1; step < 60; ++step) {
            if (timeline.footprint().siteAt(step).kind != ObservationKind::Pass) {
                Timeline::press(Qt::Key_Right);
                QCOMPARE(timeline.playhead(), step);
                QVERIFY(timeline.scene().scale.visible().contains(step));
            }
        }
    }

    void periodAndCommaFollowTheRowThatKeysChose() {
        const Timeline timeline(m_solution);
        Timeline::press(Qt::Key_Down);
        QCOMPARE(timeline.scene().currentRow, "tests");
        const TestId first = timeline.footprint().testAt(timeline.playhead());
        Timeline::press(Qt::Key_Period);
        QVERIFY(timeline.footprint().testAt(timeline.playhead()) != first);

        for (int i = 0; i < 3; ++i) {
            Timeline::press(Qt::Key_Down);
        }
        QCOMPARE(timeline.pointed<PointedLane>().lane, m_solution->lanes().idOf(timeline.items()));
        timeline.runCursor()->setPlayhead(timeline.items().steps[1]);
        Timeline::press(Qt::Key_Period);
        Timeline::press(Qt::Key_Period);
        Timeline::press(Qt::Key_Comma);
        QCOMPARE(timeline.playhead(), timeline.items().steps[2]);
    }

    void aDoubleClickZoomsToACall() {
        const Timeline timeline(m_solution);
        const StepRange call = m_solution->calls().steps(m_solution->calls().callAt(50).value());
        timeline.click(timeline.at("calls", 50));
        QCOMPARE(m_solution->calls().steps(timeline.pointed<PointedCall>().call), call);
        QTest::mouseDClick(timeline.viewport(), Qt::LeftButton, {}, timeline.at("calls", 50));
        QVERIFY(timeline.scene().scale.visible().size() <= call.size() * 1.1 + 2);
    }

    void lanesFilterAndPinnedOnesStay() {
        const Timeline timeline(m_solution);
        const QPoint name(2, timeline.at(laneKey(timeline.lane("insertion_sort", "key")), 0).y());
        timeline.click(name);
        QCOMPARE(timeline.laneTitles().front(), "key");

        QTest::keyClicks(timeline.findChild<QLineEdit*>("filter"), "ITEMS j");
        QCOMPARE(timeline.laneTitles(), QStringList({"key", "items", "j"}));
        timeline.view()->setCurrentRow(laneKey(timeline.lane("insertion_sort", "key")));
        Timeline::press(Qt::Key_P);
        QCOMPARE(timeline.laneTitles(), QStringList({"items", "j"}));
    }

    void aGroupFolds() {
        const Timeline timeline(m_solution);
        timeline.click({60, timeline.at("group insertion_sort", 0).y()});
        QVERIFY(!timeline.laneTitles().contains("items"));
        Timeline::press(Qt::Key_Return);
        QVERIFY(timeline.laneTitles().contains("items"));
    }

    void findVisitsEachMatchInTurn() {
        const Timeline timeline(loadRun(footprintOf({"1", "[1, 2]", "'two'", "(1.0, 2)", "3"})));
        const auto* status = timeline.findChild<QLabel*>("findStatus");
        Timeline::press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "[1,2]");
        Timeline::press(Qt::Key_Return);
        QTRY_COMPARE(status->text(), "1 of 2");
        QCOMPARE(timeline.playhead(), 1U);
        Timeline::press(Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(timeline.playhead(), 3U);
        Timeline::press(Qt::Key_Escape);
        Timeline::press(Qt::Key_F3);
        QCOMPARE(timeline.playhead(), 1U);

        for (const auto& [text, answer] : {std::pair("two", "1 found"), {"[1,", "Not a value"}, {"4", "Not found"}}) {
            timeline.findChild<QLineEdit*>("find")->setText(text);
            QTRY_COMPARE(status->text(), answer);
        }
    }

    void aMarkAnswersToAClickAndToKeys() {
        const Timeline timeline(m_solution);
        timeline.timeline()->setMarks(
            {{{.id = 8, .step = 120, .state = Mark::State::Missed, .label = "<b>late"}, {.id = 7, .step = 40}},
             {{.from = 120, .to = 40, .broken = true}}});
        const QSignalSpy clicked(timeline.timeline(), &TimelinePanel::markClicked);
        timeline.click(timeline.at("annotations", 120));
        QCOMPARE(timeline.playhead(), 120U);
        QVERIFY(toolTipAt(timeline.scene(), timeline.at("annotations", 120)).contains("Out of order"));
        Timeline::press(Qt::Key_N, Qt::ShiftModifier);
        QCOMPARE(timeline.playhead(), 40U);
        QCOMPARE(clicked, QList<QVariantList>({{8ULL}, {7ULL}}));
    }

    void othersAddToTheMenuOfWhatIsPointedAt() {
        const Timeline timeline(m_solution);
        QList<Subject> subjects;
        connect(timeline.runCursor(), &RunCursor::menuRequested, this, [&](QMenu* menu, const Subject& subject) {
            menu->addAction("Require");
            subjects << subject;
        });
        const Step step = timeline.items().steps[4];
        QMenu* menu = openContextMenu(timeline.viewport(), QContextMenuEvent::Mouse,
                                      timeline.at(laneKey(timeline.items()), step));
        QCOMPARE(menu->actions().front()->text(), "Require");
        menu->close();
        timeline.runCursor()->setPlayhead(timeline.items().steps[1]);
        openContextMenu(timeline.view(), QContextMenuEvent::Keyboard)->close();
        QCOMPARE(subjects,
                 QList({Subject::valueAt(m_solution, step), Subject::valueAt(m_solution, timeline.items().steps[1])}));
    }

    void theSolutionLiesUnderTheFirstDifference() {
        const Timeline timeline(m_selection);
        timeline.runCursor()->setComparedRun(m_solution);
        QTRY_VERIFY(timeline.runCursor()->comparison() != nullptr);
        QCOMPARE(timeline.laneTitles().first(2), QStringList({"items", "solution: items"}));

        const Divergence first = timeline.runCursor()->comparison()->divergences.front();
        Timeline::press(Qt::Key_X);
        QCOMPARE(timeline.playhead(), first.own);
        const QPoint cell = timeline.at(laneKey(timeline.items(), true), first.own);
        timeline.click(cell);
        QCOMPARE(timeline.runCursor()->subject(), Subject::valueAt(m_solution, first.solution));

        timeline.runCursor()->setComparedRun(nullptr);
        QVERIFY(!timeline.laneTitles().contains("solution: items"));
    }

    void aRerunKeepsThePlaceAndAnotherRunDoesNot() {
        Timeline timeline(m_solution);
        timeline.view()->zoomTo({80, 120});
        timeline.runCursor()->setPlayhead(100);
        timeline.setRun(loadRun(traceExample("insertion-sort"), "solution"));
        QCOMPARE(timeline.playhead(), 100U);
        QVERIFY(timeline.scene().scale.visible().size() < 50);
        timeline.setRun(m_selection);
        QVERIFY(timeline.playhead() < 100);
        QVERIFY(timeline.scene().scale.showsAll());
    }

    void aRunWithoutStepsSaysWhy() {
        const Timeline timeline(loadRun(traceScript("def broken(:\n")));
        QVERIFY(!timeline.view()->isVisible());
        QVERIFY(std::ranges::any_of(timeline.timeline()->findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text().contains("SyntaxError"); }));
    }

    void everyControlHasAName() {
        const Timeline timeline(m_solution);
        QCOMPARE(unnamedControls(&timeline), QStringList());
    }

    void randomGesturesOnAwkwardRunsKeepTheViewsInStep() {
        const std::vector<SharedRun> runs{m_solution,
                                          m_selection,
                                          nullptr,
                                          loadRun(traceScript(awkwardScript)),
                                          loadRun(traceExample("stack")),
                                          loadRun(footprintOf({"1"})),
                                          loadRun({})};
        const std::array keys{Qt::Key_Left,        Qt::Key_Right,  Qt::Key_Up, Qt::Key_Down, Qt::Key_Down,
                              Qt::Key_Comma,       Qt::Key_Period, Qt::Key_W,  Qt::Key_S,    Qt::Key_D,
                              Qt::Key_F,           Qt::Key_P,      Qt::Key_X,  Qt::Key_End,  Qt::Key_Return,
                              Qt::Key_BracketLeft, Qt::Key_Escape};
        std::mt19937 random(3);
        const auto anyOf = [&](const auto& choices) { return choices[random() % choices.size()]; };
        Timeline timeline(m_solution);
        const auto anywhere = [&] {
            const auto x = static_cast<int>(random() % timeline.viewport()->width());
            return QPoint(x, static_cast<int>(random() % timeline.viewport()->height()));
        };
        for (int turn = 0; turn < 600; ++turn) {
            if (turn % 30 == 0) {
                timeline.setRun(runs[turn / 30 % runs.size()]);
                timeline.runCursor()->setComparedRun(anyOf(runs));
            }
            switch (random() % 5) {
            case 0: timeline.click(anywhere()); break;
            case 1: timeline.wheel(anywhere(), {0, 360}); break;
            case 2: timeline.drag(anywhere(), anywhere(), turn % 2 == 0 ? Qt::ShiftModifier : Qt::NoModifier); break;
            default: QTest::keyClick(timeline.view(), anyOf(keys));
            }
            std::ignore = toolTipAt(timeline.scene(), anywhere());
            QApplication::processEvents();

            if (const auto playhead = timeline.runCursor()->playhead()) {
                QVERIFY(*playhead < timeline.footprint().stepCount());
                QVERIFY(timeline.scene().scale.visible().end <= timeline.footprint().stepCount());
                QVERIFY(
                    timeline.view()->accessibleDescription().contains(Wording::place(timeline.footprint(), *playhead)));
            }
        }
    }

    void whatIsDrawnIsBoundedByTheWidth() {
        const Timeline timeline(loadRun(traceScript("def f(n, seen):\n    seen[n] = n\n    return n if n < 2 else f(n "
                                                    "- 1, seen) + f(n - 2, seen)\nf(21, [0] * 30)\n")));
        const Step count = timeline.footprint().stepCount();
        Marks marks;
        for (Step step = 10; step < count; step += 10) {
            marks.marks.push_back({.step = step, .label = "mark"});
            marks.arrows.push_back({.from = step / 2, .to = step});
        }
        timeline.timeline()->setMarks(marks);
        QVERIFY(count > 200'000);

        const auto strips = static_cast<double>(timeline.scene().rows.size()) +
                            static_cast<double>(timeline.runCursor()->run()->calls().rows().size()) / 4;
        for (StepScale scale = timeline.scene().scale; scale.visible().size() > 10; scale = scale.zoomed(2, 400)) {
            timeline.view()->setScale(scale);
            Tally tally;
            QPainter painter(&tally);
            paintScene(painter, timeline.scene());
            QVERIFY(tally.primitives > 50);
            QVERIFY2(tally.primitives < strips * scale.width(), qPrintable(QString::number(tally.primitives)));
        }
    }

private:
    SharedRun m_solution;
    SharedRun m_selection;
};

QTEST_MAIN(TimelineTest)
#include "timeline_test.moc"
