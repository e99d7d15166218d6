#include "core/grading/grade.h"

#include "core/python/runner/script.h"
#include "core/python/runner/test_list.h"

namespace waymark {
namespace {

/// Points that are set for `test_x` go to each of its cases, unless a case has its own.
double pointsFor(const TestResult& test, const QMap<QString, double>& settings) {
    if (isSwitchedOff(test)) {
        return 0;
    }
    double points = 1;
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        if (testMatches(name.toStdString(), test)) {
            points = value;
        }
    }
    return settings.value(QString::fromStdString(test.name), points);
}

} // namespace

std::string_view Grade::statusName() const {
    return isCompileError ? "compile-error" : name(status);
}

std::string describe(const Violation& violation) {
    const std::string line = violation.line == 0 ? "" : ", line " + std::to_string(violation.line);
    return violation.path + line + ": " + violation.message;
}

Grade gradeRun(const Task& task, const Footprint& footprint, std::vector<ReferenceResult> references) {
    const ReferenceScore fromReferences = scoreReferences(references);
    Grade grade{.status = footprint.status,
                .isCompileError =
                    footprint.status == Status::Error && std::ranges::any_of(footprint.failures, isCompileError),
                .score = fromReferences.points,
                .maxScore = fromReferences.maxPoints,
                .references = std::move(references),
                .chosenReference = fromReferences.chosen,
                .violations = footprint.violations};
    grade.passed = grade.status == Status::Ok && grade.violations.empty() &&
                   (grade.references.empty() || std::ranges::any_of(grade.references, &ReferenceResult::satisfied));
    for (const TestResult& test : footprint.tests) {
        const bool hasPassed = test.outcome == Outcome::Passed;
        const double points = pointsFor(test, task.settings.testPoints);
        grade.tests.push_back(
            {test.name, test.outcome, hasPassed ? points : 0, points, isPublicTest(task, test), test.message});
        grade.score += grade.tests.back().points;
        grade.maxScore += points;
        grade.passed = grade.passed && (hasPassed || isSwitchedOff(test));
    }
    return grade;
}

} // namespace waymark
