#pragma once

#include "core/annotation/result.h"
#include "core/task/task.h"

namespace waymark {

/// One test's part in a grade.
struct TestGrade {
    std::string name;
    Outcome outcome = Outcome::NotRun;
    double points = 0;
    double maxPoints = 0;
    bool isPublic = false;
    /// For the instructor. Of the tests that are not public, it may give the inputs away.
    std::string message;
    bool operator==(const TestGrade&) const = default;
};

/// A submission's verdict and score.
struct Grade {
    Status status = Status::Ok;
    /// One of the student's files has a syntax error. The status is then Error.
    bool isCompileError = false;
    /// The status is Ok, every test passed, nothing is violated and, if there are references, one is satisfied.
    bool passed = false;
    double score = 0;
    double maxScore = 0;
    /// In the order of Footprint::tests.
    std::vector<TestGrade> tests;
    std::vector<ReferenceResult> references;
    /// The one whose points and feedback the student gets.
    std::optional<std::size_t> chosenReference;
    /// Tampering with protected regions. It leaves the score as it is.
    std::vector<Violation> violations;

    /// `ok`, `error`, `timeout`, `limit` or `compile-error`.
    [[nodiscard]] std::string_view statusName() const;
    bool operator==(const Grade&) const = default;
};

/// `Shelf.java, line 8: ` and the message.
[[nodiscard]] std::string describe(const Violation& violation);

/// Scores a run, given its results for each of the task's references. It runs nothing.
[[nodiscard]] Grade gradeRun(const Task& task, const Footprint& footprint, std::vector<ReferenceResult> references);

/// The grade as plain text for the student. Of a hidden test it shows only the name and the outcome.
[[nodiscard]] std::string studentReport(const Grade& grade, const Footprint& footprint);

} // namespace waymark
