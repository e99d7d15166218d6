#include "core/annotation/description.h"
#include "core/authoring/inputs.h"
#include "core/authoring/suggestions.h"
#include "tests/support/annotations.h"
#include "tests/support/binary_search.h"
#include "tests/support/traced.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

MarkedRun marked(const std::string& name, bool isGood, Footprint footprint,
                 std::optional<std::string> submission = {}) {
    return {name, isGood, std::move(submission),
            [run = std::make_shared<const Footprint>(std::move(footprint))](const std::stop_token&) {
                return std::shared_ptr(run);
            }};
}

/// An example's solution and samples, as they are filed.
std::vector<MarkedRun> runsOfExample(const QString& example) {
    const Task task = loadTask(exampleFolder(example));
    const Grader grader(task, systemPython());
    std::vector runs{marked("solution", true, *grader.run(task.contents(FileType::Solution)), "")};
    for (const Sample& sample : task.samples) {
        runs.push_back(marked(sample.name.toStdString(), sample.shouldPass, *grader.run(sample.files)));
    }
    return runs;
}

bool meets(const MarkedRun& run, const Annotation& annotation) {
    const FootprintIndex index(*run.load({}));
    return Evaluator(index).evaluate(annotation).isMet();
}

QString listed(const Suggestions& suggestions) {
    QStringList lines;
    for (const Suggestion& each : suggestions.ranked) {
        lines << QString("%1 (%2) -%3 +%4")
                     .arg(text(describe(each.annotation)), text(each.place))
                     .arg(each.goodFailing.size())
                     .arg(each.badFailing.size());
    }
    return lines.join('\n');
}

} // namespace

class SuggestionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { m_sorts = runsOfExample("insertion-sort"); }

    void theBestOneIsAnOrderAndTheCountsAreTrue() {
        const Suggestions found = *suggest(m_sorts, {}, {});
        QCOMPARE(found.goodRuns, 4);
        QCOMPARE(found.badRuns, 4);
        QCOMPARE(found.uncaughtRuns, 3);
        const Suggestion& best = found.ranked.at(0);
        QVERIFY2(best.goodFailing.empty() && best.badFailing.size() == 3 && orderOf(best.annotation.kind),
                 qPrintable(listed(found)));
        QVERIFY(best.annotation.origin);

        const FootprintIndex solution(*m_sorts[0].load({}));
        Evaluator evaluator(solution);
        for (const Suggestion& each : found.ranked) {
            QVERIFY(!isMetByInputs(each.annotation, evaluator));
            for (const MarkedRun& run : m_sorts) {
                const auto& failing = run.isGood ? each.goodFailing : each.badFailing;
                QCOMPARE(std::ranges::count(failing, run.name) == 0, meets(run, each.annotation));
            }
        }
        QVERIFY(std::ranges::is_sorted(found.ranked, {}, [](const auto& each) { return each.goodFailing.size(); }));
    }

    void theBestOneIsFairToCorrectCodeThatItNeverSaw() {
        std::vector<MarkedRun> seen = m_sorts;
        std::erase_if(seen, [](const MarkedRun& run) { return run.isGood && run.name != "solution"; });
        const Suggestions found = *suggest(seen, {}, {});
        for (const MarkedRun& run : m_sorts) {
            // That one sorts each prefix, so only its call gives it away.
            QVERIFY2(meets(run, found.ranked.at(0).annotation) == (run.isGood || run.name == "built-in"),
                     qPrintable(text(run.name) + listed(found)));
        }
    }

    void whatStillPassesIsCaughtFirstAndNothingIsOfferedTwice() {
        std::vector<Reference> references(1);
        const Suggestions first = *suggest(m_sorts, references, 0);
        QVERIFY2(listed(first).contains("never calls sorted") || listed(first).contains("never calls list.sort"),
                 qPrintable(listed(first)));
        QVERIFY(!listed(first).contains("calls len") && !listed(first).contains("calls range"));
        QCOMPARE(first.ranked.at(0).newlyCaught, 2);

        references[0].annotations = {first.ranked[0].annotation};
        const Suggestions second = *suggest(m_sorts, references, 0);
        QCOMPARE(second.uncaughtRuns, 1);
        QCOMPARE(text(describe(second.ranked.at(0).annotation)), "never calls sorted");
        QCOMPARE(std::ranges::count(second.ranked, first.ranked[0].place, &Suggestion::place), 0);
    }

    void whatAnOrderAsksForAlreadyIsNotOffered() {
        const std::vector references = *Grader(loadTask(exampleFolder("insertion-sort")), systemPython()).references();
        const std::vector<Annotation>& states = references.at(0).annotations.at(0).children;
        const auto isKnown = [&](const Annotation& wanted) {
            return std::ranges::any_of(states,
                                       [&](const Annotation& state) { return describe(state) == describe(wanted); });
        };
        const Suggestions found = *suggest(m_sorts, references, 0);
        QVERIFY(!found.ranked.empty());
        for (const Suggestion& each : found.ranked) {
            const std::vector<Annotation>& parts = each.annotation.children;
            QVERIFY2(parts.empty() ? !isKnown(each.annotation) : !std::ranges::all_of(parts, isKnown),
                     qPrintable(listed(found)));
        }
    }

    void aGoodRunOfAnotherReferenceIsLeftOut() {
        const Grader grader(binary_search::task(), systemPython());
        const auto run = [&](const char* name, bool isGood, const char* source) {
            return marked(name, isGood, *grader.run({{"search.py", source}}));
        };
        const std::vector runs{run("loop", true, binary_search::solution),
                               run("recursive", true, binary_search::recursive),
                               run("linear", false, binary_search::linear)};
        const Suggestions forBoth = *suggest(runs, {}, {});
        QVERIFY2(forBoth.ranked.at(0).goodFailing.empty(), qPrintable(listed(forBoth)));
        QVERIFY(!forBoth.ranked[0].annotation.origin);

        const std::vector<Reference> references{{.annotations = {forbidCall("search")}},
                                                {.annotations = {requireCall("search")}}};
        QCOMPARE(suggest(runs, references, 1)->goodRuns, 1);
    }

    void stopGivesNothing() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!suggest(m_sorts, {}, {}, {}, stop.get_token()));
    }

private:
    std::vector<MarkedRun> m_sorts;
};

QTEST_GUILESS_MAIN(SuggestionsTest)
#include "suggestions_test.moc"
