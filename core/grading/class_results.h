#pragma once

#include "core/grading/grade.h"

namespace waymark {

/// A test, or a top-level annotation of a reference: one column in a class's results.
struct Criterion {
    /// An index into Grade::references, or none for a test.
    std::optional<std::size_t> reference;
    /// An index into that reference's results, or into Grade::tests.
    std::size_t position = 0;

    auto operator<=>(const Criterion&) const = default;
};

/// A grade's tests, then the annotations that count, reference by reference. They are the same for a whole class.
[[nodiscard]] std::vector<Criterion> criteriaOf(const Grade& grade);

/// Whether the test passed or the annotation is met. False if the grade has no such criterion.
[[nodiscard]] bool meets(const Grade& grade, const Criterion& criterion);

/// The test's name, or the annotation's name or description. For the instructor, since it may hold an expected value.
[[nodiscard]] std::string titleOf(const Criterion& criterion, const Grade& grade,
                                  std::span<const Reference> references);

/// Students who fail alike.
struct FailureGroup {
    /// The Grade::statusName() of each.
    std::string status;
    bool hasTampered = false;
    /// The tests that they fail, and what they miss of their chosen reference. Empty for work that does not compile.
    std::vector<Criterion> failed;
    /// Ascending indexes into the grades.
    std::vector<std::size_t> students;
};

/// Groups the grades that do not pass, with the largest group first. A null grade is a student who has none yet.
[[nodiscard]] std::vector<FailureGroup> groupByFailure(std::span<const Grade* const> grades);

} // namespace waymark
