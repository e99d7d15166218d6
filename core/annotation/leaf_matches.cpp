#include "core/annotation/leaf_matches.h"

namespace waymark {

LeafMatches::LeafMatches(std::vector<std::span<const Step>> candidates, std::shared_ptr<const ScopeFilter> filter)
    : m_candidates(std::move(candidates)), m_filter(std::move(filter)) {
    for (const std::span<const Step> steps : m_candidates) {
        m_candidateCount += steps.size();
    }
    m_first = m_lastFound = search(0);
}

std::optional<Step> LeafMatches::next(Step from) {
    if (!m_first || from <= *m_first) {
        return m_first;
    }
    if (from >= m_lastFrom && (!m_lastFound || from <= *m_lastFound)) {
        return m_lastFound;
    }
    if (!m_merged && m_searchCost > 2 * m_candidateCount) {
        merge();
    }
    if (m_merged) {
        const auto found = std::ranges::lower_bound(*m_merged, from);
        return found == m_merged->end() ? std::nullopt : std::optional(*found);
    }
    m_lastFrom = from;
    m_lastFound = search(from);
    return m_lastFound;
}

std::optional<Step> LeafMatches::firstAnywhere() const {
    std::optional<Step> first;
    for (const std::span<const Step> steps : m_candidates) {
        if (!steps.empty() && (!first || steps.front() < *first)) {
            first = steps.front();
        }
    }
    return first;
}

std::optional<Step> LeafMatches::search(Step from) {
    constexpr Step none = std::numeric_limits<Step>::max();
    if (!m_filter->admitsAnySite()) {
        return std::nullopt;
    }
    Step best = none;
    for (const std::span<const Step> steps : m_candidates) {
        ++m_searchCost;
        for (auto at = std::ranges::lower_bound(steps, from); at != steps.end() && *at < best;) {
            const std::optional<ScopeFilter::Stretch> stretch = m_filter->stretchFrom(*at);
            if (!stretch) {
                break;
            }
            const auto begin = std::lower_bound(at, steps.end(), stretch->begin);
            const auto end = std::lower_bound(begin, steps.end(), std::min(stretch->end, best));
            at = std::find_if(begin, end, [&](Step step) { return m_filter->admitsSiteAt(step); });
            m_searchCost += static_cast<std::size_t>(at - begin) + 1;
            best = at != end ? *at : best;
        }
    }
    return best != none ? std::optional(best) : std::nullopt;
}

void LeafMatches::merge() {
    std::vector<Step>& merged = m_merged.emplace();
    for (const std::span<const Step> steps : m_candidates) {
        std::ranges::copy_if(steps, std::back_inserter(merged), [&](Step step) { return m_filter->admits(step); });
    }
    if (m_candidates.size() > 1) {
        std::ranges::sort(merged);
    }
}

std::size_t LeafCache::KindHash::operator()(const AnnotationKind& kind) const {
    const Scope& scope = *scopeOf(kind);
    const ValueQuery* value = valueQuery(kind);
    return absl::HashOf(value != nullptr ? value->expected.text() : callQuery(kind)->callee,
                        value != nullptr ? value->options.atol.value_or(0) + value->options.rtol.value_or(0) : 0,
                        scope.function, scope.variable, scope.test);
}

LeafMatches* LeafCache::matchesOf(const AnnotationKind& kind) {
    if (arity(kind) != Arity::Leaf) {
        return nullptr;
    }
    auto entry = m_entries.find(kind);
    if (entry == m_entries.end()) {
        entry = m_entries.emplace(kind, Entry{find(kind)}).first;
    }
    entry->second.lastUse = m_sweeps;
    return &entry->second.matches;
}

void LeafCache::beginRound() {
    if (m_entries.size() <= m_capacity) {
        return;
    }
    absl::erase_if(m_entries, [&](const auto& entry) { return entry.second.lastUse != m_sweeps; });
    absl::erase_if(m_filters, [](const auto& entry) { return entry.second.use_count() == 1; });
    m_capacity = m_entries.size() + minCapacity;
    ++m_sweeps;
}

LeafMatches LeafCache::find(const AnnotationKind& kind) {
    std::vector<std::span<const Step>> candidates;
    if (const ValueQuery* query = valueQuery(kind)) {
        for (const ValueId value : m_index->matching(query->expected.value(), query->options)) {
            candidates.push_back(m_index->steps(value));
        }
        const bool returned = std::holds_alternative<ReturnValueAnnotation>(kind);
        return {std::move(candidates), filterFor(query->scope, returned ? Subject::ReturnedValues : Subject::Values)};
    }
    const CallQuery& query = *callQuery(kind);
    for (const ValueId callee : m_index->callees()) {
        if (calleeMatches(query.callee, m_index->footprint().values[callee].bytes(Node::maxBytes))) {
            candidates.push_back(m_index->callSteps(callee));
        }
    }
    return {std::move(candidates), filterFor(query.scope, Subject::Calls)};
}

std::shared_ptr<const ScopeFilter> LeafCache::filterFor(const Scope& scope, Subject subject) {
    std::shared_ptr<const ScopeFilter>& filter = m_filters[ScopeKey{subject, scope}];
    if (!filter) {
        filter = std::make_shared<ScopeFilter>(m_index->footprint(), scope, subject);
    }
    return filter;
}

} // namespace waymark
