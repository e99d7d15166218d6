#include "core/authoring/pointing.h"

#include "core/authoring/sites.h"

#include <absl/strings/str_cat.h>
#include <xxhash.h>

#include <algorithm>
#include <numeric>

namespace waymark {
namespace {

using enum ObservationKind;

/// How many states are looked at to find maxOrderStates that differ.
constexpr std::size_t maxCandidates = 4096;

std::string digestOf(const std::string& text) {
    return absl::StrCat(absl::Hex(XXH3_64bits(text.data(), text.size()), absl::kZeroPad16));
}

std::string testNameOf(const Footprint& footprint, TestId test) {
    return test < footprint.tests.size() ? footprint.tests[test].name : std::string();
}

std::vector<TestId> testsOf(const Footprint& footprint) {
    std::vector<TestId> tests(footprint.tests.size());
    std::iota(tests.begin(), tests.end(), 0);
    return tests.empty() ? std::vector{noTest} : tests;
}

const Literal& expectedOf(const Annotation& leaf) {
    return valueQuery(leaf.kind)->expected;
}

/// Whether counters and flags take the value in the normal course of things.
bool isCommonplace(Value value) {
    return value.kind() == Kind::None || value.kind() == Kind::Boolean ||
           (value.kind() == Kind::Integer && value.integer() >= -1 && value.integer() <= 100);
}

bool onlyCountsUp(const Annotation& order) {
    const auto isInteger = [](const Annotation& leaf) { return expectedOf(leaf).value().kind() == Kind::Integer; };
    const auto number = [](const Annotation& leaf) { return expectedOf(leaf).value().integer(); };
    return std::ranges::all_of(order.children, isInteger) && std::ranges::is_sorted(order.children, {}, number) &&
           isCommonplace(expectedOf(order.children.back()).value());
}

std::optional<Literal> literalIfAny(Value value) {
    try {
        return Literal::of(value);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Whether a method is used does not depend on the input, so a call is looked for in every test.
CallQuery callAtStep(const Footprint& footprint, Step step) {
    CallQuery query{.callee = footprint.valueAt(step).bytes()};
    if (query.callee == footprint.siteAt(step).function) {
        query.scope.function = query.callee;
    }
    return query;
}

Annotation groupOf(AnnotationKind kind, std::vector<Annotation> children) {
    return {.kind = std::move(kind), .children = std::move(children)};
}

void addCaution(Proposal& proposal, const std::string& sentence) {
    absl::StrAppend(&proposal.caution, proposal.caution.empty() || sentence.empty() ? "" : " ", sentence);
}

/// `leftOut` says why states that there are could not be taken.
[[noreturn]] void refuseEmptyOrder(const std::string& leftOut) {
    if (!leftOut.empty()) {
        throw Error(leftOut + " Point at them in a test with a smaller input.");
    }
    throw Error("There are no states to require here, other than the test's own input. Point at something that the "
                "code computes or changes.");
}

/// One annotation for the orders of several tests, with the caution that holds for all of them.
Proposal allOf(std::vector<Proposal> orders, const std::string& leftOut) {
    if (orders.empty()) {
        refuseEmptyOrder(leftOut);
    }
    const bool hasTooMany = orders.size() > maxOrderTests;
    orders.resize(std::min(orders.size(), maxOrderTests));
    Proposal all{groupOf(AndAnnotation{}, {})};
    const bool weak = std::ranges::all_of(orders, onlyCountsUp, &Proposal::annotation);
    for (Proposal& order : orders) {
        if (all.caution.empty() && (weak || !onlyCountsUp(order.annotation))) {
            all.caution = order.caution;
        }
        all.annotation.children.push_back(std::move(order.annotation));
    }
    addCaution(all, leftOut);
    if (hasTooMany) {
        addCaution(all, absl::StrCat("Only the first ", maxOrderTests, " tests with states were taken."));
    }
    return all;
}

} // namespace

Scope fairScope(const std::string& test) {
    return {.test = test, .kinds = {Computed, Read, Assigned, Changed, Returned}};
}

Pointer::Pointer(const FootprintIndex& index, const Lanes& lanes, std::string submission)
    : m_lanes(&lanes), m_evaluator(index), m_submission(std::move(submission)) {}

TestId Pointer::countingTestAt(Step step) const {
    const TestId test = footprint().testAt(step);
    if (test == whileLoading) {
        throw Error("This happened while the file loaded, which counts for no annotation. Point inside a test.");
    }
    return test;
}

Origin Pointer::originOf(const StateSource& source, TestId test) const {
    Origin origin = originAt(footprint(), footprint().siteAt(source.example));
    origin.pointing = source.pointing;
    origin.submission = m_submission;
    origin.test = testNameOf(footprint(), test);
    if (source.pointing == Origin::Pointing::Passes) {
        origin.variable = source.variable;
    }
    return origin;
}

std::optional<Step> Pointer::firstSeen(const Literal& value, TestId test, std::set<ObservationKind> kinds) {
    const Scope scope{.test = testNameOf(footprint(), test), .kinds = std::move(kinds)};
    return m_evaluator.nextMatch({.kind = ValueAnnotation{{.expected = value, .scope = scope}}});
}

Annotation Pointer::valueLeaf(Step step) {
    const ObservationKind kind = footprint().siteAt(step).kind;
    if (!isValueKind(kind)) {
        throw Error("There is no value at this step. Point at a value or a call.");
    }
    const TestId test = countingTestAt(step);
    ValueQuery query{.expected = Literal::of(footprint().valueAt(step)),
                     .scope = fairScope(testNameOf(footprint(), test))};
    if (query.expected.text().size() > maxPointedBytes) {
        throw Error("This value is too large to keep in a reference. Point at it in a test with a smaller input.");
    }
    if (firstSeen(query.expected, test, {Input})) {
        // Binding it to a parameter would meet the annotation in any submission.
        query.scope.kinds.erase(Assigned);
        if (kind == Input || !firstSeen(query.expected, test, query.scope.kinds)) {
            throw Error("This is the test's own input, which every submission is given. Point at a value that the "
                        "code computes or changes.");
        }
    }

    const StateSource source{Origin::Pointing::Value, step};
    const std::vector<Step> steps = statesOf(*m_lanes, source, test);
    Origin origin = originOf(source, test);
    origin.fromEnd = steps.size() > 1 && steps.back() == step;
    origin.first =
        origin.fromEnd ? 0 : static_cast<std::uint32_t>(std::ranges::lower_bound(steps, step) - steps.begin());
    origin.count = 1;
    origin.digest = digestOf(query.expected.text());

    // Other correct code may have no helper that returns the value, but it has the function that the test calls.
    if (kind == Returned && test != noTest && m_lanes->calls().stackAt(step).size() == 1) {
        query.scope.kinds.clear();
        return {.kind = ReturnValueAnnotation{query}, .origin = origin};
    }
    return {.kind = ValueAnnotation{query}, .origin = origin};
}

Proposal Pointer::require(Step step) {
    if (footprint().siteAt(step).kind == Called) {
        const CallQuery query = callAtStep(footprint(), step);
        const std::string message = query.scope.function.empty() ? absl::StrCat("Use ", query.callee, ".")
                                                                 : absl::StrCat("Make ", query.callee, " call itself.");
        return {{.kind = RequireCallAnnotation{query}, .failureMessage = message}};
    }
    Proposal proposal{valueLeaf(step)};
    if (!proposal.annotation.is<ValueAnnotation>()) {
        return proposal;
    }
    const Literal& value = expectedOf(proposal.annotation);
    const TestId test = footprint().testAt(step);
    if (firstSeen(value, test, {Read}) && !firstSeen(value, test, {Computed, Changed})) {
        proposal.caution = "This value is only read, not computed, so any code that looks at the same data meets it. "
                           "An order of such values tells methods apart better.";
    } else if (isCommonplace(value.value())) {
        proposal.caution = "Counters and flags take this value in almost any code. An order of several values tells "
                           "methods apart better.";
    }
    return proposal;
}

Proposal Pointer::forbid(Step step) {
    if (footprint().siteAt(step).kind == Called) {
        const CallQuery query = callAtStep(footprint(), step);
        const std::string what = query.scope.function.empty() ? query.callee : "recursion";
        return {
            {.kind = ForbidCallAnnotation{query}, .failureMessage = absl::StrCat("Solve this without ", what, ".")}};
    }
    Proposal proposal{groupOf(NotAnnotation{}, {valueLeaf(step)})};
    if (isCommonplace(footprint().valueAt(step))) {
        proposal.caution = "Counters and flags take this value in almost any code, so correct code may fail on it.";
    }
    return proposal;
}

Step Pointer::stepOfPart(Step whole, Value part) {
    const auto step = firstSeen(Literal::of(part), countingTestAt(whole), fairScope().kinds);
    if (!step) {
        throw Error(
            "The code never handles this part on its own, so nothing would match it. Point at the whole value.");
    }
    return *step;
}

Step Pointer::stepOfCall(CallId call) const {
    const Call& made = footprint().calls[call];
    const std::string& function = footprint().sites[made.site].function;
    const bool byTest = made.depth == 0 && footprint().testAt(made.begin) != noTest;
    // The arguments may have been computed since the call was noted.
    for (Step step = made.begin; !byTest && step-- > 0;) {
        if (footprint().siteAt(step).kind == Called && footprint().valueAt(step).bytes() == function) {
            return step;
        }
    }
    throw Error("The submission's own code does not make this call, so it cannot be required or forbidden. Point at "
                "a call inside it.");
}

Proposal Pointer::order(const StateSource& source, TestId test, std::uint32_t first, std::uint32_t count) {
    const std::size_t end =
        std::size_t{first} + (count == 0 ? maxCandidates : std::min<std::size_t>(count, maxCandidates));
    const std::vector<Step> steps = statesOf(*m_lanes, source, test, end);
    const std::string testName = testNameOf(footprint(), test);
    Proposal proposal{groupOf(BeforeAnnotation{Occurrences::Any}, {})};
    std::vector<Annotation>& leaves = proposal.annotation.children;
    std::string taken;
    for (std::size_t i = first; i < std::min(end, steps.size()); ++i) {
        const Value value = footprint().valueAt(steps[i]);
        if (i > first && matches(footprint().valueAt(steps[i - 1]), value)) {
            continue;
        }
        const std::optional<Literal> state = literalIfAny(value);
        // Until the first change, a variable that holds an input says nothing of the method.
        if (!state ||
            (leaves.empty() ? firstSeen(*state, test, {Input}).has_value() : *state == expectedOf(leaves.back()))) {
            continue;
        }
        if (leaves.size() == maxOrderStates || taken.size() + state->text().size() > maxPointedBytes) {
            const std::string where = testName.empty() ? "" : " in " + testName;
            proposal.caution = leaves.empty()
                                   ? absl::StrCat("The states", where, " are too large to keep in a reference.")
                                   : absl::StrCat("Only the first ", leaves.size(), " states were taken", where, ".");
            break;
        }
        absl::StrAppend(&taken, state->text(), "\n");
        leaves.push_back({.kind = ValueAnnotation{{.expected = *state, .scope = fairScope(testName)}}});
    }
    if (leaves.empty()) {
        return proposal;
    }
    if (onlyCountsUp(proposal.annotation)) {
        const std::string cut = std::exchange(proposal.caution, "These numbers only go up, so any loop that counts "
                                                                "meets them. Use a test in which they also go down.");
        addCaution(proposal, cut);
    }
    Origin& origin = proposal.annotation.origin.emplace(originOf(source, test));
    origin.first = first;
    origin.count = count;
    origin.digest = digestOf(taken);
    return proposal;
}

Proposal Pointer::requireStates(const StateSource& source, TestId test) {
    Proposal proposal = test == whileLoading ? Proposal() : order(source, test);
    if (proposal.annotation.children.empty()) {
        refuseEmptyOrder(proposal.caution);
    }
    return proposal;
}

Proposal Pointer::requireStatesInEveryTest(const StateSource& source) {
    if (footprint().tests.empty()) {
        return requireStates(source, noTest);
    }
    std::vector<Proposal> orders;
    std::vector<Proposal> loneStates;
    std::string leftOut;
    for (TestId test = 0; test < footprint().tests.size() && orders.size() <= maxOrderTests; ++test) {
        if (Proposal proposal = order(source, test); !proposal.annotation.children.empty()) {
            // Correct code often takes a short cut on an input so small that it has a single state.
            (proposal.annotation.children.size() > 1 ? orders : loneStates).push_back(std::move(proposal));
        } else if (leftOut.empty()) {
            leftOut = proposal.caution;
        }
    }
    Proposal all = allOf(std::move(orders.empty() ? loneStates : orders), leftOut);
    std::string taken;
    for (const Annotation& child : all.annotation.children) {
        absl::StrAppend(&taken, child.origin->test, "\n");
    }
    Origin& origin = all.annotation.origin.emplace(originOf(source, noTest));
    origin.everyTest = true;
    origin.digest = digestOf(taken);
    return all;
}

Proposal Pointer::requireStates(const StateSource& source, StepRange range) {
    std::vector<Proposal> orders;
    std::string leftOut;
    for (const TestId test : testsOf(footprint())) {
        const std::vector<Step> steps = statesOf(*m_lanes, source, test);
        const auto begin = std::ranges::lower_bound(steps, range.begin);
        const auto count = static_cast<std::uint32_t>(std::ranges::lower_bound(steps, range.end) - begin);
        if (count == 0 || orders.size() > maxOrderTests) {
            continue;
        }
        const auto first = static_cast<std::uint32_t>(begin - steps.begin());
        Proposal proposal = order(source, test, first, first + count == steps.size() ? 0 : count);
        if (!proposal.annotation.children.empty()) {
            orders.push_back(std::move(proposal));
        } else if (leftOut.empty()) {
            leftOut = proposal.caution;
        }
    }
    Proposal all = allOf(std::move(orders), leftOut);
    if (all.annotation.children.size() == 1) {
        return {std::move(all.annotation.children.front()), all.caution};
    }
    return all;
}

StateSource Pointer::findSource(const Origin& origin) {
    if (m_firstSteps.empty()) {
        m_firstSteps = firstSteps(footprint());
    }
    const std::optional<Step> example = findSite(footprint(), m_firstSteps, origin);
    if (!example) {
        throw Error(absl::StrCat("No line like “", origin.lineText, "” runs any more."));
    }
    StateSource source{origin.pointing, *example};
    if (origin.pointing == Origin::Pointing::Passes) {
        const std::vector<std::string> variables = variablesOfLoop(footprint(), *example);
        if (variables.empty()) {
            throw Error(absl::StrCat("The loop no longer sets ", origin.variable, "."));
        }
        source.variable = std::ranges::count(variables, origin.variable) > 0 ? origin.variable : variables.front();
    }
    return source;
}

Annotation Pointer::takeAgain(const Origin& origin) {
    const StateSource source = findSource(origin);
    if (origin.everyTest) {
        return requireStatesInEveryTest(source).annotation;
    }
    const std::optional<TestId> test = origin.test.empty() ? noTest : footprint().findTest(origin.test);
    if (!test) {
        throw Error(absl::StrCat("The test ", origin.test, " is gone."));
    }
    if (origin.pointing == Origin::Pointing::Value) {
        const std::vector<Step> steps = statesOf(*m_lanes, source, *test);
        if (origin.first < steps.size()) {
            return valueLeaf(steps[origin.fromEnd ? steps.size() - 1 - origin.first : origin.first]);
        }
    } else if (Proposal proposal = order(source, *test, origin.first, origin.count);
               !proposal.annotation.children.empty()) {
        return std::move(proposal.annotation);
    } else if (!proposal.caution.empty()) {
        throw Error(proposal.caution);
    }
    throw Error(absl::StrCat("“", origin.lineText, "” no longer runs that often."));
}

} // namespace waymark
