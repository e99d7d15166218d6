#pragma once

#include "core/grading/class_results.h"
#include "ui/document/grade_result.h"

namespace waymark::ui {

/// An annotation of a reference that the student is not graded by is muted.
[[nodiscard]] Look lookOf(const Grade& grade, const Criterion& criterion);

} // namespace waymark::ui
