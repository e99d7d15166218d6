#include "core/value/value_store.h"

#include "core/error.h"
#include "core/value/node_check.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cstring>

namespace waymark {
namespace {

template <typename Item>
constexpr std::size_t itemsPerNode = std::is_same_v<Item, char> ? Node::maxBytes : Node::maxChildren;

template <typename Item>
using NodeItems = absl::InlinedVector<Item, 2 * itemsPerNode<Item>>;

/// InlinedVector::insert would copy them one by one.
template <typename Item>
void appendItems(NodeItems<Item>& items, std::span<const Item> more) {
    items.resize(items.size() + more.size());
    std::ranges::copy(more, items.end() - more.size());
}

template <typename Item>
std::span<const Item> itemsOf(const Node& node) {
    if constexpr (std::is_same_v<Item, char>) {
        return node.bytes();
    } else {
        return node.payload();
    }
}

constexpr std::uint8_t wordsFor(std::size_t bytes) {
    return static_cast<std::uint8_t>((bytes + sizeof(std::uint32_t) - 1) / sizeof(std::uint32_t));
}

/// What tells nodes with the same payload apart. Field by field, since reading a header whole just after its bytes were
/// stored stalls the processor.
inline std::pair<std::uint64_t, std::uint32_t> identityOf(const Node& node) {
    return {std::uint64_t{node.type} << 32U | node.size,
            static_cast<std::uint32_t>(node.kind) << 16U | std::uint32_t{node.height} << 8U | node.detail};
}

/// How many of a long Packed's pieces are looked up, to tell whether it is worth looking up the rest.
constexpr std::size_t sampledPieces = 3;

using Children = std::array<ValueId, Node::maxChildren>;

Children childrenOf(const Node& node) {
    Children children{};
    std::ranges::copy(node.payload(), children.begin());
    return children;
}

bool hasFlags(const auto& nodeOrTraits) {
    return (nodeOrTraits.cyclic | nodeOrTraits.opaque) != 0;
}

/// The index of the child that has this position, or ends there if it is the last, and where that child starts.
/// Each sibling that it must look at is likely to miss the cache.
std::pair<std::size_t, std::size_t> childAt(const ValueStore& store, const Node& node, std::size_t position) {
    if (node.height == 0) {
        return {position, position};
    }
    const std::size_t leafSize = isMadeOfBytes(node.kind) ? Node::maxBytes : Node::maxChildren;
    if (node.height == 1 && node.size == node.words * leafSize && position < node.size) {
        return {position / leafSize, position / leafSize * leafSize};
    }
    const auto sizeAt = [&](std::size_t index) { return store.node(node.payload()[index]).size; };
    std::size_t index = 0;
    std::size_t start = 0;
    if (2 * position < node.size) {
        for (; position >= start + sizeAt(index); ++index) {
            start += sizeAt(index);
        }
    } else {
        index = node.words - 1;
        for (start = node.size - sizeAt(index); position < start;) {
            start -= sizeAt(--index);
        }
    }
    return {index, start};
}

/// Whether a value that is made of bytes is how these begin.
bool holds(const ValueStore& store, const Node& node, std::string_view bytes) {
    if (node.height == 0) {
        return bytes.starts_with(node.bytes());
    }
    return std::ranges::all_of(node.payload(), [&](ValueId id) {
        return holds(store, store.node(id), std::exchange(bytes, bytes.substr(store.node(id).size)));
    });
}

} // namespace

struct ValueStore::Table {
    struct Place {
        ValueId id = noValue;
        std::uint32_t offset = 0; ///< Of an interned node. It fills the padding, and saves a miss of the cache.
    };

    absl::flat_hash_map<std::uint64_t, Place, std::identity> places;
};

/// Rebuilds the paths to an edit. The nodes on them are not looked up first: they are almost always new, and the
/// lookups would cost more than the rest of the edit.
template <typename Item>
class ValueStore::Splicer {
public:
    explicit Splicer(ValueStore& store) : m_store(store) {}

