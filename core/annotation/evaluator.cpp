#include "core/annotation/evaluator.h"

#include "core/annotation/leaf_search.h"
#include "core/annotation/order.h"
#include "core/value/difference.h"

namespace waymark {

namespace {

/// The object with the fewest wrong parts.
std::optional<NearestValue> nearestObject(PatternMatcher matcher, const FootprintIndex& index,
                                          const ScopeFilter& filter) {
    constexpr std::size_t maxObjects = 2000;
    const std::vector<ValueId> values = valuesInScope(index, filter);
    std::optional<NearestValue> nearest;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    std::size_t tried = 0;
    for (auto value = values.begin(); value != values.end() && tried < maxObjects; ++value) {
        Resemblance found = matcher.compare(index.footprint().values[*value], true);
        tried += found.misses ? 1 : 0;
        // Of equals the later, since an object lacks attributes while it is being made.
        if (found.misses && *found.misses <= fewest) {
            fewest = *found.misses;
            nearest = {*std::ranges::find_if(index.steps(*value), [&](Step step) { return filter.admits(step); }),
                       std::move(found.difference)};
        }
    }
    return nearest;
}

} // namespace

Evaluator::Evaluator(const FootprintIndex& index, CodeRunner runner) : m_cache(std::make_unique<LeafCache>(index)) {
    setCodeRunner(std::move(runner));
}

Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

const Footprint& Evaluator::footprint() const {
    return m_cache->index().footprint();
}

void Evaluator::setCodeRunner(CodeRunner runner) {
    m_cache->setCodeRunner(std::move(runner));
}

ReferenceResult Evaluator::evaluate(const Reference& reference, std::string_view group) {
    const std::vector<Annotation>& annotations = reference.annotations;
    if (!group.empty() && std::ranges::find(annotations, group, &Annotation::group) == annotations.end()) {
        throw Error("The reference '" + reference.name + "' has no top-level annotation in the group '" +
                    std::string(group) + "'");
    }

    m_cache->beginRound(annotations);
    const std::vector<bool> within = withinLimits(annotations);
    std::vector<AnnotationResult> results;
    results.reserve(annotations.size());
    bool isMetByAbsences = true;
    for (std::size_t i = 0; i < annotations.size(); ++i) {
        const Judgement judgement = judge(annotations[i], *m_cache);
        AnnotationResult& result = results.emplace_back(withSteps(judgement, footprint()));
        result.counts = within[i] && (group.empty() || annotations[i].group == group);
        isMetByAbsences &= !result.counts || (judgement.isMet() && !judgement.isWitnessed);
    }

    if (isMetByAbsences && raisedException(footprint())) {
        for (AnnotationResult& result : results) {
            if (result.counts) {
                result.verdict = Verdict::Undecided;
                result.reason = Reason::OnlyAbsences;
            }
        }
    }

    ReferenceResult summary = summarise(reference, std::move(results));
    summary.group = group;
    return summary;
}

AnnotationResult Evaluator::evaluate(const Annotation& annotation) {
    m_cache->beginRound({&annotation, 1});
    return withSteps(judge(annotation, *m_cache), footprint());
}

std::optional<Step> Evaluator::nextMatch(const Annotation& leaf, Step from) {
    LeafMatches* matches = m_cache->matchesOf(leaf.kind);
    return matches != nullptr ? matches->next(from) : std::nullopt;
}

std::optional<NearestValue> Evaluator::nearest(const Annotation& leaf) {
    const ValueQuery* query = valueQuery(leaf.kind);
    if (query == nullptr) {
        return std::nullopt;
    }
    LeafMatches& matches = *m_cache->matchesOf(leaf.kind);
    if (const std::optional<Step> step = matches.first()) {
        return NearestValue{.step = *step};
    }
    if (!query->comparison.source.empty() || (!query->conditions.empty() && !matches.notes.expected)) {
        return std::nullopt;
    }
    const Value expected = (matches.notes.expected ? *matches.notes.expected : query->expected).value();
    if (const std::optional<Likeness> likeness = likenessOf(leaf.kind)) {
        return nearestObject({expected, *likeness, query->invariants, query->options}, m_cache->index(),
                             matches.filter());
    }
    if (const std::optional<Step> step =
            m_cache->index().nearest(expected, query->options, [&](Step at) { return matches.filter().admits(at); })) {
        return NearestValue{.step = *step,
                            .difference = describeDifference(expected, footprint().valueAt(*step), query->options)};
    }
    if (const std::optional<Step> step = matches.firstAnywhere()) {
        return NearestValue{.step = *step, .inScope = false};
    }
    return std::nullopt;
}

std::optional<Step> Evaluator::firstOutOfScope(const Annotation& leaf) {
    LeafMatches* matches = m_cache->matchesOf(leaf.kind);
    return matches != nullptr && !matches->first() ? matches->firstAnywhere() : std::nullopt;
}

const LeafNotes& Evaluator::notes(const Annotation& leaf) {
    return m_cache->matchesOf(leaf.kind)->notes;
}

} // namespace waymark
