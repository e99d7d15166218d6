#pragma once

#include "core/java/toolchain.h"
#include "core/process/sandbox.h"
#include "core/running/listed_test.h"

#include <stop_token>

namespace waymark {

/// What all runs of a Java task have in common.
struct JavaTests {
    std::vector<ListedTest> tests;
    /// The classes of the code against which the tests were listed.
    QStringList expectedClasses;
};

/// Compiles and loads the tests with the solution or, if that fails, with the template, so that which tests there are
/// never depends on a submission. Gives nothing if it was stopped. Throws Error if they work with neither.
[[nodiscard]] std::optional<JavaTests> listJavaTests(const Task& task, const Jdk& jdk, const SandboxOptions& sandbox,
                                                     const std::stop_token& stop);

} // namespace waymark