    ValueId run(ValueId original, std::size_t position, std::size_t removed, std::span<const Item> inserted) {
        Node header = m_store.node(original);
        if (header.height == 0 || header.size - removed + inserted.size() <= itemsPerNode<Item>) {
            return m_store.build<Item>(header, editedItems(original, position, removed, inserted));
        }
        if (const ValueId edited = withinLeaf(original, position, removed, inserted); edited != noValue) {
            return edited;
        }
        NodeItems<ValueId> level;
        edit(original, position, removed, inserted, level);
        while (level.size() > 1) {
            ++header.height;
            const std::vector lower(level.begin(), level.end());
            level.clear();
            addNodes<ValueId>(header, lower, level);
        }
        ValueId root = level.front();
        while (m_store.node(root).height > 0 && m_store.node(root).words == 1) {
            root = m_store.node(root).payload().front();
        }
        return root;
    }

private:
    /// Most edits neither split nor empty a leaf, and need no look at the rest. noValue for any other.
    ValueId withinLeaf(ValueId id, std::size_t position, std::size_t removed, std::span<const Item> inserted) {
        Node header = m_store.node(id);
        const std::size_t size = header.size - removed + inserted.size();
        if (position + removed > header.size || size == 0 || (header.height == 0 && size > itemsPerNode<Item>)) {
            return noValue;
        }
        header.size = static_cast<std::uint32_t>(size);
        if (header.height == 0) {
            const auto old = itemsOf<Item>(m_store.node(id));
            std::array<Item, itemsPerNode<Item>> items{};
            const auto afterKept = std::ranges::copy(old.first(position), items.begin()).out;
            std::ranges::copy(old.subspan(position + removed), std::ranges::copy(inserted, afterKept).out);
            return add<Item>(header, std::span(items).first(size), inserted);
        }
        Children pieces = childrenOf(m_store.node(id));
        const auto [index, start] = childAt(m_store, m_store.node(id), position);
        pieces[index] = withinLeaf(pieces[index], position - start, removed, inserted);
        return pieces[index] == noValue
                   ? noValue
                   : add<ValueId>(header, std::span(pieces).first(header.words), std::span(pieces).subspan(index, 1));
    }

    /// The header has the new size, and the flags from before the `fresh` parts came.
    template <typename Part>
    ValueId add(Node header, std::span<const Part> parts, std::span<const Part> fresh) {
        const bool needsMeasuring = hasFlags(header) || hasFlags(m_store.measured(header, fresh));
        return m_store.append(needsMeasuring ? m_store.measured(header, parts) : header, parts.data(),
                              parts.size_bytes());
    }

    void collect(ValueId id, std::size_t begin, std::size_t end, NodeItems<Item>& result) const {
        const Node& node = m_store.node(id);
        if (node.height == 0) {
            appendItems(result, itemsOf<Item>(node).subspan(begin, end - begin));
            return;
        }
        std::size_t offset = 0;
        for (const ValueId piece : node.payload()) {
            const std::size_t next = offset + m_store.node(piece).size;
            if (std::max(begin, offset) < std::min(end, next)) {
                collect(piece, std::max(begin, offset) - offset, std::min(end, next) - offset, result);
            }
            offset = next;
        }
    }

    NodeItems<Item> editedItems(ValueId id, std::size_t position, std::size_t removed,
                                std::span<const Item> inserted) const {
        NodeItems<Item> items;
        collect(id, 0, position, items);
        appendItems(items, inserted);
        collect(id, position + removed, m_store.node(id).size, items);
        return items;
    }

