#pragma once

#include "core/footprint/footprint_index.h"
#include "core/footprint/step_range.h"

namespace waymark {

class ScopeFilter;

/// Looks for the matches among a great many candidate values by reading the run forward. Only the candidates that it
/// meets on the way are compared, and where they are many the next match is seldom far.
class ValueScan {
public:
    using Test = std::function<bool(Value)>;
    /// A test may gather much in memory, so one is made for each search and none is kept.
    using TestMaker = std::function<Test()>;

    /// The index must outlive this.
    ValueScan(const FootprintIndex& index, std::span<const ValueId> candidates, TestMaker makeTest);

    /// Whether so many candidates are better scanned for than compared one by one.
    [[nodiscard]] static bool suits(std::size_t candidates, const Footprint& footprint);

    /// The first match at or after `from`. Without a filter, every step counts.
    [[nodiscard]] std::optional<Step> next(Step from, const ScopeFilter* filter);

    /// Whether scanning has by now cost more than allSteps() would.
    [[nodiscard]] bool isSpent() const { return m_stepsRead > m_candidatesLeft * stepsPerComparison; }
    /// The steps of each candidate that matches.
    [[nodiscard]] std::vector<std::span<const Step>> allSteps() const;

private:
    /// About as many can be read in the time of comparing one value and searching among its steps.
    static constexpr std::size_t stepsPerComparison = 256;

    [[nodiscard]] std::optional<Step> firstIn(StepRange steps, const ScopeFilter* filter, const Test& matches);

    const FootprintIndex* m_index;
    TestMaker m_makeTest;
    /// By value. One that turns out not to match is struck off.
    std::vector<bool> m_isCandidate;
    std::size_t m_candidatesLeft;
    std::size_t m_stepsRead = 0;
};

} // namespace waymark
