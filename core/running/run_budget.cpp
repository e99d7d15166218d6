#include "core/running/run_budget.h"

#include <algorithm>

namespace waymark {
namespace {

using std::chrono::milliseconds;

/// Libraries take their time to import, however little a task allows its tests.
constexpr milliseconds startingTime = std::chrono::seconds(5);

std::int64_t fairShare(std::int64_t whole, std::int64_t left, std::int64_t testCount, std::size_t testsLeft) {
    const auto sharers = std::max<std::int64_t>(1, static_cast<std::int64_t>(testsLeft));
    const std::int64_t heldBack = whole / (2 * testCount) * (sharers - 1);
    return std::max(left - heldBack, left / sharers);
}

} // namespace

// The journal ends up in the host's memory, so the limit on memory bounds it too.
RunBudget::RunBudget(const Limits& limits, std::size_t testCount)
    : m_limits(limits), m_testCount(std::max<std::int64_t>(1, static_cast<std::int64_t>(testCount))),
      m_journalBytesLeft(limits.memoryBytes) {}

Allowance RunBudget::forTest(std::size_t testsLeft) const {
    const milliseconds share(fairShare(m_limits.runTime.count(), timeLeft().count(), m_testCount, testsLeft));
    return {std::min(m_limits.testTime, share),
            fairShare(m_limits.memoryBytes, m_journalBytesLeft, m_testCount, testsLeft)};
}

Allowance RunBudget::forScript() const {
    return {m_limits.runTime, m_journalBytesLeft};
}

Allowance RunBudget::forLoading() const {
    return {std::min(topLevelTime() + startingTime, timeLeft()), m_journalBytesLeft / 2};
}

milliseconds RunBudget::topLevelTime() const {
    return std::max(milliseconds(1), std::min(m_limits.testTime / 2, m_limits.runTime / 4));
}

milliseconds RunBudget::recordingTimeEach() const {
    return std::min(m_limits.testTime, m_limits.runTime / m_testCount) / 2;
}

std::int64_t RunBudget::observationsEach() const {
    return m_limits.observations / m_testCount;
}

milliseconds RunBudget::timeLeft() const {
    return m_limits.runTime - std::chrono::floor<milliseconds>(Clock::now() - m_start);
}

} // namespace waymark
