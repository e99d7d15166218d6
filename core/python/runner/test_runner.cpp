#include "core/python/runner/test_runner.h"

#include "core/process/child.h"
#include "core/python/runner/program.h"

#include <set>

namespace waymark {
namespace {

/// See GuardedLoader in the harness.
constexpr int maxCaution = 2;

std::string missingProgram(const Task& task) {
    const QString expected = mainProgram(task, {});
    return expected.isEmpty() ? "The submission needs one Python file to run, or one called main.py"
                              : "The submission has no " + expected.toStdString();
}

/// One submission's way through a task's tests, in as many sandboxes as it takes.
class TestRun {
public:
    TestRun(const Task& task, const std::vector<ListedTest>& tests, const Harness& harness, const FileMap& files,
            const std::stop_token& stop)
        : m_task(task), m_tests(tests), m_harness(harness), m_files(files), m_stop(stop),
          m_budget(harness.limits, tests.size()) {
        std::ranges::transform(tests, std::back_inserter(m_footprint.tests), &ListedTest::result);
    }

    /// Public tests go first, since what a hidden test's sandbox reports shapes the sandboxes after it.
    std::optional<Footprint> run() && {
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

private:
    [[nodiscard]] std::vector<TestId> waiting(bool isPublic, bool isPair) const {
        std::vector<TestId> tests;
        for (TestId id = 0; id < m_tests.size(); ++id) {
            if (m_footprint.tests[id].outcome == Outcome::NotRun && m_tests[id].isPublic == isPublic &&
                m_tests[id].pair.has_value() == isPair) {
                tests.push_back(id);
            }
        }
        return tests;
    }

    void settle(TestId test, Outcome outcome, std::string message) {
        m_footprint.tests[test].outcome = outcome;
        m_footprint.tests[test].message = std::move(message);
    }

    void fail(std::span<const TestId> tests, const SessionEnd& end) {
        for (const TestId test : tests) {
            settle(test, outcomeOf(end.status), end.message);
            recordFailure(m_footprint, test, end);
        }
    }

    bool failIfTimeIsUp(std::span<const TestId> tests) {
        const bool isUp = m_budget.isSpent();
        if (isUp) {
            fail(tests, {Status::Timeout, "Not run. " + describeTimeout(m_harness.limits.runTime) + " for all tests"});
        }
        return isUp;
    }

    [[nodiscard]] SessionPlan planUnitTests(const std::vector<TestId>& tests, bool isPublic) const {
        QStringList suite;
        for (const TestId test : tests) {
            suite << QString::fromStdString(m_tests[test].result.file);
        }
        suite.removeDuplicates();
        Request request = unitTestRequest(m_task, suite, m_budget, m_caution);
        for (const TestId test : tests) {
            request.add("test key", m_tests[test].key)
                .add("test name", QString::fromStdString(m_tests[test].result.name))
                .add("test file", QString::fromStdString(m_tests[test].result.file));
        }
        for (const auto& [file, line] : m_leftOut) {
            request.add("left-out file", QString::fromStdString(file)).add("left-out line", QString::number(line));
        }
        return {SessionPlan::Kind::UnitTests,
                m_harness.tracingCommand(request, m_files, filesForUnitTests(m_task, !isPublic)), tests};
    }

    /// Gives the waiting tests one sandbox. Returns whether there were any.
    bool runUnitTests(bool isPublic) {
        const std::vector<TestId> tests = waiting(isPublic, false);
        if (tests.empty() || failIfTimeIsUp(tests)) {
            return false;
        }
        const std::size_t firstFailure = m_footprint.failures.size();
        const std::optional<SessionEnd> end = runSession(planUnitTests(tests, isPublic), m_footprint, m_budget, m_stop);
        if (!end || end->status == Status::Ok || (end->wasLoading && leaveOutCulprit(firstFailure))) {
            return true;
        }
        const bool hasMadeProgress = waiting(isPublic, false).size() < tests.size();
        if (end->wasLoading && m_caution < maxCaution) {
            recordFailure(m_footprint, whileLoading, *end);
            ++m_caution;
        } else if (end->test != whileLoading) {
            fail({&end->test, 1}, *end);
        } else if (!hasMadeProgress) {
            fail(tests, *end);
        }
        return true;
    }

    /// Takes note of the top-level statement that the harness gave up on, if it named a new one.
    bool leaveOutCulprit(std::size_t firstFailure) {
        if (m_footprint.failures.size() == firstFailure) {
            return false;
        }
        const Failure& last = m_footprint.failures.back();
        return last.status != Status::Error && !last.file.empty() && m_leftOut.emplace(last.file, last.line).second;
    }

    void runPair(TestId test) {
        const IoPair& pair = m_tests[test].pair.value();
        const Script script{
            .main = mainProgram(m_task, m_files), .files = m_files, .input = plainText(pair.input.content)};
        const FileMap includes = m_task.contents(FileType::Include);
        if (!m_files.contains(script.main) && !includes.contains(script.main)) {
            fail({&test, 1}, {Status::Error, missingProgram(m_task)});
            return;
        }
        if (failIfTimeIsUp({&test, 1})) {
            return;
        }
        Harness harness = m_harness;
        harness.limits.outputBytes = std::max<std::int64_t>(harness.limits.outputBytes, 2 * pair.output.content.size());
        const std::optional<SessionEnd> end =
            runProgram(harness, script, includes, test, m_footprint, m_budget, m_stop);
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

    /// Each sandbox loads the files anew.
    void dropRepeatedLoadingFailures() {
        std::set<std::tuple<std::string, std::uint32_t, std::string>> seen;
        std::erase_if(m_footprint.failures, [&](const Failure& failure) {
            return failure.test == whileLoading && !seen.emplace(failure.file, failure.line, failure.message).second;
        });
    }

    /// That of the first test that timed out or hit a limit, or else Error if a test raised or a file did not compile.
    [[nodiscard]] Status status() const {
        bool hasError = std::ranges::any_of(m_footprint.failures, isCompileError);
        for (const TestResult& test : m_footprint.tests) {
            if (test.outcome == Outcome::Timeout || test.outcome == Outcome::Limit) {
                return test.outcome == Outcome::Timeout ? Status::Timeout : Status::Limit;
            }
            hasError = hasError || test.outcome == Outcome::Error;
        }
        return hasError ? Status::Error : Status::Ok;
    }

    const Task& m_task;
    const std::vector<ListedTest>& m_tests;
    const Harness& m_harness;
    const FileMap& m_files;
    const std::stop_token& m_stop;
    RunBudget m_budget;
    Footprint m_footprint;
    std::set<std::pair<std::string, std::uint32_t>> m_leftOut;
    int m_caution = 0;
};

std::optional<Footprint> runWithoutTests(const Task& task, const Harness& harness, const FileMap& files,
                                         const std::stop_token& stop) {
    const Script script{.main = mainProgram(task, files), .files = files};
    const FileMap taskFiles = filesForUnitTests(task, false);
    if (!files.contains(script.main) && !taskFiles.contains(script.main)) {
        return Footprint{.failures = {{.message = missingProgram(task)}}, .status = Status::Error};
    }
    std::optional<ScriptRun> run = runAlone(harness, script, taskFiles, stop);
    return run ? std::optional(std::move(run->footprint)) : std::nullopt;
}

} // namespace

QString mainProgram(const Task& task, const FileMap& files) {
    if (!task.settings.mainProgram.isEmpty()) {
        return task.settings.mainProgram;
    }
    for (QStringList paths : {expectedPaths(task), files.keys()}) {
        paths.removeIf([](const QString& path) { return !path.endsWith(".py"); });
        if (paths.size() == 1 || paths.contains("main.py")) {
            return paths.size() == 1 ? paths.first() : "main.py";
        }
    }
    return {};
}

TestRunner::TestRunner(Task task, PythonOptions options) : m_task(std::move(task)), m_options(std::move(options)) {}

void TestRunner::hide(const QStringList& paths) {
    const std::scoped_lock lock(m_mutex);
    m_options.sandbox.hiddenPaths << paths;
    m_options.sandbox.hiddenPaths.removeDuplicates();
    m_harness.reset();
}

std::optional<Footprint> TestRunner::run(const FileMap& files, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    if (!m_harness) {
        m_harness = {findInterpreter(m_options, m_task.settings.interpreter), m_task.settings.limits,
                     m_options.sandbox};
        QStringList& hidden = m_harness->sandbox.hiddenPaths;
        hidden = pathsInSight(hidden, m_harness->interpreter.visiblePaths);
    }
    const Harness harness = *m_harness;
    if (!m_tests) {
        m_tests = listTests(m_task, harness, stop);
    }
    if (!m_tests) {
        return std::nullopt;
    }
    lock.unlock();
    return m_tests->empty() ? runWithoutTests(m_task, harness, files, stop)
                            : TestRun(m_task, *m_tests, harness, files, stop).run();
}

} // namespace waymark
