#pragma once

#include "core/value/value.h"

#include <unordered_map>

namespace waymark {

/// What the Cycles inside an outermost value stand for.
///
/// In a linked value they are the entries of its table. In any other they are its cyclic parts other than Entries and
/// Cycles, in preorder, starting with the value itself: each is spelled out once and is a Cycle wherever it occurs
/// again.
class CycleTargets {
public:
    explicit CycleTargets(Value outermost);

    [[nodiscard]] std::size_t size() const { return m_table ? m_table.size() : m_inPreorder.size(); }
    /// The target of a Cycle, and any other part as it is. So is a Cycle of a damaged value that has no target.
    [[nodiscard]] Value resolve(Value part) const;
    /// Whether following a part's Cycles comes round again, which in a linked value it need not. All calls together
    /// look at no more than `effort` nodes, and past that the answer is no.
    [[nodiscard]] bool comesRound(Value part, std::size_t effort);

private:
    Value m_table;
    std::vector<Value> m_inPreorder;
    /// A node counts as coming round while it is being looked at, which is right if it is met again.
    std::unordered_map<ValueId, bool> m_comesRound;
};

} // namespace waymark
