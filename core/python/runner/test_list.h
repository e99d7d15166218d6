#pragma once

#include "core/footprint/footprint.h"
#include "core/python/runner/harness.h"
#include "core/python/runner/io_pair.h"
#include "core/python/runner/run_budget.h"

#include <stop_token>

namespace waymark {

/// One of a task's tests, as every run of the task lists it.
struct ListedTest {
    /// Its outcome is NotRun, unless the test is switched off.
    TestResult result;
    bool isPublic = false;
    /// What the harness knows a unit test by.
    QString key;
    std::optional<IoPair> pair;
};

/// The paths at which a task expects a student's files: those of its templates and its solution.
[[nodiscard]] QStringList expectedPaths(const Task& task);

/// The task's files that lie beside a student's while unit tests run. No file of an input and output pair is one.
[[nodiscard]] FileMap filesForUnitTests(const Task& task, bool withHiddenTests);

/// What every session that loads unit tests is told. `suite` names the files to look in.
[[nodiscard]] Request unitTestRequest(const Task& task, const QStringList& suite, const RunBudget& budget, int caution);

/// Loads the test files against the solution, or against stand-ins if that fails, so that which tests there are never
/// depends on a submission. Gives nothing if it was stopped. Throws Error if a test file does not load.
[[nodiscard]] std::optional<std::vector<ListedTest>> listTests(const Task& task, const Harness& harness,
                                                               const std::stop_token& stop);

/// Whether the task's author has marked the test to be skipped, as opposed to a test that gave up on a submission.
[[nodiscard]] bool isSwitchedOff(const TestResult& test);

/// Whether students may see the test's inputs.
[[nodiscard]] bool isPublicTest(const Task& task, const TestResult& test);

} // namespace waymark
