#pragma once

#include "core/annotation/description.h"
#include "tests/support/annotations.h"
#include "tests/support/footprint_builder.h"

namespace waymark::test {

/// A footprint with its index and evaluator.
struct EvaluatedRun {
    explicit EvaluatedRun(Footprint recorded) : footprint(std::move(recorded)) {}

    Verdict verdict(const Annotation& annotation) { return evaluator.evaluate(annotation).verdict; }
    bool meets(const Annotation& annotation) { return verdict(annotation) == Verdict::Met; }
    ReferenceResult run(Annotations annotations, std::string_view group = {}) {
        return evaluator.evaluate(Reference{.name = "way", .annotations = std::move(annotations)}, group);
    }
    std::string explain(const Annotation& annotation) {
        return waymark::explain(annotation, evaluator.evaluate(annotation), evaluator);
    }

    Footprint footprint;
    FootprintIndex index{footprint};
    Evaluator evaluator{index};
};

} // namespace waymark::test
