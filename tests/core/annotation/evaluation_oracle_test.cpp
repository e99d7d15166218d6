#include "core/annotation/reference_json.h"
#include "tests/core/annotation/evaluated_run.h"

#include <QTest>

#include <random>

using namespace waymark;
using namespace waymark::test;

namespace {

/// An observation, as plain data for the oracle. Calls are to `f0`, `f1` and so on.
struct Event {
    ObservationKind kind;
    int number;
    std::string function;
    std::string test;
    std::int64_t time;
};

using Events = std::vector<Event>;

/// The rules for annotations, word for word and with no thought of speed.
class Oracle {
public:
    explicit Oracle(Events events) : m_events(std::move(events)) {}

    [[nodiscard]] bool met(const Annotation& node) const {
        const auto metChildren = std::ranges::count_if(node.children, [&](const auto& child) { return met(child); });
        if (node.is<ForbidCallAnnotation>()) {
            return times(node).empty();
        }
        if (scopeOf(node.kind) != nullptr) {
            return !times(node).empty();
        }
        if (node.is<NotAnnotation>() || node.is<OrAnnotation>() || node.is<XorAnnotation>()) {
            return node.is<OrAnnotation>() ? metChildren > 0 : metChildren == (node.is<XorAnnotation>() ? 1 : 0);
        }
        return metChildren == std::ssize(node.children) && (!orderOf(node.kind) || earliest(node, -1, false) != never);
    }

    [[nodiscard]] static bool matches(const Annotation& leaf, const Event& event) {
        const Scope& scope = *scopeOf(leaf.kind);
        if ((!scope.function.empty() && scope.function != event.function) ||
            (!scope.test.empty() && scope.test != event.test)) {
            return false;
        }
        if (const CallQuery* call = callQuery(leaf.kind)) {
            return event.kind == ObservationKind::Called && call->callee == "f" + std::to_string(event.number);
        }
        const ValueQuery& query = *valueQuery(leaf.kind);
        return (event.kind == ObservationKind::Returned ||
                (event.kind == ObservationKind::Computed && leaf.is<ValueAnnotation>())) &&
               std::abs(std::stoi(query.expected.text()) - event.number) <= query.options.atol.value_or(0);
    }

private:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    [[nodiscard]] std::set<std::int64_t> times(const Annotation& leaf) const {
        std::set<std::int64_t> found;
        for (const Event& event : m_events) {
            if (matches(leaf, event)) {
                found.insert(event.time);
            }
        }
        return found;
    }

    [[nodiscard]] std::int64_t earliest(const Annotation& node, std::int64_t from, bool any) const {
        if (node.is<NotAnnotation>() || node.is<ForbidCallAnnotation>()) {
            return met(node) ? from : never;
        }
        if (scopeOf(node.kind) != nullptr) {
            const std::set<std::int64_t> all = times(node);
            const auto offered = any ? all.lower_bound(from) : all.begin();
            return offered != all.end() && *offered >= from ? *offered : never;
        }
        const bool isChoice = node.is<OrAnnotation>() || node.is<XorAnnotation>();
        std::int64_t result = isChoice ? never : from;
        for (const Annotation& child : node.children) {
            if (const auto order = orderOf(node.kind)) {
                result = earliest(child, result, order == Occurrences::Any);
            } else {
                const std::int64_t time = earliest(child, from, any);
                result = isChoice ? std::min(result, time) : std::max(result, time);
            }
        }
        return isChoice && !met(node) ? never : result;
    }

    Events m_events;
};

class RandomCases {
public:
    explicit RandomCases(unsigned seed) : m_engine(seed) {}

    int below(int bound) { return static_cast<int>(m_engine() % static_cast<unsigned>(bound)); }

    /// Those of `test_a`, then those of `test_b`.
    Events events(bool simultaneous) {
        using enum ObservationKind;
        Events events;
        std::int64_t time = 0;
        for (const char* test : {"test_a", "test_b"}) {
            for (int count = 1 + below(14); count > 0; --count) {
                const std::array kinds{Computed, Computed, Returned, Called};
                events.push_back({kinds.at(below(4)), below(5), below(2) == 0 ? "g" : "h", test, time});
                time += simultaneous ? below(2) : 1;
            }
        }
        return events;
    }

