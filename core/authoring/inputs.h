#pragma once

#include "core/annotation/evaluator.h"

namespace waymark {

/// Whether what the tests hand to the code in the evaluator's run is enough to meet the annotation, so that code which
/// does nothing meets it too.
[[nodiscard]] bool isMetByInputs(const Annotation& annotation, Evaluator& evaluator);

} // namespace waymark
