#include "core/java/runner/second_runs.h"

namespace waymark {
namespace {

/// Keeps what one of two runs says of `test`. Of the second, whose items begin at `second`, it also drops what the
/// repeated tests say, which ends at the step `repeatsEnd`.
template <typename Item>
void keepOneRun(std::vector<Item>& items, std::size_t second, TestId test, bool isSecondKept, Step repeatsEnd) {
    std::vector<Item> kept;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Item& item = items[index];
        const bool isRepeat = index >= second && item.test == whileLoading && item.step <= repeatsEnd;
        if (item.test == test ? (index >= second) == isSecondKept : !isRepeat) {
            kept.push_back(std::move(items[index]));
        }
    }
    items = std::move(kept);
}

/// The harness leaves a test without an outcome when a time limit of the test's own has struck.
bool isOverOwnLimit(const SessionEnd& end) {
    return end.wasLoading;
}

} // namespace

bool SecondRuns::isDue(const SessionEnd& first) const {
    return first.test != whileLoading &&
           (isOverOwnLimit(first) || (first.status == Status::Timeout && m_vainRunsLeft > 0));
}

std::optional<SessionEnd> SecondRuns::after(const std::optional<SessionEnd>& first, const Attempt& unrecorded) {
    if (!first || !isDue(*first)) {
        return first;
    }
    const TestId test = first->test;
    SessionEnd timeout =
        isOverOwnLimit(*first) ? SessionEnd{Status::Timeout, "The test is over its time limit", test} : *first;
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
    const bool isDecided = second->status == Status::Ok ||
                           (second->status != Status::Timeout && second->test == test) ||
                           (test != noTest && m_footprint.tests[test].outcome != Outcome::NotRun);
    const auto phase = std::ranges::find(m_footprint.phases.rbegin(), m_footprint.phases.rend(), test, &Phase::test);
    const Step repeatsEnd = isDecided && phase != m_footprint.phases.rend() ? phase->begin : m_footprint.stepCount();
    keepOneRun(m_footprint.output, output, test, isDecided, repeatsEnd);
    keepOneRun(m_footprint.failures, failures, test, isDecided, repeatsEnd);
    keepOneRun(m_footprint.gaps, gaps, test, false, m_footprint.stepCount());
    if (std::ranges::find(m_footprint.gaps, test, &Gap::test) == m_footprint.gaps.end()) {
        m_footprint.gaps.insert(m_footprint.gaps.begin() + static_cast<std::ptrdiff_t>(gaps), {repeatsEnd, test});
    }
    if (isDecided) {
        return second;
    }
    --m_vainRunsLeft;
    return timeout;
}

} // namespace waymark
