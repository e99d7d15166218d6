#pragma once

#include "core/python/snapshot/item_reader.h"
#include "core/python/snapshot/leaf_reader.h"
#include "core/python/snapshot/link_table.h"
#include "core/value/change_detector.h"

namespace waymark::python {

/// Takes deep snapshots of Python objects without running any code of their classes.
///
/// It remembers containers and trusts them not to have changed, until it is told otherwise: by touch(), or by a
/// ShadowEditor, which spares it reading them again. It never keeps an object alive whose end the program could notice.
/// Everything here needs the GIL, and must not be entered again while it runs.
class Snapshotter {
public:
    /// Throws Error if the waymark_runtime package cannot be imported.
    explicit Snapshotter(ValueStore& store);

    /// Throws OverBudget or std::bad_alloc, after which only forget() may be called.
    ValueId take(PyObject* object) { return take(object, m_types.of(object)); }
    ValueId take(PyObject* object, const TypeFacts& facts) {
        const bool isPlain = !mayChange(facts.layout) && facts.layout != Layout::Str && facts.layout != Layout::Bytes;
        return isPlain ? m_leaves.read(object, facts) : takeRemembered(object, facts);
    }
    /// Lets go of every object, and so trusts none.
    void forget();
    /// The same, and what one test's structures were like no longer counts.
    void beginTest();

    /// Which objects it holds may have changed.
    void touch(PyObject* object);
    /// Anything may have changed.
    void touchAll() {
        ++m_changes;
        m_shadows.outdateAll();
    }
    /// Rises whenever anything may have changed.
    [[nodiscard]] std::uint32_t changes() const { return m_changes; }
    /// Whether there is a live object at this address for certain.
    [[nodiscard]] bool holds(const void* address) const { return m_shadows.find(address) != nullptr; }
    /// Whether the snapshot just taken is of something, such as a small tuple of numbers, that can never change.
    [[nodiscard]] bool wasConstant(ValueId value) const { return value == m_latestConstant; }
    /// Whether two snapshots of one object differ. `watcher` is as for a ChangeDetector. Throws OverBudget.
    bool hasChanged(const void* watcher, ValueId before, ValueId after);
    /// For a program with weak references, which can notice the end of any instance.
    void stopHoldingInstances();

    const TypeFacts& factsOf(PyObject* object) { return m_types.of(object); }
    Allowance& allowance() { return m_allowance; }

private:
    friend class ShadowEditor;

    /// A shadow that the walk is bringing up to date.
    struct Visit {
        Shadow* shadow = nullptr;
        bool coversAllItems = false; ///< Else only the dirty ones.
        std::size_t next = 0;
        bool wasRefilled = false;
        std::vector<ValueId> elementsBefore; ///< If it was refilled.
        std::vector<std::uint32_t> changedItems;

        [[nodiscard]] std::size_t count() const { return coversAllItems ? shadow->items.size() : shadow->dirty.size(); }
        [[nodiscard]] std::uint32_t position() const { return coversAllItems ? next : shadow->dirty[next]; }
    };

    ValueId takeRemembered(PyObject* object, const TypeFacts& facts);
    /// noValue unless the object can never change, holds nothing finalised and is quick to read.
    ValueId takeConstant(PyObject* object, const TypeFacts& facts, int depth = 0);
    ValueId takeLongString(PyObject* string, const TypeFacts& facts);
    /// noValue unless it starts with one of the latest long strings.
    ValueId takeContinuation(PyObject* string);

    ValueId takeContainer(PyObject* object, const TypeFacts& facts);
    void walk(Shadow& root);
    void open(Shadow& shadow);
    bool readWhole(Shadow& shadow);
    ValueId readView(ArrayBuffer& buffer, const Shadow& view, const Shadow* owner);
    void refill(Visit& visit);
    void subscribeToAllOf(PyObject* object, Shadow& subscriber);
    void advance(Visit& visit);
    void link(Visit& visit, Shadow& inner);
    void accept(Visit& visit, ValueId value, bool isLink = false);
    void close(Visit& visit);
    void releaseFinalised();
    [[nodiscard]] bool isFinalised(const TypeFacts& facts) const;
    [[nodiscard]] bool isCyclic(const Shadow& shadow) const;

    ValueId updatedContents(Visit& visit);
    ValueId elementAt(Shadow& shadow, std::size_t index);
    ValueId edited(ValueId contents, std::span<const ValueId> before, std::span<const ValueId> after);

    ValueStore& m_store;
    Allowance m_allowance;
    TypeCatalog m_types;
    LeafReader m_leaves;
    ItemReader m_items;
    ShadowCache m_shadows;
    LinkTable m_links;
    ChangeDetector m_changeDetector{m_store};
    std::uint32_t m_changes = 1;
    ValueId m_latestConstant = noValue;
    bool m_holdsInstances = true;
    bool m_hasTables = false;
    /// Two, since what is added to a long string may be one too.
    std::array<std::pair<Ref, ValueId>, 2> m_latestStrings;
    absl::flat_hash_map<std::vector<std::intptr_t>, ValueId> m_views;

    std::vector<Visit> m_visits; ///< The first m_depth are open. The rest keep their memory for the next walk.
    std::size_t m_depth = 0;
    std::uint64_t m_walk = 0;
    std::uint32_t m_nextCycleNumber = 0;
    std::vector<Shadow*> m_finalised;
    bool m_mustForget = false;
    std::vector<ValueId> m_elements;
    std::vector<ValueStore::Replacement> m_replacements;
    std::vector<Item> m_refilled;
};

} // namespace waymark::python
