#pragma once

#include "core/annotation/evaluator.h"

namespace waymark {

// Lines of plain text for the instructor. They hold expected and observed values, so they are not for students.

/// What an annotation asks for, without its scope and children: `[2, 5, 9]`, `returns 24`, `calls sorted`, `In order`.
/// A value is cut to `maxCharacters`.
[[nodiscard]] std::string describe(const Annotation& annotation, std::size_t maxCharacters = 80);

/// `as items, in sort, during test_small, not as input`, or nothing for a scope that restricts nothing.
[[nodiscard]] std::string describe(const Scope& scope);

/// `sort.py line 8, in test_small (step 41)`.
[[nodiscard]] std::string describeStep(const Footprint& footprint, Step step);

/// Why an annotation got its verdict. For a value that was not seen it looks for the nearest, which takes milliseconds.
[[nodiscard]] std::string explain(const Annotation& annotation, const AnnotationResult& result, Evaluator& evaluator);

} // namespace waymark
