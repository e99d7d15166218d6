#include "core/annotation/leaf_matches.h"

#include "core/annotation/leaf_search.h"

namespace waymark {

namespace {

Subject subjectOf(const AnnotationKind& kind) {
    if (callQuery(kind) != nullptr) {
        return Subject::Calls;
    }
    if (importQuery(kind) != nullptr) {
        return Subject::Imports;
    }
    return std::holds_alternative<ReturnValueAnnotation>(kind) ? Subject::ReturnedValues : Subject::Values;
}

void collectLeavesWithCode(std::span<const Annotation> annotations, std::vector<const AnnotationKind*>& leaves) {
    for (const Annotation& annotation : annotations) {
        const ValueQuery* query = valueQuery(annotation.kind);
        if (query != nullptr
                ? query->comparison != Code() || query->customInvariant != Code() || query->formula != Code()
                : annotation.is<TimeComplexityAnnotation>()) {
            leaves.push_back(&annotation.kind);
        }
        collectLeavesWithCode(annotation.children, leaves);
    }
}

} // namespace

void LeafMatches::add(const std::vector<std::span<const Step>>& candidates) {
    for (const std::span<const Step> steps : candidates) {
        m_candidates.push_back(steps);
        m_candidateCount += steps.size();
    }
    if (!candidates.empty()) {
        m_first = m_lastFound = search(0);
    }
}

void LeafMatches::scanBy(ValueScan scan) {
    m_scan = std::move(scan);
    m_first = m_lastFound = search(0);
}

std::optional<Step> LeafMatches::next(Step from) {
    if (!m_first || from <= *m_first) {
        return m_first;
    }
    if (from >= m_lastFrom && (!m_lastFound || from <= *m_lastFound)) {
        return m_lastFound;
    }
    if (m_scan && m_scan->isSpent()) {
        endScan();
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

std::optional<Step> LeafMatches::firstAnywhere() {
    if (m_scan) {
        return m_scan->next(0, nullptr);
    }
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
    if (m_scan) {
        return m_scan->next(from, m_filter.get());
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

void LeafMatches::endScan() {
    add(std::exchange(m_scan, std::nullopt)->allSteps());
    m_lastFrom = 0;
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
    const Scope* scope = scopeOf(kind);
    const std::size_t place = scope != nullptr ? absl::HashOf(scope->function, scope->variable, scope->test) : 0;
    if (const ValueQuery* value = valueQuery(kind)) {
        return absl::HashOf(place, value->expected.text(),
                            value->options.atol.value_or(0) + value->options.rtol.value_or(0));
    }
    const CallQuery* call = callQuery(kind);
    return call != nullptr ? absl::HashOf(place, call->callee) : absl::HashOf(place, kind.index());
}

LeafMatches* LeafCache::matchesOf(const AnnotationKind& kind) {
    if (arity(kind) != Arity::Leaf) {
        return nullptr;
    }
    auto entry = m_entries.find(kind);
    if (entry == m_entries.end()) {
        search({&kind});
        entry = m_entries.find(kind);
    }
    entry->second.lastUse = m_sweeps;
    return &entry->second.matches;
}

void LeafCache::beginRound(std::span<const Annotation> annotations) {
    for (const AnnotationKind& kind : std::exchange(m_unfinished, {})) {
        m_entries.erase(kind);
    }
    if (m_entries.size() > m_capacity) {
        absl::erase_if(m_entries, [&](const auto& entry) { return entry.second.lastUse != m_sweeps; });
        absl::erase_if(m_filters, [](const auto& entry) { return entry.second.use_count() == 1; });
        m_capacity = m_entries.size() + minCapacity;
        ++m_sweeps;
    }
    std::vector<const AnnotationKind*> leaves;
    collectLeavesWithCode(annotations, leaves);
    search(leaves);
}

void LeafCache::search(const std::vector<const AnnotationKind*>& leaves) {
    CodeBatch batch(m_index->footprint().values);
    std::vector<const AnnotationKind*> added;
    const auto forgetSoon = [&] {
        std::ranges::transform(added, std::back_inserter(m_unfinished), [](const auto* kind) { return *kind; });
    };
    try {
        for (const AnnotationKind* leaf : leaves) {
            const auto [entry, isNew] = m_entries.try_emplace(*leaf, Entry{LeafMatches(filterFor(*leaf))});
            if (isNew) {
                added.push_back(leaf);
                find(entry->first, batch, entry->second.matches);
            }
        }
        if (!batch.run(m_runner)) {
            forgetSoon();
        }
    } catch (...) {
        forgetSoon();
        throw;
    }
}

void LeafCache::find(const AnnotationKind& kind, CodeBatch& batch, LeafMatches& matches) const {
    const ValueStore& store = m_index->footprint().values;
    std::vector<std::span<const Step>> candidates;
    if (valueQuery(kind) != nullptr) {
        searchValues(kind, *m_index, batch, matches);
    } else if (const CallQuery* call = callQuery(kind)) {
        for (const ValueId callee : m_index->callees()) {
            const auto isMatch = store[callee].typeName() == "Method" ? methodMatches : calleeMatches;
            if (isMatch(call->callee, store[callee].bytes(Node::maxBytes))) {
                candidates.push_back(m_index->callSteps(callee));
            }
        }
    } else if (const ImportQuery* import = importQuery(kind)) {
        for (const ValueId module : m_index->imports()) {
            if ((store[module].bytes(Node::maxBytes) + '.').starts_with(import->module + '.')) {
                candidates.push_back(m_index->importSteps(module));
            }
        }
    } else if (const auto* forbidden = std::get_if<ForbidTypeAnnotation>(&kind)) {
        for (ValueId id = 0; id < store.size() && !forbidden->type.empty(); ++id) {
            if (!m_index->steps(id).empty() && isOfType(store[id], forbidden->type)) {
                candidates.push_back(m_index->steps(id));
            }
        }
    } else {
        measureGrowth(std::get<TimeComplexityAnnotation>(kind), m_index->footprint(), batch, matches);
    }
    matches.add(candidates);
}

std::shared_ptr<const ScopeFilter> LeafCache::filterFor(const AnnotationKind& kind) {
    ScopeKey key{subjectOf(kind), scopeOf(kind) != nullptr ? *scopeOf(kind) : Scope()};
    if (std::holds_alternative<ForbidTypeAnnotation>(kind) && key.scope.kinds.empty()) {
        using enum ObservationKind;
        key.scope.kinds = {Computed, Read, Assigned, Changed, Returned};
    }
    std::shared_ptr<const ScopeFilter>& filter = m_filters[key];
    if (!filter) {
        filter = std::make_shared<ScopeFilter>(m_index->footprint(), key.scope, key.subject);
    }
    return filter;
}

} // namespace waymark
