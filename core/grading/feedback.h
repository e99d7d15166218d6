#pragma once

#include "core/grading/grade.h"

namespace waymark {

/// All that a student may learn of a grade. Reports, pages and packages are made from this alone, so that none of them
/// can give away a hidden test or an expected value. Its texts are cut to size and have no control characters.
struct StudentFeedback {
    /// Something that went wrong outside the tests.
    struct Problem {
        std::string summary; ///< One line, with its place.
        std::string details;
        bool operator==(const Problem&) const = default;
    };

    struct Test {
        std::string name;
        Outcome outcome = Outcome::NotRun;
        double points = 0;
        double maxPoints = 0;
        bool isPublic = false;
        /// The assertion or traceback, and what was printed. Both are empty unless a public test did not pass.
        std::string details;
        std::string output;
        bool operator==(const Test&) const = default;
    };

    bool passed = false;
    double score = 0;
    double maxScore = 0;
    /// A line for each protected region that was changed.
    std::vector<std::string> violations;
    std::vector<Problem> problems;
    /// In the order of Grade::tests.
    std::vector<Test> tests;
    /// The chosen one, without its tree of results.
    std::optional<ReferenceResult> reference;

    bool operator==(const StudentFeedback&) const = default;
};

[[nodiscard]] StudentFeedback studentFeedback(const Grade& grade, const Footprint& footprint);

/// The feedback as plain text.
[[nodiscard]] std::string studentReport(const StudentFeedback& feedback);

/// To two decimals at most: `3`, `2.67`.
[[nodiscard]] QString pointsText(double points);

} // namespace waymark
