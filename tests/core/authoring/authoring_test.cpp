#include "core/annotation/reference_json.h"
#include "core/authoring/refresh.h"
#include "core/grading/grader.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/annotations.h"
#include "tests/support/binary_search.h"
#include "tests/support/errors.h"
#include "tests/support/outline.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;
using enum ObservationKind;

namespace {

/// A real run, ready to be pointed at.
struct Run {
    explicit Run(const Task& task, const FileMap& files = {})
        : footprint(*Grader(task, {}).run(files.isEmpty() ? task.contents(FileType::Solution) : files)) {}

    /// A task without tests runs as a script.
    static Run ofScript(const QByteArray& source) {
        return Run({.language = "python", .files = {{FileType::Solution, "main.py", source}}});
    }

    static Run ofSearch(const QByteArray& source = binary_search::solution,
                        const QByteArray& tests = binary_search::tests) {
        return Run(binary_search::task(source, tests));
    }

    /// The first step with that value and kind.
    Step find(std::string_view literal, ObservationKind kind, const std::string& test = {}) {
        const Annotation leaf =
            kind == Called ? requireCall(std::string(literal)) : value(literal, {.test = test, .kinds = {kind}});
        return Evaluator(index).nextMatch(leaf).value();
    }

    StateSource line(std::uint32_t number) const { return sourcesOnLine(footprint, 0, number).states.at(0); }
    TestId test(std::string_view name) const { return footprint.findTest(name).value(); }
    bool meets(const Annotation& annotation) const { return Evaluator(index).evaluate(annotation).isMet(); }

    Refresh refreshed(const Annotation& annotation) {
        return refresh({&annotation, 1}, [this](const std::string&) { return &pointer; });
    }

    Footprint footprint;
    FootprintIndex index{footprint};
    CallIndex calls{footprint};
    Lanes lanes{calls};
    Pointer pointer{index, lanes};
};

QByteArray edited(const char* source, const QList<std::pair<const char*, const char*>>& replacements) {
    QByteArray text = source;
    for (const auto& [from, to] : replacements) {
        text.replace(from, to);
    }
    return text;
}

const QString midpoints = "All of(In order(7, 11, 13, 14), In order(7, 3, 1, 2), In order(7, 11, 9, 8))";

} // namespace

class AuthoringTest : public QObject {
    Q_OBJECT

    Run m_search = Run::ofSearch();

private Q_SLOTS:
    void aValueIsScopedToItsTestAndBlindToNamesAndInputs() {
        const Annotation made = m_search.pointer.require(m_search.find("3", Assigned, "test_left")).annotation;
        QCOMPARE(outline(made), "3");
        QVERIFY(*scopeOf(made.kind) ==
                (Scope{.test = "test_left", .kinds = {Computed, Read, Assigned, Changed, Returned}}));
        QVERIFY(Run::ofSearch(binary_search::recursive).meets(made));
    }

    void anInputIsRefusedHoweverItIsPassedOn() {
        Run run = Run::ofSearch(binary_search::recursive);
        for (const ObservationKind kind : {Input, Assigned}) {
            const Step step = run.find("180", kind);
            VERIFY_ERROR(run.pointer.require(step), "own input");
        }
    }

    void aValueThatEqualsAnInputIsNotMetByTheParameter() {
        const Annotation made = m_search.pointer.require(m_search.find("108", Read, "test_left")).annotation;
        QVERIFY(m_search.meets(made));
        QVERIFY(!Run::ofSearch("def search(items, target):\n    return -1\n").meets(made));
    }

    void whatWrongMethodsMeetTooComesWithACaution() {
        QVERIFY(m_search.pointer.require(m_search.find("112", Read)).caution.starts_with("This value is only read"));
        QVERIFY(m_search.pointer.require(m_search.find("7", Assigned)).caution.starts_with("Counters"));
        const auto cautionIn = [&](const char* test) {
            return m_search.pointer.requireStates(m_search.line(4), m_search.test(test)).caution;
        };
        QVERIFY(cautionIn("test_last").starts_with("These numbers only go up"));
        QVERIFY(cautionIn("test_left").empty());
        QVERIFY(m_search.pointer.requireStatesInEveryTest(m_search.line(4)).caution.empty());
    }

    void onlyWhatTheTestGetsBackMustBeReturned() {
        Run run = Run::ofSearch("def helper():\n    return 500 + 1\ndef search(a, b):\n    return helper() + 1\n");
        QCOMPARE(outline(run.pointer.require(run.find("501", Returned)).annotation), "501");
        QCOMPARE(outline(run.pointer.require(run.find("502", Returned)).annotation), "returns 502");
    }