    /// Adds the nodes that take the place of `id`, all of its height, to `result`.
    void edit(ValueId id, std::size_t position, std::size_t removed, std::span<const Item> inserted,
              NodeItems<ValueId>& result) {
        const Node header = m_store.node(id);
        if (header.height == 0) {
            addNodes<Item>(header, editedItems(id, position, removed, inserted), result);
            return;
        }
        const auto stored = m_store.node(id).payload();
        const NodeItems<ValueId> pieces(stored.begin(), stored.end());
        NodeItems<ValueId> kept;
        std::size_t offset = 0;
        for (const ValueId piece : pieces) {
            const std::size_t next = offset + m_store.node(piece).size;
            const std::size_t from = std::clamp(position, offset, next) - offset;
            const std::size_t to = std::clamp(position + removed, offset, next) - offset;
            const bool isLast = next == header.size;
            if (position >= offset && (position < next || isLast)) {
                // Replacing in place spreads the new items as the old ones were, so that a Packed keeps its pieces.
                edit(piece, from, to - from, take(inserted, removed, to - from), kept);
            } else if (from == to) {
                kept.push_back(piece);
            } else if (!inserted.empty() || to - from < next - offset) {
                edit(piece, from, to - from, take(inserted, removed - (offset - position), to - from), kept);
            }
            offset = next;
        }
        addNodes<ValueId>(header, kept, result);
    }

    /// The share of `inserted` for a piece that loses `lost` of the `toLose` items that are still to go.
    static std::span<const Item> take(std::span<const Item>& inserted, std::size_t toLose, std::size_t lost) {
        const auto share = lost == toLose ? inserted : inserted.first(std::min(lost, inserted.size()));
        inserted = inserted.subspan(share.size());
        return share;
    }

    /// Cuts evenly, so that the tree stays shallow wherever it keeps growing.
    template <typename Part>
    void addNodes(Node header, std::span<const Part> rest, NodeItems<ValueId>& result) {
        for (std::size_t count = (rest.size() + itemsPerNode<Part> - 1) / itemsPerNode<Part>; count > 0; --count) {
            const auto items = rest.first(rest.size() / count);
            result.push_back(m_store.append(m_store.measured(header, items), items.data(), items.size_bytes()));
            rest = rest.subspan(items.size());
        }
    }

