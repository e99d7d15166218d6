#pragma once

#include "core/python/runner/harness.h"
#include "core/running/listed_test.h"
#include "core/running/run_budget.h"

#include <stop_token>

namespace waymark {

/// The framework that runs the task's unit tests: "unittest" or "pytest".
[[nodiscard]] QString driverOf(const Task& task);

/// What every session that loads unit tests is told. `suite` names the files to look in.
[[nodiscard]] Request unitTestRequest(const Task& task, const QStringList& suite, const RunBudget& budget, int caution);

/// Loads the test files against the solution, or against stand-ins if that fails, so that which tests there are never
/// depends on a submission. Gives nothing if it was stopped. Throws Error if a test file does not load.
[[nodiscard]] std::optional<std::vector<ListedTest>> listTests(const Task& task, const Harness& harness,
                                                               const std::stop_token& stop);

} // namespace waymark
