#include "core/value/cycle_targets.h"

#include "core/value/value_store.h"

#include <ranges>

namespace waymark {

CycleTargets::CycleTargets(Value outermost) : m_table(outermost.linkTable()) {
    // Sharing lets a damaged value spell out far more parts than are stored, and a sound one has few repeats.
    const ValueStore& store = outermost.store();
    std::size_t allowance = (std::size_t{1} << 20) + store.byteSize();
    std::vector<std::pair<ValueId, bool>> pending; // A node, and whether it is only a piece.
    if (outermost.isCyclic() && !m_table) {
        pending.emplace_back(outermost.id(), false);
    }
    while (!pending.empty() && allowance-- > 0) {
        const auto [id, isPiece] = pending.back();
        pending.pop_back();
        const Node& node = store.node(id);
        if (!isPiece && node.kind != Kind::Entry && node.kind != Kind::Cycle) {
            m_inPreorder.push_back(store[id]);
        }
        for (const ValueId child : node.payload() | std::views::reverse) {
            if (store.node(child).cyclic != 0) {
                pending.emplace_back(child, node.height > 0);
            }
        }
    }
}

Value CycleTargets::resolve(Value part) const {
    if (part.kind() != Kind::Cycle || part.cycleNumber() >= size()) {
        return part;
    }
    return m_table ? m_table[part.cycleNumber()] : m_inPreorder[part.cycleNumber()];
}

bool CycleTargets::comesRound(Value part, std::size_t effort) {
    if (!m_table || !part.isCyclic()) {
        return part.isCyclic();
    }
    const ValueStore& store = part.store();
    std::vector<std::pair<ValueId, std::size_t>> path; // A node, and how many of its children are done.
    const auto isKnownToComeRound = [&](ValueId id) {
        id = resolve(store[id]).id();
        if (store.node(id).cyclic == 0 || (m_comesRound.size() >= effort && !m_comesRound.contains(id))) {
            return false;
        }
        const auto [known, isNew] = m_comesRound.try_emplace(id, true);
        if (isNew) {
            path.emplace_back(id, 0);
        }
        return !isNew && known->second;
    };
    for (ValueId next = part.id(); !isKnownToComeRound(next);) {
        for (; !path.empty() && path.back().second == store.node(path.back().first).words; path.pop_back()) {
            m_comesRound[path.back().first] = false;
        }
        if (path.empty()) {
            return false;
        }
        next = store.node(path.back().first).payload()[path.back().second++];
    }
    return true;
}

} // namespace waymark
