#pragma once

#include "core/annotation/evaluator.h"
#include "core/authoring/states.h"

namespace waymark {

/// An annotation made by pointing.
struct Proposal {
    Annotation annotation;
    /// What the instructor should know of it: that it was cut short, or that wrong methods meet it too. Often empty.
    std::string caution;
};

/// The most states in one order, and the most tests that one gesture makes orders for.
inline constexpr std::size_t maxOrderStates = 24;
inline constexpr std::size_t maxOrderTests = 12;
/// The most text that the values of one gesture may take in each test.
inline constexpr std::size_t maxPointedBytes = std::size_t{256} << 10;

/// Looks in one test, under any name, at all that student code does with a value: a copy counts as much as a change in
/// place. Only the test's handing it over does not.
[[nodiscard]] Scope fairScope(const std::string& test = {});

/// Makes annotations from the places of one run, fair to other correct code and with their origins. Where a place
/// gives nothing worth asking for, its functions throw an Error that says why and what to point at instead.
class Pointer {
public:
    /// The indexes must outlive it. `submission` is as in Origin.
    Pointer(const FootprintIndex& index, const Lanes& lanes, std::string submission = {});

    [[nodiscard]] const Footprint& footprint() const { return m_lanes->footprint(); }

    /// The value that was observed at `step`, or the call that was made there.
    [[nodiscard]] Proposal require(Step step);
    [[nodiscard]] Proposal forbid(Step step);

    /// The step at which a part of the value at `whole` was observed on its own in the same test.
    [[nodiscard]] Step stepOfPart(Step whole, Value part);
    /// The step at which student code made a call of its own function.
    [[nodiscard]] Step stepOfCall(CallId call) const;

    /// The source's states in one test, in order.
    [[nodiscard]] Proposal requireStates(const StateSource& source, TestId test);
    /// An order for each test in which the source goes through several states.
    [[nodiscard]] Proposal requireStatesInEveryTest(const StateSource& source);
    /// Those of its states that lie in `range`.
    [[nodiscard]] Proposal requireStates(const StateSource& source, StepRange range);

    /// What pointing at the place of `origin` gives in this run.
    [[nodiscard]] Annotation takeAgain(const Origin& origin);

private:
    [[nodiscard]] TestId countingTestAt(Step step) const;
    [[nodiscard]] Origin originOf(const StateSource& source, TestId test) const;
    [[nodiscard]] StateSource findSource(const Origin& origin);
    [[nodiscard]] std::optional<Step> firstSeen(const Literal& value, TestId test, std::set<ObservationKind> kinds);
    [[nodiscard]] Annotation valueLeaf(Step step);
    /// It may have no children. Its caution then says why, if there were states.
    [[nodiscard]] Proposal order(const StateSource& source, TestId test, std::uint32_t first = 0,
                                 std::uint32_t count = 0);

    const Lanes* m_lanes;
    Evaluator m_evaluator;
    std::string m_submission;
    std::vector<std::optional<Step>> m_firstSteps;
};

} // namespace waymark
