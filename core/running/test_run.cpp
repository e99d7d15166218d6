#include "core/running/test_run.h"

#include "core/process/child.h"

#include <set>

namespace waymark {

TestRun::TestRun(const std::vector<ListedTest>& tests, const Limits& limits, std::stop_token stop)
    : m_tests(tests), m_limits(limits), m_stop(std::move(stop)), m_budget(limits, tests.size()) {
    std::ranges::transform(tests, std::back_inserter(m_footprint.tests), &ListedTest::result);
}

std::optional<Footprint> TestRun::run() && {
    for (const bool isPublic : {true, false}) {
        while (!m_stop.stop_requested() && runUnitTests(isPublic)) {
        }
        for (const TestId test : waiting(isPublic, true)) {
            runPair(test);
        }
    }
    if (m_stop.stop_requested()) {
        return std::nullopt;
    }
    dropRepeatedLoadingFailures();
    m_footprint.status = status();
    repairTexts(m_footprint);
    return std::move(m_footprint);
}

std::vector<TestId> TestRun::waiting(bool isPublic, bool isPair) const {
    std::vector<TestId> tests;
    for (TestId id = 0; id < m_tests.size(); ++id) {
        if (m_footprint.tests[id].outcome == Outcome::NotRun && m_tests[id].isPublic == isPublic &&
            m_tests[id].pair.has_value() == isPair) {
            tests.push_back(id);
        }
    }
    return tests;
}

void TestRun::settle(TestId test, Outcome outcome, std::string message) {
    m_footprint.tests[test].outcome = outcome;
    m_footprint.tests[test].message = std::move(message);
}

void TestRun::fail(std::span<const TestId> tests, const SessionEnd& end) {
    for (const TestId test : tests) {
        settle(test, outcomeOf(end.status), end.message);
        recordFailure(m_footprint, test, end);
    }
}

bool TestRun::failIfTimeIsUp(std::span<const TestId> tests) {
    const bool isUp = m_budget.isSpent();
    if (isUp) {
        fail(tests, {Status::Timeout, "Not run. " + describeTimeout(m_limits.runTime) + " for all tests"});
    }
    return isUp;
}

std::optional<SessionEnd> TestRun::runUnitSession(const SessionPlan& plan) {
    return runSession(plan, m_footprint, m_budget, m_stop);
}

bool TestRun::runUnitTests(bool isPublic) {
    const std::vector<TestId> tests = waiting(isPublic, false);
    if (tests.empty() || failIfTimeIsUp(tests)) {
        return false;
    }
    const std::size_t firstFailure = m_footprint.failures.size();
    const SessionPlan plan{SessionPlan::Kind::UnitTests, unitTestCommand(tests, isPublic), tests};
    const std::optional<SessionEnd> end = runUnitSession(plan);
    if (!end || end->status == Status::Ok ||
        (end->wasLoading && retriesLoading(*end, std::span(m_footprint.failures).subspan(firstFailure)))) {
        return true;
    }
    const bool hasMadeProgress = waiting(isPublic, false).size() < tests.size();
    if (end->test != whileLoading) {
        fail({&end->test, 1}, *end);
    } else if (!hasMadeProgress) {
        fail(tests, *end);
    }
    return true;
}

void TestRun::runPair(TestId test) {
    const IoPair& pair = m_tests[test].pair.value();
    if (const std::string cause = whyNoProgram(); !cause.empty()) {
        fail({&test, 1}, {Status::Error, cause});
        return;
    }
    if (failIfTimeIsUp({&test, 1})) {
        return;
    }
    Limits limits = m_limits;
    limits.outputBytes = std::max<std::int64_t>(limits.outputBytes, 2 * pair.output.content.size());
    const std::optional<SessionEnd> end = runMain(test, plainText(pair.input.content), limits);
    if (!end) {
        return;
    }
    settle(test, outcomeOf(end->status), end->message);
    if (end->status != Status::Ok) {
        return;
    }
    const QByteArray printed = QByteArray::fromStdString(printedText(m_footprint, false, test));
    if (const std::optional<QString> difference = outputDifference(printed, pair.output.content)) {
        settle(test, Outcome::Failed, difference->toStdString());
    }
}

void TestRun::dropRepeatedLoadingFailures() {
    std::set<std::tuple<std::string, std::uint32_t, std::string>> seen;
    std::erase_if(m_footprint.failures, [&](const Failure& failure) {
        return failure.test == whileLoading && !seen.emplace(failure.file, failure.line, failure.message).second;
    });
}

Status TestRun::status() const {
    bool hasError = std::ranges::any_of(m_footprint.failures, isCompileError);
    for (const TestResult& test : m_footprint.tests) {
        if (test.outcome == Outcome::Timeout || test.outcome == Outcome::Limit) {
            return test.outcome == Outcome::Timeout ? Status::Timeout : Status::Limit;
        }
        hasError = hasError || test.outcome == Outcome::Error;
    }
    return hasError ? Status::Error : Status::Ok;
}

} // namespace waymark
