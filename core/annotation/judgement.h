#pragma once

#include "core/annotation/leaf_matches.h"
#include "core/annotation/result.h"

namespace waymark {

/// An annotation's verdict, with what its parent needs to know beyond that.
struct Judgement {
    const Annotation* annotation = nullptr;
    LeafMatches* matches = nullptr; ///< Of a leaf.
    Verdict verdict = Verdict::Unmet;
    Reason reason = Reason::None;
    /// It is not met, but might be if the record were whole. Negating it is then undecided.
    bool isDoubtful = false;
    /// Every leaf below has a whole record.
    bool isWhole = true;
    /// The verdict rests on something that was seen, not on absences alone.
    bool isWitnessed = false;
    std::vector<Judgement> children;

    [[nodiscard]] bool isMet() const { return verdict == Verdict::Met; }
};

/// Decides a tree from its leaves upwards. The judgement points into the annotation and the cache.
[[nodiscard]] Judgement judge(const Annotation& annotation, LeafCache& cache);

} // namespace waymark
