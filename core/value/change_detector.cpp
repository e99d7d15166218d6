#include "core/value/change_detector.h"

#include "core/value/cycle_targets.h"

namespace waymark {
namespace {

/// Whether a table has this very piece, with its first entry at `start`.
bool hasPieceAt(Value table, ValueId piece, std::size_t start) {
    const ValueStore& store = table.store();
    ValueId found = table.id();
    while (store.node(found).height > store.node(piece).height && start < store.node(found).size) {
        const ValueId* child = store.node(found).payload().data();
        for (; start >= store.node(*child).size; ++child) {
            start -= store.node(*child).size;
        }
        found = *child;
    }
    return found == piece && start == 0;
}

} // namespace

/// Walks two snapshots side by side. It goes breadth first, since a change is most often near the variable.
class ChangeDetector::Comparison {
public:
    Comparison(ChangeDetector& detector, Value before, Value after)
        : m_detector(detector), m_store(detector.m_store), m_before(before), m_after(after),
          m_isLikeForLike(before.linkTable() && after.linkTable()), m_trustsSettled(m_isLikeForLike) {
        add(before.id(), after.id(), noValue);
    }

    Finding run() {
        for (std::size_t next = 0; next < m_pairs.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
            if (!openPair(m_store[m_pairs[next].first], m_store[m_pairs[next].second])) {
                return {true, m_effort};
            }
        }
        if (m_isLikeForLike) {
            for (const auto& [part, holder] : m_holdings) {
                m_detector.m_settled[part].push_back(holder);
            }
        }
        return {false, m_effort};
    }

private:
    using IdPair = std::pair<ValueId, ValueId>;

    void add(ValueId before, ValueId after, ValueId holder) {
        ++m_effort;
        if (before == after && m_store.traits(after).cyclic == 0) {
            return;
        }
        m_isLikeForLike = m_isLikeForLike && before == after;
        m_holdings.emplace_back(after, holder);
        const bool isSettled = m_trustsSettled && before == after && m_detector.m_settled.contains(after);
        if (!isSettled && m_met.emplace(before, after).second) {
            m_pairs.emplace_back(before, after);
        }
    }

    /// Adds their parts, unless they differ as they are.
    bool openPair(Value before, Value after) {
        if (before.kind() == Kind::Cycle || after.kind() == Kind::Cycle) {
            add(m_before.resolve(before).id(), m_after.resolve(after).id(), after.id());
            return true;
        }
        if (before == after) {
            for (const ValueId child : m_store.node(after.id()).payload()) {
                add(child, child, after.id());
            }
            return true;
        }
        if (before.kind() != after.kind() || before.size() != after.size() || before.typeName() != after.typeName()) {
            return false;
        }
        if (!isMadeOfValues(after.kind())) {
            return isMadeOfBytes(after.kind()) && before.bytes() == after.bytes();
        }
        for (Value::Iterator element = after.begin(); const Value earlier : before) {
            add(earlier.id(), (*element).id(), after.id());
            ++element;
        }
        return true;
    }

    ChangeDetector& m_detector;
    const ValueStore& m_store;
    CycleTargets m_before;
    CycleTargets m_after;
    /// Whether both sides have been the same stored parts so far, which can then be settled.
    bool m_isLikeForLike;
    bool m_trustsSettled;
    std::vector<IdPair> m_pairs;
    absl::flat_hash_set<IdPair> m_met;
    std::vector<IdPair> m_holdings;
    std::size_t m_effort = 0;
};

void ChangeDetector::clear() {
    m_sawChange.clear();
    m_settled.clear();
    m_table = {};
}

ChangeDetector::Finding ChangeDetector::compareLinked(std::uintptr_t watcher, ValueId before, ValueId after) {
    if (const Value table = m_store[after].linkTable()) {
        for (const Value older : {std::exchange(m_table, table), m_store[before].linkTable()}) {
            if (older && !m_settled.empty()) {
                unsettleChanged(older.id(), 0);
            }
        }
    }
    const Finding finding = Comparison(*this, m_store[before], m_store[after]).run();
    if (finding.hasChanged) {
        m_sawChange.insert(watcher);
    }
    return finding;
}

void ChangeDetector::unsettleChanged(ValueId piece, std::size_t start) {
    if (hasPieceAt(m_table, piece, start)) {
        return;
    }
    const Node header = m_store.node(piece);
    for (std::size_t index = 0; index < header.words; ++index) {
        const ValueId child = m_store.node(piece).payload()[index];
        if (header.height > 0) {
            unsettleChanged(child, start);
            start += m_store.node(child).size;
        } else if (const std::size_t entry = start + index; entry >= m_table.size() || m_table[entry].id() != child) {
            unsettle(m_store.cycle(static_cast<std::uint32_t>(entry)));
        }
    }
}

void ChangeDetector::unsettle(ValueId part) {
    for (std::vector pending{part}; !pending.empty();) {
        const auto settled = m_settled.extract(pending.back());
        pending.pop_back();
        if (settled) {
            pending.insert(pending.end(), settled.mapped().begin(), settled.mapped().end());
        }
    }
}

} // namespace waymark
