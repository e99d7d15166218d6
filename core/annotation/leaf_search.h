#pragma once

#include "core/annotation/code_batch.h"
#include "core/annotation/leaf_matches.h"

namespace waymark {

// These fill in a leaf's matches, at once or when the batch runs. Their arguments must last until then.

/// For a kind that has a ValueQuery.
void searchValues(const AnnotationKind& kind, const FootprintIndex& index, CodeBatch& batch, LeafMatches& matches);

void measureGrowth(const TimeComplexityAnnotation& wanted, const Footprint& footprint, CodeBatch& batch,
                   LeafMatches& matches);

/// The distinct values that were observed in a scope, in the order in which they first were.
[[nodiscard]] std::vector<ValueId> valuesInScope(const FootprintIndex& index, const ScopeFilter& filter);

} // namespace waymark
