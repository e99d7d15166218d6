#pragma once

#include "core/value/value_store.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

namespace waymark {

/// Tells a recorder whether an object has changed between two of its snapshots.
///
/// Another id usually says so. But a Kind::Linked value holds the table of all of a test's linked objects, and gets
/// another id when any of them changes, so the objects that it leads to have to be compared.
class ChangeDetector {
public:
    struct Finding {
        bool hasChanged = false;
        /// The parts that it had to look at.
        std::size_t effort = 0;
    };

    explicit ChangeDetector(ValueStore& store) : m_store(store) {}

    /// `watcher` names the place in the program that asks. Once that has seen a true change it takes another id for
    /// one, since finding each change far inside a large structure would take quadratic time.
    [[nodiscard]] Finding compare(std::uintptr_t watcher, ValueId before, ValueId after) {
        const bool isLinked = m_store.traits(before).kind == Kind::Linked || m_store.traits(after).kind == Kind::Linked;
        return before == after || !isLinked || m_sawChange.contains(watcher) ? Finding{before != after}
                                                                             : compareLinked(watcher, before, after);
    }

    /// For the next test.
    void clear();

private:
    class Comparison;

    Finding compareLinked(std::uintptr_t watcher, ValueId before, ValueId after);
    /// Unsettles the entries of an older table's piece, whose first is number `start`, that m_table has otherwise.
    void unsettleChanged(ValueId piece, std::size_t start);
    void unsettle(ValueId part);

    ValueStore& m_store;
    absl::flat_hash_set<std::uintptr_t> m_sawChange;
    /// The parts that lead to nothing which has changed since they were compared, and the settled parts that hold each.
    absl::flat_hash_map<ValueId, absl::InlinedVector<ValueId, 2>> m_settled;
    /// The table that this is true of.
    Value m_table;
};

} // namespace waymark
