#pragma once

#include "core/task/limits.h"

namespace waymark {

/// What one stretch of a run may use: a test, a script, or the loading of files.
struct Allowance {
    std::chrono::milliseconds time{};
    std::int64_t journalBytes = 0;
};

/// Shares a run's time and the size of its journal out among its tests. Half of an equal share is held back for each
/// test that is yet to run, so that no number of endless tests takes a healthy one's turn.
class RunBudget {
public:
    using Clock = std::chrono::steady_clock;

    /// The run's clock starts now.
    RunBudget(const Limits& limits, std::size_t testCount);

    /// For the next test, of `testsLeft` that are not over.
    [[nodiscard]] Allowance forTest(std::size_t testsLeft) const;
    /// A script is the whole run.
    [[nodiscard]] Allowance forScript() const;
    /// For starting the process and loading the tests, the libraries and the student's files.
    [[nodiscard]] Allowance forLoading() const;
    /// How long the top level of a student's file may run. It ends well before a test that imports the file would.
    [[nodiscard]] std::chrono::milliseconds topLevelTime() const;
    /// How long each test may go on with heavy recording. Together they leave half of the run's time.
    [[nodiscard]] std::chrono::milliseconds recordingTimeEach() const;
    /// How many observations each test may record.
    [[nodiscard]] std::int64_t observationsEach() const;

    [[nodiscard]] bool isSpent() const { return timeLeft().count() <= 0; }
    void spendJournalBytes(std::int64_t bytes) { m_journalBytesLeft -= bytes; }
    /// For time that went on an attempt which does not count.
    void giveBack(std::chrono::milliseconds time) { m_start += time; }

private:
    [[nodiscard]] std::chrono::milliseconds timeLeft() const;

    Limits m_limits;
    std::int64_t m_testCount;
    Clock::time_point m_start = Clock::now();
    std::int64_t m_journalBytesLeft;
};

} // namespace waymark
