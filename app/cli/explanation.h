#pragma once

#include "app/cli/console.h"
#include "core/annotation/evaluator.h"

namespace waymark::cli {

/// One line of the tree that tells an instructor why a reference is not satisfied.
struct ExplanationLine {
    int depth = 0;
    Verdict verdict = Verdict::Unmet;
    std::string annotation;
    std::string scope;
    std::string evidence;
};

/// The unmet annotations with their children. It outlives the footprint, so it can be printed later.
using Explanation = std::vector<ExplanationLine>;

[[nodiscard]] Explanation explainUnmet(const Reference& reference, const ReferenceResult& result, Evaluator& evaluator);

void print(const Console& console, const Explanation& explanation);

} // namespace waymark::cli
