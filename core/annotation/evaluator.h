#pragma once

#include "core/annotation/result.h"
#include "core/footprint/footprint_index.h"

namespace waymark {

class LeafCache;

/// The observed value that comes closest to what an unmet leaf expects.
struct NearestValue {
    Step step = 0;
    std::string difference; ///< See describeDifference(). Empty if the value matches.
    bool inScope = true;    ///< If not, the scope has nothing like it, and this is the expected value seen elsewhere.
};

/// Evaluates annotations on one footprint. It remembers what each leaf matched, by the leaf's content, so keep it for
/// as long as the run is on show: evaluating an edited tree then searches only for what changed.
/// The index must outlive it. One thread at a time may use it.
class Evaluator {
public:
    explicit Evaluator(const FootprintIndex& index);
    explicit Evaluator(FootprintIndex&&) = delete;
    Evaluator(const Evaluator&) = delete;
    Evaluator(Evaluator&&) noexcept;
    Evaluator& operator=(const Evaluator&) = delete;
    Evaluator& operator=(Evaluator&&) noexcept;
    ~Evaluator();

    [[nodiscard]] const Footprint& footprint() const;

    /// With a `group`, only the top-level annotations in it count, and it throws Error if there are none.
    [[nodiscard]] ReferenceResult evaluate(const Reference& reference, std::string_view group = {});
    /// An annotation on its own. A Not that is still without a child is unmet.
    [[nodiscard]] AnnotationResult evaluate(const Annotation& annotation);

    /// The first step at or after `from` at which a leaf matches; for a ForbidCall, at which the call is made.
    [[nodiscard]] std::optional<Step> nextMatch(const Annotation& leaf, Step from = 0);
    /// The first `limit` such steps from `from` on.
    [[nodiscard]] std::vector<Step> matchSteps(const Annotation& leaf, std::size_t limit, Step from = 0);

    /// For a leaf that looks for a value. It takes milliseconds, so ask only for what is shown.
    [[nodiscard]] std::optional<NearestValue> nearest(const Annotation& leaf);
    /// For a leaf without a match, where it would first match if it had no scope.
    [[nodiscard]] std::optional<Step> firstOutOfScope(const Annotation& leaf);

private:
    std::unique_ptr<LeafCache> m_cache;
};

} // namespace waymark