    Annotation tree(int depth) {
        if (depth == 0 || below(5) == 0) {
            return leaf();
        }
        Annotations children;
        for (int count = below(12) == 0 ? 0 : 1 + below(3); count > 0; --count) {
            children.push_back(tree(depth - 1));
        }
        switch (below(9)) {
        case 0: return allOf(children);
        case 1:
        case 2: return anyOf(children);
        case 3: return oneOf(children);
        case 4: return negated(tree(depth - 1));
        case 5: return collection(children, below(2) == 0);
        default: return before(children, below(2) == 0 ? Occurrences::Any : Occurrences::First);
        }
    }

private:
    Annotation leaf() {
        const std::array tests{"test_a", "test_b", "", "", "", ""};
        const Scope scope{.function = below(5) == 0 ? "g" : "", .test = tests.at(below(6))};
        const std::string number = std::to_string(below(5));
        switch (below(8)) {
        case 0: return returns(number, scope);
        case 1: return requireCall("f" + number, scope);
        case 2: return forbidCall("f" + number, scope);
        case 3: return value(number, scope, {.atol = 1});
        default: return value(number, scope);
        }
    }

    std::mt19937 m_engine;
};

Footprint record(std::span<const Event> events, bool withTimestamps) {
    FootprintBuilder builder;
    for (const Event& event : events) {
        if (!builder.footprint().findTest(event.test)) {
            builder.test(event.test);
        }
        if (event.kind == ObservationKind::Called) {
            builder.call("f" + std::to_string(event.number), event.function);
        } else {
            builder.observe(std::to_string(event.number), {.kind = event.kind, .function = event.function});
        }
        if (withTimestamps) {
            builder.footprint().timestamps.push_back(event.time);
        }
    }
    return builder.take();
}

/// Whether each verdict in the tree is the oracle's, and the evidence for it is true.
bool agrees(const Annotation& node, const AnnotationResult& result, const Events& events) {
    if (result.id != node.id || result.isMet() != Oracle(events).met(node) || result.verdict == Verdict::Undecided) {
        return false;
    }
    if (arity(node.kind) == Arity::Leaf) {
        return result.step ? Oracle::matches(node, events[*result.step])
                           : result.isMet() == node.is<ForbidCallAnnotation>();
    }
    if (result.reason == Reason::OrderBroken) {
        const ReversedPair pair = result.reversed.value();
        if (events[pair.laterStep].time >= events[pair.earlierStep].time ||
            !Oracle::matches(*findAnnotation(node.children, pair.earlier), events[pair.earlierStep]) ||
            !Oracle::matches(*findAnnotation(node.children, pair.later), events[pair.laterStep])) {
            return false;
        }
    }
    std::int64_t time = 0;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        if (const auto step = result.children[i].step; step && result.isMet() && orderOf(node.kind)) {
            if (std::exchange(time, events[*step].time) > events[*step].time) {
                return false;
            }
        }
        if (!agrees(node.children[i], result.children[i], events)) {
            return false;
        }
    }
    return true;
}

std::string shown(unsigned seed, const Annotation& tree) {
    return "seed " + std::to_string(seed) + "\n" + referenceToJson({.annotations = {tree}});
}

} // namespace

class EvaluationOracleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void verdictsAndEvidenceAgreeWithTheRules() {
        int brokenOrders = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            RandomCases random(seed);
            const bool simultaneous = seed % 2 == 0;
            const Events events = random.events(simultaneous);
            EvaluatedRun run(record(events, simultaneous));
            for (int round = 0; round < 60; ++round) {
                const Annotation tree = random.tree(1 + random.below(4));
                const AnnotationResult result = run.evaluator.evaluate(tree);
                if (!agrees(tree, result, events)) {
                    QFAIL(shown(seed, tree).c_str());
                }
                brokenOrders += result.reason == Reason::OrderBroken ? 1 : 0;
            }
        }
        QVERIFY(brokenOrders > 100);
    }

    void whatIsMetOnAStoppedRunIsMetOnTheWholeRun() {
        int met = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            RandomCases random(seed);
            const Events events = random.events(false);
            const auto secondTest = std::ranges::find(events, "test_b", &Event::test);
            const auto stop = secondTest + 1 + random.below(static_cast<int>(events.end() - secondTest));
            Footprint stopped = record({events.begin(), stop}, false);
            stopped.tests.back().outcome = Outcome::Timeout;
            EvaluatedRun run(std::move(stopped));
            for (int round = 0; round < 60; ++round) {
                if (const Annotation tree = random.tree(1 + random.below(3)); run.meets(tree)) {
                    ++met;
                    if (!Oracle(events).met(tree)) {
                        QFAIL(shown(seed, tree).c_str());
                    }
                }
            }
        }
        QVERIFY(met > 1000);
    }

    void anyTreeSurvivesSaving() {
        RandomCases random(1);
        for (int round = 0; round < 300; ++round) {
            const Reference reference{.name = "way", .annotations = {random.tree(3), random.tree(1)}};
            QVERIFY(referenceFromJson(referenceToJson(reference), "way.json") == reference);
        }
    }
};

QTEST_APPLESS_MAIN(EvaluationOracleTest)
#include "evaluation_oracle_test.moc"