    void aForbiddenValueSeparatesTheScanFromTheSearch() {
        Run scan = Run::ofSearch(binary_search::linear);
        const Annotation made = scan.pointer.forbid(scan.find("105", Read, "test_last")).annotation;
        QCOMPARE(outline(made), "Not(105)");
        QVERIFY(!scan.meets(made));
        QVERIFY(m_search.meets(made));
    }

    void callsAreAskedForInEveryTest() {
        const Annotation noLen = m_search.pointer.forbid(m_search.find("len", Called)).annotation;
        QCOMPARE(outline(noLen), "never calls len");
        QVERIFY(*scopeOf(noLen.kind) == Scope());

        Run run = Run::ofSearch(binary_search::recursive);
        const Annotation recurses = run.pointer.require(run.pointer.stepOfCall(2)).annotation;
        QCOMPARE(recurses.failureMessage, "Make search call itself.");
        QVERIFY(run.meets(recurses));
        QVERIFY(!m_search.meets(recurses));
        VERIFY_ERROR(run.pointer.stepOfCall(0), "does not make this call");
    }

    void aPartCountsOnlyIfTheCodeHandledIt() {
        Run run = Run::ofScript("pair = sorted([700, 600])\nsmall = pair[0]\n");
        const Step whole = run.find("[600, 700]", Assigned);
        const Value pair = run.footprint.valueAt(whole);
        QCOMPARE(run.pointer.stepOfPart(whole, pair[0]), run.find("600", Read));
        VERIFY_ERROR(run.pointer.stepOfPart(whole, pair[1]), "whole value");
    }

    void statesInEveryTestTellBinarySearchFromAScan_data() {
        QTest::addColumn<int>("line");
        QTest::addColumn<int>("pointing");
        QTest::newRow("passes") << 4 << int(Origin::Pointing::Passes);
        QTest::newRow("elements read") << 5 << int(Origin::Pointing::Expression);
    }

    void statesInEveryTestTellBinarySearchFromAScan() {
        QFETCH(int, line);
        QFETCH(int, pointing);
        const auto sources = sourcesOnLine(m_search.footprint, 0, line).states;
        const auto source = std::ranges::find(sources, Origin::Pointing(pointing), &StateSource::pointing);
        const Annotation made = m_search.pointer.requireStatesInEveryTest(*source).annotation;
        QVERIFY(m_search.meets(made));
        QVERIFY(Run::ofSearch(binary_search::recursive).meets(made));
        QVERIFY(!Run::ofSearch(binary_search::linear).meets(made));
        QVERIFY(!Run::ofSearch(edited(binary_search::linear, {{"range(len(items))", "reversed(range(len(items)))"}}))
                     .meets(made));
    }

    void aLaneAndALoopGiveTheSameMidpoints() {
        const StateSource lane{Origin::Pointing::States, m_search.find("7", Assigned)};
        QCOMPARE(outline(m_search.pointer.requireStatesInEveryTest(lane).annotation), midpoints);
        QCOMPARE(outline(m_search.pointer.requireStatesInEveryTest(m_search.line(3)).annotation), midpoints);
    }

    void aRangeTakesOnlyItsOwnStates() {
        const Step first = m_search.find("11", Assigned, "test_last");
        const StateSource lane{Origin::Pointing::States, first};
        const StepRange range{first, m_search.find("13", Assigned, "test_last") + 1};
        QCOMPARE(outline(m_search.pointer.requireStates(lane, range).annotation), "In order(11, 13)");
        VERIFY_ERROR(m_search.pointer.requireStates(lane, StepRange{0, 1}), "no states");
    }

