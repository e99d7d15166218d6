#pragma once

#include "core/annotation/evaluator.h"

namespace waymark {

/// PyBryt's report: each reference's name, verdict and messages. It is fit for students, and has no final newline.
[[nodiscard]] std::string textReport(std::span<const ReferenceResult> results);

/// A JSON object with the verdict, points and messages, and the tree of results with their explanations. It holds
/// expected values, so it is for the instructor.
[[nodiscard]] std::string resultJson(const Reference& reference, const ReferenceResult& result, Evaluator& evaluator);

} // namespace waymark
