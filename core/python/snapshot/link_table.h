#pragma once

#include "core/python/snapshot/shadow_cache.h"

#include <absl/container/flat_hash_set.h>

namespace waymark::python {

/// The table of a Kind::Linked value, and the decision to begin one.
///
/// A change at the far end of a linked list, or anywhere in a structure with cycles, makes a new value of each node on
/// the way. Once a test has spent enough on that, the objects of the classes that caused it each get an entry here, and
/// what holds them refers to the entry. Plain values are quicker to search, so nothing else does.
class LinkTable {
public:
    explicit LinkTable(ValueStore& store) : m_store(store) {}

    /// A walk has read a known object again, deep inside a structure or in one with cycles.
    void noteRereading(const Shadow& shadow);
    [[nodiscard]] bool isDue() const { return m_rereadings > tolerableRereadings && !isOpen() && !m_isRefused; }
    void open();
    [[nodiscard]] bool isOpen() const { return m_entries != noValue; }
    /// Forgets all, and begins to count again.
    void close();
    /// For a structure that links do not suit, until allow().
    void refuse() { m_isRefused = true; }
    void allow() { m_isRefused = false; }
    [[nodiscard]] bool isRefused() const { return m_isRefused; }

    /// Whether what holds the shadow refers to its entry. One that is being walked has been reached through a cycle.
    [[nodiscard]] bool takes(const Shadow& shadow) const {
        return isOpen() && (shadow.link != Shadow::unlinked || shadow.isOpen || m_classes.contains(shadow.facts));
    }
    /// The Cycle that stands for the shadow. A new entry is a stand-in until update().
    [[nodiscard]] ValueId linkTo(Shadow& shadow);
    void update(const Shadow& shadow);
    /// An outermost value of a shadow's contents.
    [[nodiscard]] ValueId outermost(ValueId contents);

private:
    static constexpr std::size_t tolerableRereadings = 20'000;

    ValueStore& m_store;
    ValueId m_entries = noValue;
    absl::flat_hash_set<const TypeFacts*> m_classes;
    std::size_t m_rereadings = 0;
    bool m_isRefused = false;
};

} // namespace waymark::python
