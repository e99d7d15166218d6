#include "core/java/runner/second_runs.h"

namespace waymark {
namespace {

/// Keeps what one of two runs says of `test`, and nothing else of the second, whose items begin at `second`.
template <typename Item>
void keepOneRun(std::vector<Item>& items, std::size_t second, TestId test, bool isSecondKept) {
    std::vector<Item> kept;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].test == test ? (index >= second) == isSecondKept : index < second) {
            kept.push_back(std::move(items[index]));
        }
    }
    items = std::move(kept);
}

} // namespace

std::optional<SessionEnd> SecondRuns::after(const std::optional<SessionEnd>& first, const Attempt& unrecorded) {
    if (!first || first->test == whileLoading) {
        return first;
    }
    // The harness leaves a test without an outcome when a time limit of the test's own has struck.
    const bool isOverOwnLimit = first->wasLoading;
    if (!isOverOwnLimit && (first->status != Status::Timeout || m_vainRunsLeft <= 0)) {
        return first;
    }
    const TestId test = first->test;
    SessionEnd timeout = isOverOwnLimit ? SessionEnd{Status::Timeout, "The test is over its time limit", test} : *first;
    recordFailure(m_footprint, test, timeout);
    if (test != noTest) {
        m_footprint.tests[test].outcome = Outcome::NotRun;
    }
    m_budget.giveBack(std::chrono::floor<std::chrono::milliseconds>(std::chrono::duration<double>(first->seconds)));

    const std::size_t output = m_footprint.output.size();
    const std::size_t failures = m_footprint.failures.size();
    const std::size_t gaps = m_footprint.gaps.size();
    std::optional<SessionEnd> second = unrecorded();
    if (!second) {
        return std::nullopt;
    }
    const bool isDecided = second->status == Status::Ok || (second->status != Status::Timeout && second->test == test);
    keepOneRun(m_footprint.output, output, test, isDecided);
    keepOneRun(m_footprint.failures, failures, test, isDecided);
    m_footprint.gaps.resize(gaps);
    if (std::ranges::find(m_footprint.gaps, test, &Gap::test) == m_footprint.gaps.end()) {
        m_footprint.gaps.push_back({m_footprint.stepCount(), test});
    }
    if (isDecided) {
        return second;
    }
    --m_vainRunsLeft;
    return timeout;
}

} // namespace waymark
