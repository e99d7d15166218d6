#include "tests/core/annotation/evaluated_run.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

Annotation v(int number) {
    return value(std::to_string(number));
}

Footprint numbers(const std::vector<int>& seen, std::vector<std::int64_t> timestamps = {}) {
    FootprintBuilder builder;
    for (const int number : seen) {
        builder.observe(std::to_string(number));
    }
    builder.footprint().timestamps = std::move(timestamps);
    return builder.take();
}

/// `test_a` sees 1 and calls len, and `test_b` sees 2 and ends as given.
FootprintBuilder twoTests(Outcome second) {
    FootprintBuilder builder;
    builder.test("test_a").observe("1").call("len").test("test_b", second).observe("2");
    return builder;
}

} // namespace

class EvaluationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void relations_data() {
        QTest::addColumn<Annotation>("annotation");
        QTest::addColumn<std::vector<int>>("seen");
        QTest::addColumn<bool>("met");
        const auto row = [](const char* name, const Annotation& annotation, const std::vector<int>& seen, bool met) {
            QTest::newRow(name) << annotation << seen << met;
        };
        const Occurrences any = Occurrences::Any;
        row("in order", before({v(1), v(2)}), {1, 2}, true);
        row("reversed", before({v(1), v(2)}), {2, 1}, false);
        row("second is missing", before({v(1), v(2)}), {1}, false);
        row("one step serves both", before({v(1), value("1.0")}), {1}, true);
        row("first occurrences count", before({v(1), v(2)}), {2, 1, 2}, false);
        row("any occurrence", before({v(1), v(2)}, any), {2, 1, 2}, true);
        row("three in order", before({v(1), v(2), v(3)}), {1, 2, 3}, true);
        row("last two swapped", before({v(1), v(2), v(3)}), {1, 3, 2}, false);
        row("chained", before({before({v(1), v(2)}), v(3)}), {1, 2, 3}, true);
        row("inner order starts too early", before({v(1), before({v(2), v(3)})}), {2, 1, 3}, false);
        row("inner order keeps first", before({v(1), before({v(2), v(3)})}, any), {2, 1, 2, 3}, false);
        row("inner order keeps any", before({v(1), before({v(2), v(3)}, any)}), {2, 1, 2, 3}, true);
        row("or offers its earliest", before({anyOf({v(1), v(3)}), v(2)}), {1, 2, 3}, true);
        row("or offers a later child", before({v(2), anyOf({v(1), v(3)})}), {1, 2, 3}, true);
        row("and ends late", before({allOf({v(1), v(3)}), v(2)}), {1, 2, 3}, false);
        row("and starts early", before({v(2), allOf({v(1), v(3)})}), {1, 2, 3}, false);
        row("absence has no step", before({v(1), negated(v(2))}), {1}, true);
        row("absence must hold", before({v(1), negated(v(2))}), {1, 2}, false);
        row("and in any order", allOf({v(1), v(2), v(3)}), {3, 1, 2}, true);
        row("and lacks one", allOf({v(1), v(2), v(3)}), {3, 1}, false);
        row("empty and", allOf({}), {}, true);
        row("or has one", anyOf({v(1), v(2), v(3)}), {3}, true);
        row("or has none", anyOf({v(1), v(2), v(3)}), {4}, false);
        row("xor has both", oneOf({v(1), v(2)}), {1, 2}, false);
        row("xor has one", oneOf({v(1), v(2), v(3)}), {2}, true);
        row("xor has two", oneOf({v(1), v(2), v(3)}), {1, 3}, false);
        row("xor has three", oneOf({v(1), v(2), v(3)}), {1, 2, 3}, false);
        row("xor has none", oneOf({v(1), v(2), v(3)}), {4}, false);
        row("not, seen", negated(v(1)), {1}, false);
        row("not, unseen", negated(v(1)), {2}, true);
        row("not not", negated(negated(v(1))), {1}, true);
        row("not without a child", {.kind = NotAnnotation{}}, {1}, false);
        row("collection", collection({v(1), v(2)}), {2, 1}, true);
        row("ordered collection", collection({v(1), v(2)}, true), {2, 1}, false);
        row("value comes back", collection({v(3), v(5), v(3)}, true), {3, 5, 3}, true);
        row("value does not come back", collection({v(3), v(5), v(3)}, true), {3, 5}, false);
        row("repeated value", collection({v(3), v(3), v(4)}, true), {3, 4}, true);
        row("absence in a collection", collection({v(1), negated(v(9)), v(2)}, true), {1, 2}, true);
    }

    void relations() {
        QFETCH(Annotation, annotation);
        QFETCH(std::vector<int>, seen);
        QTEST(EvaluatedRun(numbers(seen)).meets(annotation), "met");
    }

    void simultaneousValuesAreInEitherOrder() {
        EvaluatedRun run(numbers({2, 1, 3}, {5, 5, 6}));
        QVERIFY(run.meets(before({v(1), v(2)})));
        QVERIFY(run.meets(before({v(2), v(1), v(2), v(3)}, Occurrences::Any)));
        QVERIFY(!run.meets(before({v(3), v(1)})));
    }

    void scopesRestrictALeaf() {
        using enum ObservationKind;
        EvaluatedRun run(FootprintBuilder()
                             .test("test_a")
                             .observe("1", {.kind = Input, .function = "Stack.push", .variable = "item"})
                             .observe("2", {.function = "sort.<lambda>"})
                             .test("test_b")
                             .observe("3", {.kind = Returned, .function = "sort.<lambda>"})
                             .observe("4", {.kind = Returned, .function = "sort"})
                             .call("list.sort", "sort")
                             .take());
        QVERIFY(run.meets(value("1", {.function = "push", .variable = "item", .test = "test_a", .kinds = {Input}})));
        QVERIFY(run.meets(value("1", {.function = "push()", .variable = "item ", .test = " test_a"})));
        QVERIFY(!run.meets(value("1", {.function = "ush"})));
        QVERIFY(!run.meets(value("1", {.function = "Stack"})));
        QVERIFY(!run.meets(value("1", {.variable = "items"})));
        QVERIFY(!run.meets(value("1", {.test = "test_b"})));
        QVERIFY(!run.meets(value("1", {.kinds = {Computed, Assigned}})));
        QVERIFY(run.meets(value("2", {.function = "sort"})));
        QVERIFY(!run.meets(returns("2")));
        QVERIFY(!run.meets(returns("3", {.function = "sort"})));
        QVERIFY(run.meets(returns("4", {.function = "sort"})));
        QVERIFY(run.meets(requireCall("sort", {.function = "sort", .test = "test_b"})));
        QVERIFY(run.meets(forbidCall("sort", {.function = "push"})));
        QVERIFY(!run.meets(forbidCall("sort", {.variable = "items", .kinds = {Assigned}})));
        QVERIFY(!run.meets(value("'list.sort'")));
    }

    void loadingCountsForNothing() {
        FootprintBuilder builder;
        builder.footprint().phases.push_back({0, whileLoading});
        EvaluatedRun run(builder.observe("1").call("sorted").test("test_a").observe("2").take());
        QVERIFY(!run.meets(v(1)));
        QVERIFY(run.meets(forbidCall("sorted")));
        QVERIFY(run.meets(v(2)));
    }

    void calleeNames_data() {
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("callee");
        QTest::addColumn<bool>("matches");
        const auto row = [](const char* wanted, const char* callee, bool matches) {
            QTest::addRow("%s for %s", wanted, callee) << wanted << callee << matches;
        };
        row("sorted", "sorted", true);
        row("builtins.sorted", "sorted", true);
        row("sort", "list.sort", true);
        row("sort", "sorted", false);
        row("list.sort", "numpy.sort", false);
        row("list.sort", "sort", false);
        row("np.sum", "numpy.ndarray.sum", true);
        row("np.max", "numpy.amax", true);
        row("np.amax", "numpy.max", true);
        row("max", "numpy.amax", false);
        row("bisect.bisect", "bisect.bisect_right", true);
        row("agg", "pandas.SeriesGroupBy.aggregate", true);
        row("agg", "aggregate", false);
        row("pd.groupby", "pandas.DataFrame.groupby", true);
        row("path.os.join", "os.path.join", false);
        row("sum", "numpy.sum", false);
        row("builtins.sum", "numpy.sum", false);
        row(" list.sort() ", "list.sort", true);
        row("", "sum", false);
    }

    void calleeNames() {
        QFETCH(QString, wanted);
        QFETCH(QString, callee);
        QTEST(calleeMatches(wanted.toStdString(), callee.toStdString()), "matches");
    }

    void testNames_data() {
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("matches");
        const auto row = [](const char* wanted, const char* name, bool matches) {
            QTest::addRow("%s for %s", wanted, name) << wanted << name << matches;
        };
        row("test_x", "test_xy", false);
        row("test_x", "Small.test_x", true);
        row("Small.test_x", "test_x", true);
        row("Small.test_x", "Large.test_x", false);
        row("Small::test_x", "test_sort.Small.test_x", true);
        row("test_sort.py::Small::test_x", "test_x", true);
        row("tests/test_sort.py::test_x", "Small.test_x", true);
        row("test_sort.test_x", "Small.test_x", true);
        row("test_other.py::test_x", "test_x", false);
        row("test_other.test_x", "test_sort.test_x", false);
        row("test_x", "test_x[1.5]", true);
        row("test_x[3]", "Small.test_x[3]", true);
        row("test_x[3]", "test_x[4]", false);
        row("test_x[3]", "test_x", false);
    }

    void testNames() {
        QFETCH(QString, wanted);
        QFETCH(QString, name);
        QTEST(testMatches(wanted.toStdString(), {.name = name.toStdString(), .file = "tests/test_sort.py"}), "matches");
    }

    void absenceNeedsAWholeRecord() {
        for (const Outcome outcome : {Outcome::Timeout, Outcome::Limit, Outcome::NotRun}) {
            EvaluatedRun run(twoTests(outcome).take());
            QCOMPARE(run.verdict(v(9)), Verdict::Unmet);
            QCOMPARE(run.verdict(negated(v(9))), Verdict::Undecided);
            QCOMPARE(run.verdict(negated(negated(v(9)))), Verdict::Undecided);
            QCOMPARE(run.verdict(negated(before({v(2), v(1)}, Occurrences::Any))), Verdict::Undecided);
            QCOMPARE(run.verdict(forbidCall("sorted")), Verdict::Undecided);
            QCOMPARE(run.verdict(oneOf({v(1), v(9)})), Verdict::Undecided);
            QCOMPARE(run.verdict(oneOf({v(1), v(2), v(9)})), Verdict::Unmet);
            QCOMPARE(run.verdict(negated(v(2))), Verdict::Unmet);
            QCOMPARE(run.verdict(anyOf({v(1), forbidCall("sorted")})), Verdict::Met);
            QCOMPARE(run.verdict(forbidCall("sorted", {.test = "test_a"})), Verdict::Met);
        }
    }

    void aGapHidesValuesButNotCalls() {
        FootprintBuilder builder = twoTests(Outcome::Passed);
        builder.footprint().gaps.push_back({3, 1});
        EvaluatedRun run(builder.take());
        QCOMPARE(run.verdict(negated(v(9))), Verdict::Undecided);
        QCOMPARE(run.verdict(negated(value("9", {.test = "test_a"}))), Verdict::Met);
        QCOMPARE(run.verdict(forbidCall("sorted")), Verdict::Met);
    }

    void aStoppedScriptProvesNoAbsence() {
        Footprint withFailure = numbers({1});
        withFailure.failures.push_back({.step = 1, .status = Status::Timeout});
        QCOMPARE(EvaluatedRun(std::move(withFailure)).verdict(forbidCall("sorted")), Verdict::Undecided);
        Footprint withStatus = numbers({1});
        withStatus.status = Status::Limit;
        QCOMPARE(EvaluatedRun(std::move(withStatus)).verdict(forbidCall("sorted")), Verdict::Undecided);
    }

    void aTestThatIsMissingOrSkippedProvesNoAbsence() {
        EvaluatedRun run(twoTests(Outcome::Skipped).take());
        QCOMPARE(run.verdict(forbidCall("sorted", {.test = "test_b"})), Verdict::Undecided);
        QCOMPARE(run.verdict(forbidCall("sorted")), Verdict::Met);
        QCOMPARE(run.explain(forbidCall("sorted", {.test = "test_c"})),
                 "Undecided: the run has no test named test_c, so an absence proves nothing.");
    }

    void codeThatNeverRanProvesNoAbsence() {
        Footprint script;
        script.failures.push_back({.message = "SyntaxError"});
        QCOMPARE(EvaluatedRun(std::move(script)).verdict(forbidCall("sorted")), Verdict::Undecided);

        FootprintBuilder builder;
        builder.footprint().tests.push_back({.name = "test_a", .outcome = Outcome::Error});
        QCOMPARE(EvaluatedRun(builder.test("test_b", Outcome::Error).take()).verdict(negated(v(9))),
                 Verdict::Undecided);

        EvaluatedRun unseen(FootprintBuilder().test("test_in_a_subprocess", Outcome::Passed).take());
        QCOMPARE(unseen.verdict(forbidCall("sorted")), Verdict::Undecided);

        EvaluatedRun oneError(twoTests(Outcome::Passed).test("test_c", Outcome::Error).take());
        QCOMPARE(oneError.verdict(forbidCall("sorted")), Verdict::Met);
        QCOMPARE(oneError.verdict(forbidCall("sorted", {.test = "test_c"})), Verdict::Undecided);
    }

    void absencesAloneSatisfyNoReferenceAfterAnException() {
        EvaluatedRun run(twoTests(Outcome::Error).take());
        const ReferenceResult result = run.run({forbidCall("sorted"), anyOf({v(9), negated(v(8))})});
        QVERIFY(!result.satisfied);
        QCOMPARE(result.points, 0);
        QCOMPARE(result.results[0].reason, Reason::OnlyAbsences);
        QVERIFY(run.run({forbidCall("sorted"), v(1)}).satisfied);
        QVERIFY(run.run({negated(negated(v(1)))}).satisfied);
        QVERIFY(EvaluatedRun(twoTests(Outcome::Failed).take()).run({forbidCall("sorted")}).satisfied);
    }

    void anOrderReportsTheStepsThatItUsed() {
        EvaluatedRun run(numbers({3, 5, 7, 3, 5}));
        const Annotation order = before({v(7), anyOf({v(5), v(3)}), v(5)}, Occurrences::Any);
        const AnnotationResult result = run.evaluator.evaluate(order);
        QCOMPARE(result.children[0].step, 2U);
        QCOMPARE(result.children[1].step, 3U);
        QCOMPARE(result.children[2].step, 4U);
        QCOMPARE(result.step, 4U);
        QCOMPARE(run.evaluator.nextMatch(v(3), 4), std::nullopt);
    }

    void aBrokenOrderNamesTheReversedLeaves() {
        EvaluatedRun run(numbers({1, 2, 3}));
        const Annotation order = before({v(2), allOf({v(3), v(1)})});
        const AnnotationResult result = run.evaluator.evaluate(order);
        QCOMPARE(result.reason, Reason::OrderBroken);
        QCOMPARE(result.reversed, ReversedPair({order.children[0].id, order.children[1].children[1].id, 1, 0}));
        QCOMPARE(run.explain(order), "Out of order: “1” at step 0 should come after “2” at step 1.");
    }

    void aFailedAbsenceNamesTheOffendingStep() {
        EvaluatedRun run(FootprintBuilder().observe("1").call("list.sort").observe("2").observe("3").take());
        QCOMPARE(run.evaluator.evaluate(negated(allOf({v(1), v(2)}))).step, 2U);
        QCOMPARE(run.evaluator.evaluate(oneOf({v(3), v(2), v(1)})).step, 2U);
        QCOMPARE(run.explain(forbidCall("sort")), "list.sort was called at step 1.");
    }

    void aMissIsExplainedByTheNearestValueInScope() {
        FootprintBuilder builder;
        builder.footprint().files.push_back({.path = "sort.py"});
        builder.test("test_a").observe("[1, 2, 3]", {.line = 4}).test("test_b").observe("[1, 2, 4]", {.line = 8});
        EvaluatedRun run(builder.take());
        const std::string text = run.explain(value("[1, 2, 3]", {.test = "test_b"}));
        QVERIFY2(text.starts_with("Not seen. Nearest: [1, 2, 4] at sort.py line 8, in test_b (step 1): "),
                 text.c_str());
        QVERIFY2(text.ends_with("outside its scope, at sort.py line 4, in test_a (step 0)."), text.c_str());
        QCOMPARE(run.explain(value("None")), "Not seen.");
    }

    void descriptionsReadAsASentence() {
        using enum ObservationKind;
        QCOMPARE(describe(value("0.5", {}, {.atol = 0.1})), "0.5 ± 0.1");
        QCOMPARE(describe(returns("[1,2]")), "returns [1, 2]");
        QCOMPARE(describe(forbidCall("sorted")), "never calls sorted");
        QCOMPARE(describe(Scope{"sort", "items", "test_a", {Computed, Read, Assigned, Changed, Returned}}),
                 "as items, in sort, during test_a, not as input");
    }

    void aLeafWithThousandsOfCandidatesMatchesWhereItShould() {
        FootprintBuilder builder;
        std::vector<int> seen;
        for (const char* test : {"test_a", "test_b", "test_c"}) {
            builder.test(test);
            for (int step = 0; step < 5000; ++step) {
                seen.push_back(static_cast<int>(seen.size() * 7919 % 10'007));
                builder.observe(std::to_string(seen.back()), {.function = step % 50 == 0 ? "rare" : "common"});
            }
        }
        EvaluatedRun run(builder.take());
        // An rtol above 0.5 makes a candidate of every number, however few match.
        for (const auto& [expected, rtol] : {std::pair(5000, 0.3), {40, 0.6}, {-5, 0.6}}) {
            const Annotation leaf =
                value(std::to_string(expected), {.function = "rare", .test = "test_b"}, {.rtol = rtol});
            const auto isNear = [&](int number) { return std::abs(number - expected) <= rtol * std::abs(expected); };
            std::optional<Step> next;
            for (Step from = run.footprint.stepCount(); from-- > 0;) { // Backwards, so that no answer is remembered.
                next = from / 5000 == 1 && from % 50 == 0 && isNear(seen[from]) ? from : next;
                QCOMPARE(run.evaluator.nextMatch(leaf, from), next);
            }
            const auto anywhere = std::ranges::find_if(seen, isNear);
            QCOMPARE(run.evaluator.firstOutOfScope(value(std::to_string(expected), {.function = "no"}, {.rtol = rtol})),
                     anywhere == seen.end() ? std::nullopt : std::optional<Step>(anywhere - seen.begin()));
        }
    }

    void verdictsSurviveTheCacheBeingSwept() {
        EvaluatedRun run(numbers({1, 2}));
        for (int number = 0; number < 25'000; ++number) {
            QCOMPARE(run.meets(before({v(1), v(number)})), number == 1 || number == 2);
        }
    }
};

QTEST_APPLESS_MAIN(EvaluationTest)
#include "evaluation_test.moc"
