#include "core/annotation/judgement.h"

#include "core/annotation/order.h"

namespace waymark {

namespace {

/// Sets the verdict of a judgement whose children have theirs. It has one rule for each kind.
class Ruling {
public:
    Ruling(Judgement& node, const Footprint& footprint)
        : m_node(node), m_footprint(footprint), m_met(childrenThatAre(Verdict::Met)),
          m_anyDoubtful(std::ranges::any_of(node.children, &Judgement::isDoubtful)) {}

    void operator()(const ValueQuery& /*kind*/) { require(); }
    void operator()(const RequireCallAnnotation& /*kind*/) { require(); }
    void operator()(const RequireImportAnnotation& /*kind*/) { require(); }
    void operator()(const ForbidCallAnnotation& /*kind*/) { forbid(); }
    void operator()(const ForbidImportAnnotation& /*kind*/) { forbid(); }
    void operator()(const ForbidTypeAnnotation& /*kind*/) { forbid(); }
    void operator()(const AndAnnotation& /*kind*/) { allOf(); }
    void operator()(const BeforeAnnotation& /*kind*/) { allOf(); }
    void operator()(const CollectionAnnotation& /*kind*/) { allOf(); }

    void operator()(const TimeComplexityAnnotation& /*kind*/) {
        const LeafNotes& notes = m_node.matches->notes;
        if (!notes.fit || !notes.fit->growth) {
            undecided(notes.problem.empty() ? Reason::NotEnoughData : Reason::NotEvaluated);
        } else if (notes.isAccepted) {
            m_node.verdict = Verdict::Met;
        } else {
            unmet(Reason::WrongGrowth, false);
        }
    }

    void operator()(const NotAnnotation& /*kind*/) {
        if (m_node.children.empty()) {
            unmet(Reason::NoChildMet, true);
        } else if (m_met > 0) {
            unmet(Reason::Seen, false);
        } else {
            metUnlessDoubtful(m_anyDoubtful);
        }
    }

    void operator()(const OrAnnotation& /*kind*/) {
        if (m_met > 0) {
            m_node.verdict = Verdict::Met;
        } else {
            noneMet();
        }
    }

    void operator()(const XorAnnotation& /*kind*/) {
        if (m_met > 1) {
            unmet(Reason::SeveralMet, false);
        } else if (m_met == 1) {
            metUnlessDoubtful(m_anyDoubtful);
        } else {
            noneMet();
        }
    }

private:
    [[nodiscard]] std::ptrdiff_t childrenThatAre(Verdict verdict) const {
        return std::ranges::count(m_node.children, verdict, &Judgement::verdict);
    }

    void unmet(Reason reason, bool isDoubtful) {
        m_node.verdict = Verdict::Unmet;
        m_node.reason = reason;
        m_node.isDoubtful = isDoubtful;
    }

    void undecided(Reason reason = Reason::PartialRecord) {
        m_node.verdict = Verdict::Undecided;
        m_node.reason = reason;
        m_node.isDoubtful = true;
    }

    void metUnlessDoubtful(bool isDoubtful) {
        if (isDoubtful) {
            undecided();
        } else {
            m_node.verdict = Verdict::Met;
        }
    }

    void require() {
        if (m_node.matches->first()) {
            m_node.verdict = Verdict::Met;
        } else if (!m_node.matches->notes.problem.empty()) {
            undecided(Reason::NotEvaluated);
        } else {
            unmet(Reason::NotSeen, !m_node.matches->filter().provesAbsence());
        }
    }

    void forbid() {
        if (m_node.matches->first()) {
            unmet(Reason::Seen, false);
        } else {
            metUnlessDoubtful(!m_node.matches->filter().provesAbsence());
        }
    }

    void noneMet() {
        if (childrenThatAre(Verdict::Undecided) > 0) {
            undecided();
        } else {
            unmet(Reason::NoChildMet, m_anyDoubtful);
        }
    }

    void allOf() {
        if (childrenThatAre(Verdict::Unmet) > 0) {
            const auto mayBeMet = [](const Judgement& child) { return child.isMet() || child.isDoubtful; };
            unmet(Reason::ChildUnmet, std::ranges::all_of(m_node.children, mayBeMet));
        } else if (m_anyDoubtful) {
            undecided();
        } else if (orderOf(m_node.annotation->kind) && !isInOrder(m_node, m_footprint)) {
            unmet(Reason::OrderBroken, !m_node.isWhole);
        } else {
            m_node.verdict = Verdict::Met;
        }
    }

    Judgement& m_node;
    const Footprint& m_footprint;
    std::ptrdiff_t m_met;
    bool m_anyDoubtful;
};

bool restsOnWhatWasSeen(const Judgement& node) {
    if (node.matches != nullptr) {
        const std::optional<GrowthFit>& fit = node.matches->notes.fit;
        return node.matches->first() || (fit && fit->growth);
    }
    const bool restsOnAll =
        node.annotation->is<NotAnnotation>() || node.reason == Reason::SeveralMet || node.reason == Reason::OrderBroken;
    return std::ranges::any_of(node.children, [&](const Judgement& child) {
        return child.isWitnessed && (restsOnAll || child.isMet() == node.isMet());
    });
}

} // namespace

Judgement judge(const Annotation& annotation, LeafCache& cache) {
    Judgement node{.annotation = &annotation, .matches = cache.matchesOf(annotation.kind)};
    node.children.reserve(annotation.children.size());
    for (const Annotation& child : annotation.children) {
        node.children.push_back(judge(child, cache));
    }
    node.isWhole = node.matches != nullptr ? node.matches->filter().isWhole() && node.matches->notes.problem.empty()
                                           : std::ranges::all_of(node.children, &Judgement::isWhole);
    std::visit(Ruling(node, cache.index().footprint()), annotation.kind);
    node.isWitnessed = restsOnWhatWasSeen(node);
    return node;
}

} // namespace waymark