    void theEndsOfPassesAcceptEveryInsertionSortAndNoOtherSort() {
        const Task task = loadTask(exampleFolder("insertion-sort"));
        Run solution(task);
        const Annotation made = solution.pointer.requireStatesInEveryTest(solution.line(3)).annotation;
        QVERIFY(outline(made).contains("In order([4, 5, 3, 2, 1], [3, 4, 5, 2, 1], [2, 3, 4, 5, 1], [1, 2, 3, 4, 5])"));
        for (const Sample& sample : task.samples) {
            // That one goes through the right states, but has sorted() make them.
            const bool hasTheStates = sample.shouldPass || sample.name == "built-in";
            QVERIFY2(Run(task, sample.files).meets(made) == hasTheStates, qPrintable(sample.name));
        }
        const QByteArray byCopies = R"(def insertion_sort(items):
    state = list(items)
    for i in range(1, len(state)):
        at = sum(x <= state[i] for x in state[:i])
        state = state[:at] + [state[i]] + state[at:i] + state[i + 1:]
    items[:] = state
)";
        QVERIFY(Run(task, {{"sorting.py", byCopies}}).meets(made));
    }

    void passesAreTaken_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("expected");
        QTest::newRow("repeats dropped") << QByteArray("for x in [5, 5, 6, 6, 5]:\n    y = x * 100\n") << 2
                                         << "In order(500, 600, 500)";
        QTest::newRow("break and continue")
            << QByteArray(
                   "for x in range(9):\n    y = x\n    if x == 1: continue\n    y += 200\n    if x == 2: break\n")
            << 1 << "In order(200, 1, 202)";
        QTest::newRow("changed by a helper")
            << QByteArray("def swap(a, i):\n    a[i] = 0\n    a[i] = i\ndef f(b):\n    for i in range(3):\n"
                          "        swap(b, i)\nf([9, 9, 9])\n")
            << 5 << "In order([0, 9, 9], [0, 1, 9], [0, 1, 2])";
        QTest::newRow("outer loop") << QByteArray(
                                           "a = []\nfor i in range(2):\n    for j in range(2):\n        a.append(j)\n")
                                    << 2 << "In order([0, 1], [0, 1, 0, 1])";
        QTest::newRow("a loop that calls its function")
            << QByteArray(
                   "def f(n):\n    for i in range(n):\n        y = 'early'\n        f(n - 1)\n        y = (n, i)\n"
                   "f(2)\n")
            << 2 << "In order((1, 0), (2, 0), (1, 0), (2, 1))";
    }

    void passesAreTaken() {
        QFETCH(QByteArray, source);
        QFETCH(int, line);
        Run run = Run::ofScript(source);
        const Annotation made = run.pointer.requireStatesInEveryTest(run.line(line)).annotation;
        QTEST(outline(made), "expected");
        QVERIFY(run.meets(made));
    }

    void aLongLoopIsCutAndSaysSo() {
        Run run = Run::ofScript("for i in range(10000):\n    y = -i\n");
        const Proposal made = run.pointer.requireStatesInEveryTest(run.line(2));
        QCOMPARE(made.annotation.children.size(), maxOrderStates);
        QCOMPARE(made.caution, "Only the first 24 states were taken.");
    }

    void whatIsPastALimitIsLeftOutWithANote_data() {
        QTest::addColumn<QList<int>>("lengths");
        QTest::addColumn<int>("states");
        QTest::addColumn<QString>("note");
        QTest::newRow("most states") << QList{1} << 24 << "";
        QTest::newRow("a state more") << QList{1} << 25 << "Only the first 24 states were taken in test_0.";
        QTest::newRow("most tests") << QList<int>(12, 1) << 2 << "";
        QTest::newRow("a test more") << QList<int>(13, 1) << 2 << "Only the first 12 tests with states were taken.";
        QTest::newRow("most text") << QList{131'000} << 2 << "";
        QTest::newRow("more text") << QList{87'000} << 4 << "Only the first 3 states were taken in test_0.";
        QTest::newRow("one state too large")
            << QList{1, 263'000} << 2 << "The states in test_1 are too large to keep in a reference.";
    }

    void whatIsPastALimitIsLeftOutWithANote() {
        QFETCH(const QList<int>, lengths);
        QFETCH(const int, states);
        QByteArray tests = "import unittest\nfrom walk import walk\nclass Test(unittest.TestCase):\n";
        for (int test = 0; test < lengths.size(); ++test) {
            tests += QString("  def test_%1(self): walk(%2, %3)\n").arg(test).arg(states).arg(lengths[test]).toUtf8();
        }
        const QByteArray source = "def walk(n, size):\n  for i in range(n):\n    text = chr(65 + i) * size\n";
        Run run({.language = "python",
                 .files = {{FileType::Solution, "walk.py", source}, {FileType::Test, "test_walk.py", tests}}});
        QTEST(QString::fromStdString(run.pointer.requireStatesInEveryTest(run.line(3)).caution), "note");
        const StepRange whole{0, run.footprint.stepCount()};
        QTEST(QString::fromStdString(run.pointer.requireStates(run.line(3), whole).caution), "note");
    }

    void refreshFollowsMovedLinesAndNewNames() {
        const Annotation passes = m_search.pointer.requireStatesInEveryTest(m_search.line(4)).annotation;
        const Annotation one = m_search.pointer.require(m_search.find("3", Assigned, "test_left")).annotation;
        Run moved =
            Run::ofSearch("def other(n):\n    while n:\n        n -= 1\n\n" +
                          edited(binary_search::solution,
                                 {{"mid", "middle"}, {"high", "hi"}, {"    low, ", "    other(2)\n    low, "}}));
        for (const Annotation& annotation : {passes, one}) {
            const Refresh result = moved.refreshed(annotation);
            QVERIFY(result.changes.empty());
            QCOMPARE(result.annotations.front().origin->variable, "middle");
        }
    }

    void refreshKeepsMessagesAndOptionsAndListsWhatChanged() {
        Annotation order = m_search.pointer.requireStates(m_search.line(4), m_search.test("test_left")).annotation;
        order.failureMessage = "Halve the range.";
        order.children[1].successMessage = "Second probe.";
        order.children.push_back(forbidCall("index"));
        const Reference saved = referenceFromJson(referenceToJson({.annotations = {order}}), "saved.json");

        Run run = Run::ofSearch(binary_search::solution, edited(binary_search::tests, {{"108), 2", "123), 5"}}));
        const Refresh result = run.refreshed(saved.annotations.front());
        const Annotation& now = result.annotations.front();
        QCOMPARE(outline(now), "In order(7, 3, 5, never calls index)");
        QCOMPARE(now.failureMessage, "Halve the range.");
        QCOMPARE(now.children[1].successMessage, "Second probe.");
        QCOMPARE(now.children[2].id, saved.annotations.front().children[2].id);
        QCOMPARE(result.changes.size(), 2U);
        QCOMPARE(result.changes[0].before + ">" + result.changes[0].after, "1>5");
        QCOMPARE(result.changes[1].kind, RefreshChange::Kind::Removed);
        QVERIFY(run.refreshed(now).changes.empty());
        QCOMPARE(outline(m_search.refreshed(now).annotations), outline(order));
    }

    void refreshFollowsTestsThatComeAndGo() {
        const Annotation all = m_search.pointer.requireStatesInEveryTest(m_search.line(4)).annotation;
        Run run = Run::ofSearch(binary_search::solution,
                                edited(binary_search::tests, {{"test_last", "test_first"}, {"260), 14", "102), 0"}}));
        const Annotation now = run.refreshed(all).annotations.front();
        QVERIFY(outline(now).contains("In order(7, 3, 1, 0)") && !outline(now).contains("14"));
        QVERIFY(run.meets(now));
    }

    void refreshFollowsARenamedTest() {
        Annotation all = m_search.pointer.requireStatesInEveryTest(m_search.line(4)).annotation;
        all.children[1].failureMessage = "Go left.";
        all.children.push_back(value("108", {.test = "test_left"}));
        const Annotation one = m_search.pointer.require(m_search.find("3", Assigned, "test_left")).annotation;
        Run run = Run::ofSearch(binary_search::solution, edited(binary_search::tests, {{"test_left", "test_small"}}));
        for (const Annotation& annotation : {all, one}) {
            const Refresh result = run.refreshed(annotation);
            QCOMPARE(result.changes.size(), 1U);
            QCOMPARE(result.changes[0].before + ">" + result.changes[0].after, "test_left>test_small");
            QVERIFY(run.meets(result.annotations.front()));
            QVERIFY(run.refreshed(result.annotations.front()).changes.empty());
        }
        QCOMPARE(run.refreshed(all).annotations.front().children[1].failureMessage, "Go left.");

        // Every test probes 7 first, so there is no telling which one it has become.
        const Annotation seven = m_search.pointer.require(m_search.find("7", Assigned, "test_left")).annotation;
        QCOMPARE(run.refreshed(seven).changes.at(0).kind, RefreshChange::Kind::Lost);
    }

    void anEditByHandIsNotStale() {
        Annotation all = m_search.pointer.requireStatesInEveryTest(m_search.line(4)).annotation;
        all.children.pop_back();
        all.children.front().children.pop_back();
        const Refresh result = m_search.refreshed(all);
        QVERIFY(result.changes.empty());
        QVERIFY(result.annotations.front() == all);
    }

    void aFinalValueStaysTheFinalOne() {
        Run before = Run::ofScript("s = 0\nfor i in range(3):\n    s += 1000\n");
        const Annotation total = before.pointer.require(before.find("3000", Assigned)).annotation;
        QCOMPARE(outline(Run::ofScript("s = 0\nfor i in range(5):\n    s += 1000\n").refreshed(total).annotations),
                 "5000");
    }

    void whatIsGoneIsReportedAndLeftAlone() {
        const Annotation all = m_search.pointer.requireStatesInEveryTest(m_search.line(4)).annotation;
        const Refresh result = Run::ofSearch(binary_search::linear).refreshed(all);
        QCOMPARE(result.changes.size(), 1U);
        QVERIFY(!result.changesAnything());
        QVERIFY(result.annotations.front() == all);
    }
};

QTEST_GUILESS_MAIN(AuthoringTest)
#include "authoring_test.moc"