    ValueStore& m_store;
};

ValueStore::ValueStore() : m_table(std::make_unique<Table>()) {}
ValueStore::ValueStore(ValueStore&&) noexcept = default;
ValueStore& ValueStore::operator=(ValueStore&&) noexcept = default;
ValueStore::~ValueStore() = default;

inline ValueId ValueStore::append(Node header, const void* payload, std::size_t bytes) {
    if (m_words.size() >= noValue - Node::maxBytes) {
        throw Error("There are more than 16 GiB of values.");
    }
    const std::uint8_t payloadWords = wordsFor(bytes);
    const auto offset = static_cast<std::uint32_t>(m_words.size());
    std::uint32_t* words = m_words.extend(nodeHeaderWords + payloadWords);
    words[nodeHeaderWords + payloadWords - 1] = 0; // The padding.
    std::construct_at(reinterpret_cast<Node*>(words), header)->words = payloadWords;
    std::copy_n(static_cast<const char*>(payload), bytes, reinterpret_cast<char*>(words + nodeHeaderWords));
    m_offsets.append(offset);
    m_traits.append(Traits{header.kind, header.opaque, header.cyclic});
    return static_cast<ValueId>(m_offsets.size() - 1);
}

inline std::uint64_t ValueStore::hashOf(Node header, const void* payload, std::size_t bytes) {
    return XXH3_64bits(payload, bytes) + absl::HashOf(identityOf(header));
}

[[gnu::always_inline]] inline ValueId ValueStore::intern(Node header, const void* payload, std::size_t bytes) {
    Table::Place& place = m_table->places[hashOf(header, payload, bytes)];
    if (place.id != noValue) {
        const auto& known = *reinterpret_cast<const Node*>(&m_words[place.offset]);
        if (identityOf(known) == identityOf(header) && known.words == wordsFor(bytes) &&
            (bytes == 0 || std::memcmp(known.payload().data(), payload, bytes) == 0)) {
            return place.id;
        }
    }
    place.offset = static_cast<std::uint32_t>(m_words.size());
    return place.id = append(header, payload, bytes);
}

template <typename Item>
inline Node ValueStore::measured(Node header, std::span<const Item> items) const {
    std::size_t size = header.height == 0 ? items.size() : 0;
    header.cyclic = header.opaque = 0;
    if constexpr (std::is_same_v<Item, ValueId>) {
        for (const ValueId id : items) {
            header.cyclic |= traits(id).cyclic;
            header.opaque |= traits(id).opaque;
            size += header.height == 0 ? 0 : node(id).size;
        }
    }
    if (size >= noValue) {
        throw Error("A value has more than four billion parts.");
    }
    header.size = static_cast<std::uint32_t>(size);
    return header;
}

template <typename Item>
ValueId ValueStore::build(Node header, std::span<const Item> items, bool isNew) {
    const auto addAll = [&]<typename Part>(std::span<const Part> parts) {
        NodeItems<ValueId> level;
        while (!parts.empty()) {
            const auto first = parts.first(std::min(parts.size(), itemsPerNode<Part>));
            level.push_back(isNew ? append(measured(header, first), first.data(), first.size_bytes())
                                  : intern(measured(header, first), first.data(), first.size_bytes()));
            parts = parts.subspan(first.size());
        }
        return level;
    };
    header.height = 0;
    if (items.size() <= itemsPerNode<Item>) {
        return intern(measured(header, items), items.data(), items.size_bytes());
    }
    NodeItems<ValueId> level = addAll(items);
    while (level.size() > 1) {
        ++header.height;
        level = addAll(std::span<const ValueId>(level));
    }
    return level.front();
}

ValueId ValueStore::name(std::string_view text) {
    const std::string own(text.substr(0, Node::maxBytes)); // The text may lie in this store, which moves as it grows.
    return fromBytes(Kind::Text, noValue, own);
}

ValueId ValueStore::none(ValueId type) {
    return intern({.kind = Kind::None, .type = type}, nullptr, 0);
}

ValueId ValueStore::boolean(ValueId type, bool value) {
    return intern({.kind = Kind::Boolean, .type = type, .size = value ? 1U : 0U}, nullptr, 0);
}

ValueId ValueStore::integer(ValueId type, std::int64_t value) {
    return intern({.kind = Kind::Integer, .type = type}, &value, sizeof value);
}

ValueId ValueStore::real(ValueId type, double value, bool singlePrecision) {
    return intern({.kind = Kind::Real, .detail = singlePrecision, .type = type}, &value, sizeof value);
}

ValueId ValueStore::complex(ValueId type, std::complex<double> value, bool singlePrecision) {
    return intern({.kind = Kind::Complex, .detail = singlePrecision, .type = type}, &value, sizeof value);
}

ValueId ValueStore::range(ValueId type, std::int64_t start, std::int64_t step, std::uint32_t size) {
    const std::array payload{start, step};
    return intern({.kind = Kind::Range, .type = type, .size = size}, payload.data(), sizeof payload);
}

ValueId ValueStore::opaque(ValueId type) {
    return intern({.kind = Kind::Opaque, .opaque = 1, .type = type}, nullptr, 0);
}

ValueId ValueStore::cycle(std::uint32_t number) {
    return intern({.kind = Kind::Cycle, .cyclic = 1, .size = number}, nullptr, 0);
}

ValueId ValueStore::fromBytes(Kind kind, ValueId type, std::string_view bytes) {
    return build<char>({.kind = kind, .type = type}, bytes);
}

ValueId ValueStore::packed(ElementType elementType, std::string_view bytes) {
    const Node header{.kind = Kind::Packed, .detail = static_cast<std::uint8_t>(elementType)};
    const std::size_t pieces = bytes.size() / Node::maxBytes;
    if (pieces <= 2 * sampledPieces) {
        return build<char>(header, bytes);
    }
    // Most arrays are fresh results that share nothing with any other, and looking up each piece would miss the cache.
    const auto sampleHash = [&](std::size_t sample) {
        const std::size_t piece = sample * (pieces - 1) / (sampledPieces - 1);
        return hashOf(header, &bytes[piece * Node::maxBytes], Node::maxBytes);
    };
    bool isNew = true;
    for (std::size_t sample = 1; sample < sampledPieces; ++sample) {
        isNew = m_table->places.try_emplace(sampleHash(sample)).second && isNew;
    }
    const auto [first, isFirstNew] = m_table->places.try_emplace(sampleHash(0));
    if (isNew && isFirstNew) {
        return first->second.id = build<char>(header, bytes, true);
    }
    const ValueId fresh = first->second.id;
    const bool isSame = fresh != noValue && node(fresh).kind == header.kind && node(fresh).detail == header.detail &&
                        node(fresh).size == bytes.size() && holds(*this, node(fresh), bytes);
    return isSame ? fresh : build<char>(header, bytes);
}

ValueId ValueStore::overwritten(ValueId original, std::string_view bytes) {
    const Node header = node(original);
    if (header.height == 0) {
        return node(original).bytes() == bytes ? original : append(header, bytes.data(), bytes.size());
    }
    Children all = childrenOf(node(original));
    const std::span pieces(all.data(), header.words);
    for (ValueId& piece : pieces) {
        piece = overwritten(piece, bytes.substr(0, node(piece).size));
        bytes.remove_prefix(node(piece).size);
    }
    return std::ranges::equal(pieces, node(original).payload()) ? original
                                                                : append(header, pieces.data(), pieces.size_bytes());
}

ValueId ValueStore::fromValues(Kind kind, ValueId type, std::span<const ValueId> elements) {
    return build({.kind = kind, .type = type}, elements);
}

ValueId ValueStore::entry(ValueId key, ValueId value) {
    return fromValues(Kind::Entry, noValue, std::array{key, value});
}

ValueId ValueStore::replaced(ValueId original, std::span<const Replacement> replacements) {
    if (replacements.empty()) {
        return original;
    }
    if (const Node& header = node(original); header.height == 0) {
        Children elements = childrenOf(header);
        for (const auto [position, element] : replacements) {
            elements[position] = element;
        }
        return build<ValueId>(header, std::span(elements).first(header.words));
    }
    return replacedFrom(original, 0, replacements);
}

ValueId ValueStore::replacedFrom(ValueId piece, std::size_t start, std::span<const Replacement>& rest) {
    const Node header = node(piece);
    Children children = childrenOf(node(piece));
    bool needsMeasuring = hasFlags(header);
    while (!rest.empty() && rest.front().position - start < header.size) {
        const auto [index, offset] = childAt(*this, node(piece), rest.front().position - start);
        children[index] = header.height == 0 ? std::exchange(rest, rest.subspan(1)).front().element
                                             : replacedFrom(children[index], start + offset, rest);
        needsMeasuring = needsMeasuring || hasFlags(traits(children[index]));
    }
    const std::span<const ValueId> used(children.data(), header.words);
    return append(needsMeasuring ? measured(header, used) : header, used.data(), used.size_bytes());
}

ValueId ValueStore::spliced(ValueId original, std::size_t position, std::size_t removed,
                            std::span<const ValueId> inserted) {
    if (removed == 1 && inserted.size() == 1) {
        return replaced(original, std::array{Replacement{position, inserted.front()}});
    }
    return Splicer<ValueId>(*this).run(original, position, removed, inserted);
}

ValueId ValueStore::spliced(ValueId original, std::size_t position, std::size_t removed, std::string_view inserted) {
    return Splicer<char>(*this).run(original, position, removed, inserted);
}

ValueId ValueStore::adopt(const Node& header, const void* payload, ValueId firstId) {
    const std::size_t bytes = header.words * sizeof(std::uint32_t);
    const auto shifted = [&](ValueId id) { return id < size() - firstId ? id + firstId : noValue - 1; };
    Node own = header;
    own.type = header.type == noValue ? noValue : shifted(header.type);
    if (!header.hasChildren()) {
        return append(checkedNode(*this, own, {}), payload, bytes);
    }
    Children all{};
    const std::span children(all.data(), std::min<std::size_t>(header.words, all.size()));
    std::memcpy(children.data(), payload, children.size_bytes());
    std::ranges::transform(children, children.begin(), shifted);
    return append(checkedNode(*this, own, children), children.data(), bytes);
}

} // namespace waymark
