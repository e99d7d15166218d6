#pragma once

#include "core/footprint/footprint.h"
#include "core/running/io_pair.h"

#include <functional>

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

/// A unit test as a listing found it. One that was skipped there is switched off.
[[nodiscard]] ListedTest listedUnitTest(const Task& task, TestResult found, QString key);

/// The names that a unit test could go by, from the shortest to one that is unique.
using PossibleNames = std::function<QStringList(const ListedTest&)>;

/// The unit tests and then the task's input and output pairs, each under the shortest name that no other could have.
[[nodiscard]] std::vector<ListedTest> withPairsAndNames(const Task& task, std::vector<ListedTest> tests,
                                                        const PossibleNames& unitTestNames);

/// Where the test file of that path lies within the task, for a message.
[[nodiscard]] QString testLocation(const Task& task, const QString& path);

/// Whether the task's author has marked the test to be skipped, as opposed to a test that gave up on a submission.
[[nodiscard]] bool isSwitchedOff(const TestResult& test);

/// Whether students may see the test's inputs.
[[nodiscard]] bool isPublicTest(const Task& task, const TestResult& test);

} // namespace waymark
