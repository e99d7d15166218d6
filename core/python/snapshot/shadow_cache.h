#pragma once

#include "core/python/snapshot/type_catalog.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

namespace waymark::python {

struct Shadow;

/// One object in a container, as last seen. It is kept alive, so that its address still means that object.
struct Item {
    Ref object;
    Shadow* shadow = nullptr;  ///< Unless the object never changes.
    ValueId value = noValue;   ///< noValue until it has been read.
    ValueId element = noValue; ///< What stands in the container's value: the value, or the Entry that it ends.
    std::uint32_t notice = 0;  ///< The shadow's `notices` when the container last subscribed to it.
};

/// A request to hear of the next change to a shadow.
struct Subscription {
    static constexpr std::uint32_t everyItem = std::numeric_limits<std::uint32_t>::max();

    Shadow* subscriber = nullptr;
    std::uint32_t item = everyItem;
    std::uint32_t arrangement = 0; ///< The subscriber's, at the time.
};

/// A container as last seen, with the value that was made of it.
struct Shadow {
    static constexpr std::uint64_t stale = 0;
    static constexpr std::uint64_t frozen = std::numeric_limits<std::uint64_t>::max();
    static constexpr std::uint32_t unlinked = std::numeric_limits<std::uint32_t>::max();

    Ref object;
    const TypeFacts* facts = nullptr;
    /// In a dict or object, keys and values by turns.
    std::vector<Item> items;
    /// Made of the items' elements. If it is cyclic, it means something only inside the value that it was made for.
    ValueId contents = noValue;
    /// The object's value on its own, if known.
    ValueId outermost = noValue;

    /// When `items` was last known to be right.
    std::uint64_t epoch = stale;
    /// The items that are right, but whose values are not.
    absl::InlinedVector<std::uint32_t, 4> dirty;
    absl::InlinedVector<Subscription, 1> subscriptions;
    std::uint32_t notices = 1;
    /// Renewed whenever items move, which outdates the positions in subscriptions. All come from one rising count.
    std::uint32_t arrangement = 0;
    std::uint32_t firstArrangement = 0;
    /// Where each key of a large dict or set is, once an edit has asked.
    std::unique_ptr<absl::flat_hash_map<std::uint64_t, std::uint32_t>> positions;
    std::size_t bytes = 0; ///< Of a string or array.
    /// Its place in the LinkTable.
    std::uint32_t link = unlinked;

    // For the walk that is under way.
    std::uint64_t walk = 0;
    std::uint32_t cycleNumber = 0;
    bool isOpen = false;
    bool holdsFinalised = false;

    /// The items for each element.
    [[nodiscard]] std::size_t stride() const {
        return facts->layout == Layout::Dict || facts->layout == Layout::Object ? 2 : 1;
    }
};

/// The shadows of containers by address, and which of them are out of date.
///
/// Lists cannot be weakly referenced and addresses are reused at once, so a shadow keeps its container alive until a
/// sweep finds that nothing else does.
class ShadowCache {
public:
    [[nodiscard]] Shadow* find(const void* address) const {
        if (m_latest != nullptr && m_latest->object.get() == address) {
            return m_latest;
        }
        const auto found = m_byAddress.find(address);
        return found == m_byAddress.end() ? nullptr : m_latest = found->second;
    }
    /// A new shadow is stale.
    Shadow& findOrAdd(PyObject* object, const TypeFacts& facts);

    [[nodiscard]] std::uint64_t epoch() const { return m_epoch; }
    [[nodiscard]] bool hasRightItems(const Shadow& shadow) const { return shadow.epoch >= m_epoch; }
    [[nodiscard]] bool isCurrent(const Shadow& shadow) const { return hasRightItems(shadow) && shadow.dirty.empty(); }

    /// Makes every shadow stale, in constant time.
    void outdateAll() { ++m_epoch; }
    /// Tells whatever contains the shadow, at any depth, that its value is changing.
    void announceChange(Shadow& shadow);
    /// For a shadow in the LinkTable, whose entry is to be brought up to date. announceChange() does this by itself.
    void relink(Shadow& shadow) { m_toRelink.push_back(&shadow); }
    /// Takes one of those off the list, or gives null.
    [[nodiscard]] Shadow* nextToRelink();
    void rearranged(Shadow& shadow) { shadow.arrangement = ++m_arrangements; }

    /// Counts memory that shadows have come to hold, towards the next sweep.
    void addWeight(std::size_t bytes) { m_weight += bytes; }
    /// Lets go of the containers that the program has dropped, if enough may have piled up.
    void sweepIfDue() {
        if (m_weight > m_sweepAt) {
            sweep();
        }
    }
    /// No other shadow may have it as an item.
    void release(Shadow& shadow);
    void clear();

private:
    static constexpr std::size_t firstSweepAt = std::size_t{1} << 18;

    void sweep();

    std::vector<std::unique_ptr<Shadow>> m_shadows; ///< Never freed one by one, since old subscriptions point at them.
    std::vector<Shadow*> m_unused;
    std::vector<Shadow*> m_pending;
    std::vector<Shadow*> m_toRelink;
    absl::flat_hash_map<const void*, Shadow*> m_byAddress;
    mutable Shadow* m_latest = nullptr;
    std::uint64_t m_epoch = 1;
    std::uint32_t m_arrangements = 0;
    std::size_t m_weight = 0;
    std::size_t m_sweepAt = firstSweepAt;
};

} // namespace waymark::python
