#pragma once

#include "core/annotation/evaluator.h"
#include "core/annotation/scope_filter.h"
#include "core/annotation/value_scan.h"

#include <absl/container/node_hash_map.h>

namespace waymark {

class CodeBatch;

/// The steps at which one leaf matches. They are searched for in the index's own lists, and are merged into a list of
/// their own only once searching has cost more than merging would. Before that, a leaf with very many candidates is
/// scanned for in the same way.
class LeafMatches {
public:
    explicit LeafMatches(std::shared_ptr<const ScopeFilter> filter) : m_filter(std::move(filter)) {}

    /// Each of `candidates` is ascending, and outlives this. Add them all before asking for any but the first.
    void add(const std::vector<std::span<const Step>>& candidates);
    /// In the place of add().
    void scanBy(ValueScan scan);

    [[nodiscard]] const ScopeFilter& filter() const { return *m_filter; }
    [[nodiscard]] std::optional<Step> first() const { return m_first; }
    /// The first at or after `from`.
    [[nodiscard]] std::optional<Step> next(Step from);
    /// The first step of the same value or call, whether or not it is in scope.
    [[nodiscard]] std::optional<Step> firstAnywhere();

    LeafNotes notes; // NOLINT(misc-non-private-member-variables-in-classes): it has no invariant.

private:
    std::optional<Step> search(Step from);
    void endScan();
    void merge();

    std::optional<ValueScan> m_scan;
    std::vector<std::span<const Step>> m_candidates;
    std::shared_ptr<const ScopeFilter> m_filter;
    std::optional<Step> m_first;
    std::optional<std::vector<Step>> m_merged;
    std::size_t m_candidateCount = 0;
    std::size_t m_searchCost = 0;
    /// The last search, whose answer holds for every step from its start up to that answer.
    Step m_lastFrom = 0;
    std::optional<Step> m_lastFound;
};

/// The matches of the leaves that were lately evaluated on one footprint, by their content.
class LeafCache {
public:
    explicit LeafCache(const FootprintIndex& index) : m_index(&index) {}

    [[nodiscard]] const FootprintIndex& index() const { return *m_index; }
    void setCodeRunner(CodeRunner runner) { m_runner = std::move(runner); }

    /// Null for a kind that has children. Valid until beginRound().
    [[nodiscard]] LeafMatches* matchesOf(const AnnotationKind& kind);

    /// Call before each evaluation. Once the cache has grown large, this drops what has not been used for longest.
    /// The leaves of these annotations that have code of their own are searched for in one batch.
    void beginRound(std::span<const Annotation> annotations);

private:
    struct ScopeKey {
        Subject subject;
        Scope scope;
        bool operator==(const ScopeKey&) const = default;

        template <typename Hash>
        friend Hash AbslHashValue(Hash hash, const ScopeKey& key) { // NOLINT(readability-identifier-naming)
            return Hash::combine(std::move(hash), key.subject, key.scope.function, key.scope.variable, key.scope.test,
                                 key.scope.kinds);
        }
    };

    struct KindHash {
        std::size_t operator()(const AnnotationKind& kind) const;
    };

    struct Entry {
        LeafMatches matches;
        std::size_t lastUse = 0;
    };

    /// Searches for the leaves that are not known yet.
    void search(const std::vector<const AnnotationKind*>& leaves);
    void find(const AnnotationKind& kind, CodeBatch& batch, LeafMatches& matches) const;
    [[nodiscard]] std::shared_ptr<const ScopeFilter> filterFor(const AnnotationKind& kind);

    static constexpr std::size_t minCapacity = 10'000;

    const FootprintIndex* m_index;
    CodeRunner m_runner;
    /// Those whose search was stopped, which last for one round.
    std::vector<AnnotationKind> m_unfinished;
    absl::node_hash_map<AnnotationKind, Entry, KindHash> m_entries;
    absl::node_hash_map<ScopeKey, std::shared_ptr<const ScopeFilter>> m_filters;
    std::size_t m_capacity = minCapacity;
    std::size_t m_sweeps = 0;
};

} // namespace waymark
