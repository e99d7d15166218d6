#pragma once

#include "core/annotation/code_runner.h"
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

/// What was found out about a leaf, apart from where it matches.
struct LeafNotes {
    /// Why the search is not complete, as a clause: `the custom comparison was stopped after 10 s`.
    std::string problem;
    /// The first exception of custom code that raised on every value.
    std::string exception;
    /// What the run's initial conditions come to: in the first test that sets them.
    std::optional<Literal> expected;
    /// Of a time complexity, and whether it is what was asked for.
    std::optional<GrowthFit> fit;
    bool isAccepted = false;
};

/// Evaluates annotations on one footprint. It remembers what each leaf matched, by the leaf's content, so keep it for
/// as long as the run is on show: evaluating an edited tree then searches only for what changed.
/// The index must outlive it. One thread at a time may use it.
class Evaluator {
public:
    /// Without a runner, an annotation that has code of its own is undecided. What the runner throws is passed on.
    explicit Evaluator(const FootprintIndex& index, CodeRunner runner = {});
    explicit Evaluator(FootprintIndex&&, CodeRunner = {}) = delete;
    Evaluator(const Evaluator&) = delete;
    Evaluator(Evaluator&&) noexcept;
    Evaluator& operator=(const Evaluator&) = delete;
    Evaluator& operator=(Evaluator&&) noexcept;
    ~Evaluator();

    [[nodiscard]] const Footprint& footprint() const;
    /// What a runner was stopped in is not remembered.
    void setCodeRunner(CodeRunner runner);

    /// With a `group`, only the top-level annotations in it count, and it throws Error if there are none.
    [[nodiscard]] ReferenceResult evaluate(const Reference& reference, std::string_view group = {});
    /// An annotation on its own. A Not that is still without a child is unmet.
    [[nodiscard]] AnnotationResult evaluate(const Annotation& annotation);

    /// The first step at or after `from` at which a leaf matches; for one that forbids, at which that happens.
    [[nodiscard]] std::optional<Step> nextMatch(const Annotation& leaf, Step from = 0);

    /// For a leaf that looks for a value. It takes milliseconds, so ask only for what is shown.
    [[nodiscard]] std::optional<NearestValue> nearest(const Annotation& leaf);
    /// For a leaf without a match, where it would first match if it had no scope.
    [[nodiscard]] std::optional<Step> firstOutOfScope(const Annotation& leaf);
    /// For a leaf. Valid until the next evaluation.
    [[nodiscard]] const LeafNotes& notes(const Annotation& leaf);

private:
    std::unique_ptr<LeafCache> m_cache;
};

} // namespace waymark
