#include "core/footprint/level_of_detail.h"
#include "core/footprint/navigation.h"
#include "core/footprint/run_comparison.h"
#include "core/footprint/step_scale.h"
#include "core/footprint/variables.h"
#include "tests/support/footprint_builder.h"
#include "tests/support/traced.h"

#include <QTest>

#include <random>

using namespace waymark;
using namespace waymark::test;

namespace {

/// A footprint with its indexes, and short ways to ask about it.
struct Indexed {
    explicit Indexed(Footprint made) : footprint(std::move(made)), calls(footprint), lanes(calls), index(footprint) {}

    [[nodiscard]] QString shown(Step step) const { return QString::fromStdString(display(footprint.valueAt(step))); }

    [[nodiscard]] const Lane& lane(const std::string& function, const std::string& variable) const {
        return lanes[lanes.findLike({.function = function, .variable = variable}).value()];
    }

    [[nodiscard]] QStringList history(const std::string& function, const std::string& variable) const {
        QStringList values;
        for (const Step step : lane(function, variable).steps) {
            values << shown(step);
        }
        return values;
    }

    [[nodiscard]] QString variables(std::optional<CallId> call, Step step) const {
        QStringList parts;
        for (const Variable& variable : variablesAt(lanes, call, step)) {
            parts << QString::fromStdString(lanes[variable.lane].variable) + '=' + shown(variable.step);
        }
        return parts.join(' ');
    }

    /// The innermost call's variables each time that one of them gets a value.
    [[nodiscard]] QStringList statesAt(const std::string& function, const std::string& variable) const {
        QStringList states;
        for (const Step step : lane(function, variable).steps) {
            states << variables(calls.callAt(step), step);
        }
        return states;
    }

    [[nodiscard]] RunComparison comparedWith(const Indexed& solution) const {
        return compareRuns({lanes, index}, {solution.lanes, solution.index});
    }

    Footprint footprint;
    CallIndex calls;
    Lanes lanes;
    FootprintIndex index;
};

Site assignment(const std::string& variable, const std::string& function = {}) {
    return {.kind = ObservationKind::Assigned, .function = function, .variable = variable};
}

/// `x` takes random numbers, now in bursts and now after long pauses.
Footprint burstyNumbers(unsigned seed, int count) {
    std::mt19937 random(seed);
    FootprintBuilder builder;
    ValueStore& values = builder.footprint().values;
    for (int i = 0; i < count; ++i) {
        builder.observe(values.integer(values.name("int"), static_cast<int>(random() % 2001) - 1000), assignment("x"));
        for (auto pause = random() % 50 == 0 ? random() % 400 : random() % 3; pause > 0; --pause) {
            builder.observe(ValueId{0});
        }
    }
    return builder.take();
}

Footprint changing(const std::string& variable, std::initializer_list<std::string_view> states) {
    FootprintBuilder builder;
    for (const std::string_view state : states) {
        builder.observe(state, {.kind = ObservationKind::Changed, .variable = variable});
    }
    return builder.take();
}

} // namespace

class LanesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachVariableOfEachFunctionHasALane() {
        const Indexed run(traceScript("def f(a):\n    b = [a]\n    b.append(a + 1)\n    return b\nb = f(1)\n"));
        QCOMPARE(run.history("f", "b"), QStringList({"[1]", "[1, 2]"}));
        QCOMPARE(run.history("", "b"), QStringList({"[1, 2]"}));
        QVERIFY(run.lane("f", "a").numbers);
        QVERIFY(!run.lane("f", "b").numbers);
        QVERIFY(run.lanes.findLike({.role = Lane::Role::Returns, .function = "f"}));
        for (Step step = 0; step < run.footprint.stepCount(); ++step) {
            QCOMPARE(run.lanes.laneAt(step).has_value(), isValueKind(run.footprint.siteAt(step).kind));
        }
    }

    void aRepeatedValueIsNoChangeWithinOneCall() {
        const Indexed run(traceScript("def f():\n    x = 1\n    x = 1\n    x = 2\n    x = 1\nf()\nf()\n"));
        QCOMPARE(run.history("f", "x"), QStringList({"1", "2", "1", "1", "2", "1"}));
    }

    void aLocalEndsWithItsCall() {
        const Indexed run(traceScript("def f():\n    x = 1\n    return 2\ny = f()\nz = y + 1\n"));
        const Lane& x = run.lane("f", "x");
        QCOMPARE(run.lanes.lifetime(x, 0).end, run.footprint.calls[0].end);
        QCOMPARE(run.lanes.lifetime(run.lane("", "y"), 0).end, run.footprint.stepCount());
        QVERIFY(!currentValue(run.lanes, x, {}, run.footprint.stepCount() - 1));
    }

    void eachRecursiveCallHasItsOwnVariables() {
        const Indexed run(traceScript("def f(n):\n    if n == 0:\n        return 0\n"
                                      "    below = f(n - 1)\n    return below + n\nf(3)\n"));
        QCOMPARE(run.statesAt("f", "n"), QStringList({"n=3", "n=2", "n=1", "n=0"}));
        QCOMPARE(run.statesAt("f", "below"), QStringList({"n=1 below=0", "n=2 below=1", "n=3 below=3"}));

        const Step deepest = run.lane("f", "n").steps.back();
        const std::vector<CallId> stack = run.calls.stackAt(deepest);
        QCOMPARE(stack.size(), 4U);
        QCOMPARE(run.variables(stack[1], deepest), "n=2");

        const Step last = run.lane("f", "below").steps.back();
        QCOMPARE(run.shown(currentValue(run.lanes, run.lane("f", "n"), run.calls.stackAt(last), last).value()), "3");
    }

    void aValueIsDrawnAgainAfterARecursiveCall() {
        const Indexed run(traceScript("def f(n):\n    return n and f(n - 1) + n\nf(2)\n"));
        const Lane& n = run.lane("f", "n");
        const auto shownIn = [&](StepRange range) {
            QStringList values;
            for (const Block& block : blocksOf(run.lanes, n, range, Detail::ofBlocks(0.01))) {
                values << run.shown(n.steps[block.first]);
            }
            return values.join(' ');
        };
        QCOMPARE(shownIn({0, run.footprint.stepCount()}), "2 1 0 1 2");
        const Step end = run.footprint.calls[0].end;
        QCOMPARE(shownIn({end - 1, end}), "2");
    }

    void aVariableIsInItsOwnersLane_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("owner");
        QTest::addColumn<QString>("history");
        QTest::newRow("global") << QByteArray("x = 0\ndef f():\n    global y ,x # y\n    x += 1\nf()\nf()\n") << ""
                                << "0 1 2";
        QTest::newRow("global in a method")
            << QByteArray("class A:\n\tdef f(\n\t\tself\n\t):\n\t\tglobal x\n\t\tx = 7\nA().f()\n") << "" << "7";
        QTest::newRow("another function's declaration")
            << QByteArray("def g():\n    global x\ndef f():\n    def h():\n        global x\n    x = 5\nx = 0\nf()\n")
            << "f" << "5";
        QTest::newRow("nonlocal") << QByteArray("def f():\n    x = 0\n    def g():\n        nonlocal x\n"
                                                "        x += 1\n    g()\n    g()\nf()\n")
                                  << "f" << "0 1 2";
        QTest::newRow("changed from within")
            << QByteArray("def f():\n    x = []\n    def g():\n        x.append(1)\n    g()\nf()\n") << "f" << "[] [1]";
        QTest::newRow("a closure that outlives its maker")
            << QByteArray("def f():\n    x = 0\n    def g():\n        nonlocal x\n        x += 1\n    return g\n"
                          "h = f()\nh()\nh()\n")
            << "f.g" << "1 2";
    }

    void aVariableIsInItsOwnersLane() {
        QFETCH(QByteArray, source);
        QFETCH(QString, owner);
        const Indexed run(traceScript(source));
        QTEST(run.history(owner.toStdString(), "x").join(' '), "history");
    }

    void whatAnInnerFunctionSetsLastsAsLongAsItsOwner() {
        const Indexed run(traceScript("def f():\n    x = 0\n    def g():\n        nonlocal x\n        x = 1\n"
                                      "    g()\n    y = 2\nf()\n"));
        const Lane& x = run.lane("f", "x");
        QCOMPARE(run.lanes.lifetime(x, 1).end, run.footprint.calls[0].end);
        QCOMPARE(display(valueBefore(run.lanes, x.steps[1])), "0");
        QCOMPARE(run.statesAt("f", "y"), QStringList({"x=1 y=2"}));
    }

    void aCallerSeesWhatACalleeDoesToItsListButNotToACopy() {
        const Indexed run(traceScript("def put(a):\n    a.append(1)\n    a.append(2)\ndef f(b):\n    put(b)\n"
                                      "data = [0]\nsame = [0]\nf(data)\nput(list(same))\nsame.append(9)\n"));
        const std::vector<Step>& a = run.lane("put", "a").steps;
        QCOMPARE(run.variables(run.calls.stackAt(a[1]).front(), a[1]), "b=[0, 1]");
        QCOMPARE(run.variables({}, a[1]), "data=[0, 1] same=[0]");
        QCOMPARE(run.variables({}, a[4]), "data=[0, 1, 2] same=[0]");
    }

    void generatorsKeepTheirVariablesWhenResumedInTurn() {
        const Indexed run(traceScript("def g(start):\n    yield start\n    later = start + 1\n    yield later\n"
                                      "a, b = g(10), g(20)\nnext(a)\nnext(b)\nnext(a)\nnext(b)\n"));
        QCOMPARE(run.statesAt("g", "later"), QStringList({"start=10 later=11", "start=20 later=21"}));
    }

    void aGlobalThatAFunctionChangesStaysGlobal() {
        const Indexed run(traceScript("seen = []\ndef note(x):\n    seen.append(x)\nnote(1)\nnote(2)\n"));
        QCOMPARE(run.variables(std::nullopt, run.footprint.stepCount() - 1), "seen=[1, 2]");
    }

    void aPathIsNoVariableBesideItsRoot() {
        const Indexed run(traceScript("grid = [[0], [0]]\ngrid[1][0] = 5\n"));
        QCOMPARE(run.history("", "grid[1]"), QStringList({"[5]"}));
        QCOMPARE(run.variables(std::nullopt, run.footprint.stepCount() - 1), "grid=[[0], [5]]");
    }

    void callsOfThreadsLieInRowsOfTheirOwn() {
        FootprintBuilder builder;
        builder.observe("1", assignment("a", "f"))
            .observe("2", assignment("b", "g"))
            .observe("3", assignment("a", "f"));
        builder.footprint().calls.append({.site = 0, .begin = 0, .end = 3});
        builder.footprint().calls.append({.site = 1, .begin = 1, .end = 3, .thread = 7});
        const Indexed run(builder.take());
        QCOMPARE(run.calls.rows().size(), 2U);
        QCOMPARE(run.calls.stackAt(1), std::vector<CallId>{1});
        QCOMPARE(run.calls.stackAt(2), std::vector<CallId>{0});
        QCOMPARE(run.variables(0, 2), "a=3");
    }

    void threadsThatRunInTurnShareTheirRows() {
        const Indexed run(traceScript(
            "import threading\ndef work(k):\n    twice = 2 * k\nfor k in range(3):\n"
            "    thread = threading.Thread(target=work, args=[k])\n    thread.start()\n    thread.join()\n"));
        QCOMPARE(run.calls.rows().size(), 1U);
        QCOMPARE(run.statesAt("work", "twice"), QStringList({"k=0 twice=0", "k=1 twice=2", "k=2 twice=4"}));
    }

    void callsThatMakeNoSenseAreLeftOut() {
        FootprintBuilder builder;
        builder.observe("1", assignment("a", "f")).observe("2", assignment("a", "f"));
        for (const Call call :
             {Call{.end = 99}, Call{.begin = 1, .end = 2}, Call{.begin = 1, .end = 2, .depth = 4'000'000'000}}) {
            builder.footprint().calls.append(call);
        }
        const Indexed run(builder.take());
        QCOMPARE(run.calls.rows().size(), 1U);
        QCOMPARE(run.calls.stackAt(1), std::vector<CallId>{0});
        QCOMPARE(run.calls.steps(0).end, 2U);
    }

    void steppingSkipsPassesAndStopsAtTheEnds() {
        const Footprint footprint =
            FootprintBuilder().observe("1").observe("None", {.kind = ObservationKind::Pass}).observe("2").take();
        QCOMPARE(nextStep(footprint, 0, Direction::Forward), 2U);
        QCOMPARE(nextStep(footprint, 2, Direction::Backward), 0U);
        QVERIFY(!nextStep(footprint, 0, Direction::Backward));
        QVERIFY(!nextStep(footprint, 2, Direction::Forward));
    }

    void changesAreThoseOfALaneOrOfAnyVariable() {
        const Indexed run(FootprintBuilder()
                              .observe("1", assignment("x"))
                              .observe("7")
                              .observe("2", assignment("y"))
                              .observe("3", assignment("x"))
                              .take());
        const LaneId x = run.lanes.idOf(run.lane("", "x"));
        QCOMPARE(nextChange(run.lanes, x, 0, Direction::Forward), 3U);
        QCOMPARE(nextChange(run.lanes, {}, 0, Direction::Forward), 2U);
        QCOMPARE(nextChange(run.lanes, {}, 3, Direction::Backward), 2U);
        QVERIFY(!nextChange(run.lanes, x, 0, Direction::Backward));
    }

    void visitsToALineGoRound() {
        const Indexed run(traceScript("for i in range(3):\n    x = i * 2\n"));
        const std::vector<Step>& x = run.lane("", "x").steps;
        QCOMPARE(stepsOfLine(run.footprint, 0, 2).size(), 6U);
        QCOMPARE(nextVisit(run.footprint, 0, 2, 0, Direction::Forward), x[0]);
        QCOMPARE(nextVisit(run.footprint, 0, 2, x[0], Direction::Forward), x[1]);
        QCOMPARE(nextVisit(run.footprint, 0, 2, x[2], Direction::Forward), x[0]);
        QCOMPARE(nextVisit(run.footprint, 0, 2, x[0], Direction::Backward), x[2]);
        QVERIFY(!nextVisit(run.footprint, 0, 9, 0, Direction::Forward));
    }

    void boundsAreExactForAnyStretch() {
        std::mt19937 random(5);
        for (const int count : {1, 7, 8, 9, 64, 65, 3000}) {
            const Indexed run(burstyNumbers(count, count));
            const Lane& x = run.lane("", "x");
            for (int trial = 0; trial < 200; ++trial) {
                const std::size_t first = trial == 0 ? 0 : random() % x.steps.size();
                const std::size_t last = trial == 0 ? x.steps.size() : first + random() % (x.steps.size() - first + 1);
                Bounds expected;
                for (std::size_t i = first; i < last; ++i) {
                    expected.add(run.footprint.valueAt(x.steps[i]).real());
                }
                QCOMPARE(x.numbers->between(run.footprint, x.steps, first, last), expected);
            }
        }
    }

    void blocksCountEveryValueOnceAndFollowThePixels() {
        constexpr double width = 300;
        const Indexed run(burstyNumbers(1, 20'000));
        const Lane& x = run.lane("", "x");
        for (StepScale scale(run.footprint.stepCount(), width); scale.visible().size() > 5;
             scale = scale.zoomed(1.7, 110)) {
            for (const Detail detail :
                 {Detail::ofBlocks(scale.stepsPerPixel()), Detail::ofLine(scale.stepsPerPixel())}) {
                const StepRange visible = scale.visible();
                const std::vector<Block> blocks = blocksOf(run.lanes, x, visible, detail);
                QVERIFY(blocks.size() <= 2 * visible.size() / detail.narrowest + 2);
                QVERIFY(blocks.front().steps.contains(visible.begin));
                QVERIFY(blocks.back().steps.end >= visible.end);
                std::size_t next = blocks.front().first;
                for (const Block& block : blocks) {
                    QCOMPARE(block.first, std::exchange(next, block.last() + 1));
                    for (std::size_t i = block.first; block.count > 1 && i <= block.last(); ++i) {
                        QVERIFY(run.lanes.lifetime(x, i).size() < detail.narrowest);
                    }
                }
            }
        }
    }

    void zoomingKeepsThePlaceUnderThePointer() {
        const StepScale whole(5'000'000, 1000);
        const StepScale close = whole.zoomed(1000, 250);
        QCOMPARE(close.positionAt(250), whole.positionAt(250));
        QCOMPARE(close.stepsPerPixel(), 5.0);
        QCOMPARE(close.x(close.positionAt(731)), 731.0);
        QCOMPARE(close.zoomed(1e-9, 900), whole);
        QCOMPARE(1 / close.zoomed(1e9, 0).stepsPerPixel(), StepScale::maxPixelsPerStep);
    }

    void theViewStaysInsideTheRun() {
        const StepScale scale = StepScale(1000, 500).showing({100, 200});
        QCOMPARE(scale.visible(), StepRange(100, 200));
        QCOMPARE(scale.panned(50).visible(), StepRange(90, 190));
        QCOMPARE(scale.panned(1e9).visible(), StepRange(0, 100));
        QCOMPARE(scale.panned(-1e9).visible(), StepRange(900, 1000));
        QCOMPARE(scale.revealing(150), scale);
        QVERIFY(scale.revealing(700).visible().contains(700));
        QCOMPARE(scale.stepAt(1e9), 999U);
        QCOMPARE(scale.projected({100, 200}, {10, 30}).x(20), scale.x(150));
        QCOMPARE(StepScale(0, 0).stepAt(5), 0U);
    }

    void selectionSortPartsFromInsertionSortAtAStateOfTheList() {
        const Indexed solution(traceExample("insertion-sort"));
        const Indexed selection(traceExample("insertion-sort", "selection"));
        const RunComparison comparison = selection.comparedWith(solution);
        const auto inMixed = std::ranges::find(
            comparison.divergences, selection.footprint.findTest("test_mixed"),
            [&](const Divergence& each) { return std::optional(selection.footprint.testAt(each.own)); });
        QVERIFY(inMixed != comparison.divergences.end());
        QCOMPARE(inMixed->cause, Divergence::Cause::ExtraState);
        // The first swap gives a state that insertion sort has too.
        QCOMPARE(selection.shown(inMixed->own), "[1, 2, 8, 3, 9, 6, 7, 4]");
        QCOMPARE(solution.shown(inMixed->solution), "[1, 6, 8, 8, 9, 2, 7, 4]");
        QCOMPARE(comparison.solutionStep(inMixed->own), inMixed->solution);
        QCOMPARE(comparison.ownStep(inMixed->solution), inMixed->own);
        QVERIFY(solution.comparedWith(solution).divergences.empty());
    }

    void namesOfVariablesMakeNoDifference() {
        QVERIFY(Indexed(changing("a", {"[2, 1]", "[1, 2]"}))
                    .comparedWith(Indexed(changing("b", {"[2, 1]", "(1.0, 2)"})))
                    .divergences.empty());
    }

    void aSkippedStateIsADifference() {
        const Indexed own(changing("a", {"[3, 2, 1]", "[1, 2, 3]"}));
        const Indexed solution(changing("b", {"[3, 2, 1]", "[2, 3, 1]", "[1, 2, 3]"}));
        QCOMPARE(own.comparedWith(solution).divergences,
                 (std::vector<Divergence>{{Divergence::Cause::MissingState, 1, 1}}));
    }

    void plainValuesDecideWhereContainersAgree() {
        const Indexed own(FootprintBuilder().observe("4", assignment("m")).observe("5", assignment("m")).take());
        const Indexed solution(
            FootprintBuilder().observe("4", assignment("mid")).observe("6", assignment("mid")).take());
        QCOMPARE(own.comparedWith(solution).divergences,
                 (std::vector<Divergence>{{Divergence::Cause::ExtraState, 1, 1}}));
    }

    void aStateCountsOnlyInItsOwnTest() {
        const Site site{.kind = ObservationKind::Changed, .variable = "a"};
        const Indexed own(FootprintBuilder().test("one").observe("[1]", site).test("two").observe("[1]", site).take());
        const Indexed solution(
            FootprintBuilder().test("two").observe("[2]", site).test("one").observe("[1]", site).take());
        QCOMPARE(own.comparedWith(solution).divergences,
                 (std::vector<Divergence>{{Divergence::Cause::ExtraState, 1, 0}}));
    }

    void whatWentUnrecordedIsNoDifference() {
        Footprint cut = changing("a", {"[1]"});
        cut.gaps.push_back({.step = 1});
        QVERIFY(Indexed(std::move(cut)).comparedWith(Indexed(changing("a", {"[1]", "[2]"}))).divergences.empty());
    }
};

QTEST_GUILESS_MAIN(LanesTest)
#include "lanes_test.moc"
