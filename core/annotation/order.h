#pragma once

#include "core/annotation/judgement.h"

namespace waymark {

/// Whether the children of an order, all of them met, can be met at times that never decrease.
[[nodiscard]] bool isInOrder(const Judgement& order, const Footprint& footprint);

/// A judged tree as a result, with the steps that its orders used and the pairs that break them.
[[nodiscard]] AnnotationResult withSteps(const Judgement& judgement, const Footprint& footprint);

} // namespace waymark
