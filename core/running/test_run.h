#pragma once

#include "core/running/listed_test.h"
#include "core/running/session.h"

namespace waymark {

/// One submission's way through a task's tests, in as many sandboxes as it takes. A language says how to start them.
class TestRun {
public:
    TestRun(const TestRun&) = delete;
    TestRun(TestRun&&) = delete;
    TestRun& operator=(const TestRun&) = delete;
    TestRun& operator=(TestRun&&) = delete;
    virtual ~TestRun() = default;

    /// Public tests go first, since what a hidden test's sandbox reports shapes the sandboxes after it. Gives nothing
    /// if it was stopped.
    [[nodiscard]] std::optional<Footprint> run() &&;

protected:
    /// The run's clock starts now.
    TestRun(const std::vector<ListedTest>& tests, const Limits& limits, std::stop_token stop);

    /// A process that runs these unit tests. For public ones it must hold no hidden test.
    [[nodiscard]] virtual Command unitTestCommand(const std::vector<TestId>& tests, bool isPublic) = 0;
    /// Runs such a process, as runSession() does.
    [[nodiscard]] virtual std::optional<SessionEnd> runUnitSession(const SessionPlan& plan);
    /// After a process has died while it loaded files, with the failures that it reported: whether the next one will
    /// go about it differently.
    virtual bool retriesLoading(const SessionEnd& end, std::span<const Failure> reported) = 0;
    /// Why the submission has no main program to run, or empty if it has one.
    [[nodiscard]] virtual std::string whyNoProgram() const = 0;
    /// Runs the main program for an input and output pair, as runProgramSession() does.
    [[nodiscard]] virtual std::optional<SessionEnd> runMain(TestId test, const QByteArray& input,
                                                            const Limits& limits) = 0;

    /// Gives a test its outcome, so that it is not run.
    void settle(TestId test, Outcome outcome, std::string message);

    [[nodiscard]] const ListedTest& listed(TestId test) const { return m_tests[test]; }
    [[nodiscard]] Footprint& footprint() { return m_footprint; }
    [[nodiscard]] RunBudget& budget() { return m_budget; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }

private:
    [[nodiscard]] std::vector<TestId> waiting(bool isPublic, bool isPair) const;
    void fail(std::span<const TestId> tests, const SessionEnd& end);
    bool failIfTimeIsUp(std::span<const TestId> tests);
    /// Gives the waiting tests one sandbox. Returns whether there were any.
    bool runUnitTests(bool isPublic);
    void runPair(TestId test);
    /// Each sandbox loads the files anew.
    void dropRepeatedLoadingFailures();
    /// That of the first test that timed out or hit a limit, or else Error if a test raised or a file did not compile.
    [[nodiscard]] Status status() const;

    const std::vector<ListedTest>& m_tests;
    Limits m_limits;
    std::stop_token m_stop;
    RunBudget m_budget;
    Footprint m_footprint;
};

} // namespace waymark
