#include "core/annotation/order.h"

namespace waymark {

namespace {

/// A step, and the leaf that matched at it. The default is the start of the run, where no leaf is too early.
struct Position {
    Step step = 0;
    AnnotationId leaf = 0;
};

/// How far meeting an annotation takes an order or, if it cannot be met that late, the leaf that came too early.
struct Progress {
    Position position;
    std::optional<ReversedPair> reversed;
};

/// Whether the annotation, once it is met, has no place in an order.
bool isTimeless(const Annotation& annotation) {
    return annotation.is<NotAnnotation>() || forbids(annotation.kind) || annotation.is<RequireImportAnnotation>() ||
           annotation.is<TimeComplexityAnnotation>();
}

class OrderWalk {
public:
    explicit OrderWalk(const Footprint& footprint) : m_footprint(footprint) {}

    /// The earliest position by which `node` is met, using only offered steps at or after `from`.
    [[nodiscard]] Progress earliest(const Judgement& node, Position from, Occurrences occurrences) const {
        const Annotation& annotation = *node.annotation;
        if (isTimeless(annotation)) {
            return {from};
        }
        if (node.matches != nullptr) {
            if (const std::optional<Step> step = offeredStep(*node.matches, from.step, occurrences)) {
                return {{*step, annotation.id}};
            }
            return {from, ReversedPair{from.leaf, annotation.id, from.step, node.matches->first().value_or(0)}};
        }
        return offersAlternatives(node) ? earliestOfAny(node, from, occurrences)
                                        : earliestOfAll(node, from, occurrences);
    }

    /// `from` is the start of the run, or a position from which `node` can be met.
    [[nodiscard]] AnnotationResult result(const Judgement& node, Position from, Occurrences occurrences) const {
        AnnotationResult result{.id = node.annotation->id, .verdict = node.verdict, .reason = node.reason};
        if (node.matches != nullptr) {
            const bool hasStep = !node.isMet() || !isTimeless(*node.annotation);
            result.step = hasStep ? offeredStep(*node.matches, from.step, occurrences) : std::nullopt;
            return result;
        }

        const std::optional<Occurrences> order = orderOf(node.annotation->kind);
        occurrences = order.value_or(occurrences);
        std::vector<std::optional<Step>> usedSteps;
        result.children.reserve(node.children.size());
        for (const Judgement& child : node.children) {
            const Progress progress = child.isMet() ? earliest(child, from, occurrences) : Progress{from};
            const bool isUsed = child.isMet() && !progress.reversed;
            result.children.push_back(this->result(child, isUsed ? from : Position{}, occurrences));
            if (isUsed) {
                usedSteps.push_back(result.children.back().step);
            }
            if (order) {
                from = isUsed ? progress.position : from;
                result.reversed = result.reversed ? result.reversed : progress.reversed;
            }
        }
        result.step = decidingStep(node, result, std::move(usedSteps));
        return result;
    }

private:
    static bool offersAlternatives(const Judgement& node) {
        return node.annotation->is<OrAnnotation>() || node.annotation->is<XorAnnotation>();
    }

    static std::optional<Step> decidingStep(const Judgement& node, const AnnotationResult& result,
                                            std::vector<std::optional<Step>> usedSteps) {
        if (node.reason == Reason::OrderBroken && result.reversed) {
            return result.reversed->laterStep;
        }
        if (usedSteps.empty() || !(node.isMet() || node.reason == Reason::Seen || node.reason == Reason::SeveralMet)) {
            return std::nullopt;
        }
        if (node.reason == Reason::SeveralMet) {
            std::ranges::sort(usedSteps);
            return usedSteps[1] ? usedSteps[1] : usedSteps.back();
        }
        return offersAlternatives(node) ? std::ranges::min(usedSteps) : std::ranges::max(usedSteps);
    }

    [[nodiscard]] std::optional<Step> offeredStep(LeafMatches& matches, Step from, Occurrences occurrences) const {
        if (const auto& times = m_footprint.timestamps; from < times.size()) {
            from = static_cast<Step>(std::ranges::lower_bound(times, m_footprint.timeAt(from)) - times.begin());
        }
        if (occurrences == Occurrences::Any) {
            return matches.next(from);
        }
        return matches.first() >= from ? matches.first() : std::nullopt;
    }

    [[nodiscard]] Progress earliestOfAll(const Judgement& node, Position from, Occurrences occurrences) const {
        const std::optional<Occurrences> order = orderOf(node.annotation->kind);
        Position latest = from;
        for (const Judgement& child : node.children) {
            const Progress progress = earliest(child, order ? latest : from, order.value_or(occurrences));
            if (progress.reversed) {
                return progress;
            }
            if (progress.position.step >= latest.step) {
                latest = progress.position;
            }
        }
        return {latest};
    }

    [[nodiscard]] Progress earliestOfAny(const Judgement& node, Position from, Occurrences occurrences) const {
        std::optional<Progress> best;
        for (const Judgement& child : node.children) {
            if (!child.isMet()) {
                continue;
            }
            const Progress progress = earliest(child, from, occurrences);
            if (!best || (!progress.reversed && (best->reversed || progress.position.step < best->position.step))) {
                best = progress;
            }
        }
        return best.value_or(Progress{from});
    }

    const Footprint& m_footprint;
};

} // namespace

bool isInOrder(const Judgement& order, const Footprint& footprint) {
    return !OrderWalk(footprint).earliest(order, {}, Occurrences::First).reversed;
}

AnnotationResult withSteps(const Judgement& judgement, const Footprint& footprint) {
    return OrderWalk(footprint).result(judgement, {}, Occurrences::First);
}

} // namespace waymark
