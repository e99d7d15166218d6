#include "core/authoring/inputs.h"

#include <algorithm>

namespace waymark {
namespace {

/// Whether the step binds a parameter to what the test has just passed.
bool bindsInput(const Footprint& footprint, Step step) {
    const ValueId value = footprint.observations[step].value;
    while (step-- > 0) {
        const ObservationKind kind = footprint.siteAt(step).kind;
        if (kind == ObservationKind::Input && footprint.observations[step].value == value) {
            return true;
        }
        if (kind != ObservationKind::Input && kind != ObservationKind::Assigned) {
            break;
        }
    }
    return false;
}

std::optional<Step> firstMatchAs(ObservationKind kind, ValueAnnotation leaf, Evaluator& evaluator) {
    if (!leaf.scope.kinds.empty() && !leaf.scope.kinds.contains(kind)) {
        return std::nullopt;
    }
    leaf.scope.kinds = {kind};
    return evaluator.nextMatch({.kind = std::move(leaf)});
}

} // namespace

bool isMetByInputs(const Annotation& annotation, Evaluator& evaluator) {
    if (const auto* leaf = std::get_if<ValueAnnotation>(&annotation.kind)) {
        const std::optional<Step> bound = firstMatchAs(ObservationKind::Assigned, *leaf, evaluator);
        return (bound && bindsInput(evaluator.footprint(), *bound)) ||
               firstMatchAs(ObservationKind::Input, *leaf, evaluator);
    }
    const auto given = std::ranges::count_if(annotation.children,
                                             [&](const Annotation& child) { return isMetByInputs(child, evaluator); });
    if (given == 0 || annotation.is<NotAnnotation>()) {
        return false;
    }
    if (annotation.is<XorAnnotation>()) {
        return given == 1;
    }
    return annotation.is<OrAnnotation>() || given == std::ssize(annotation.children);
}

} // namespace waymark
