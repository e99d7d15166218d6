#include "core/value/value_store.h"

#include "core/error.h"
#include "core/value/node_check.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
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

/// How many of a long Packed's pieces are looked up, to tell whether it is worth looking up the rest.
constexpr std::size_t sampledPieces = 3;

} // namespace

struct ValueStore::Table {
    absl::flat_hash_map<std::uint64_t, ValueId, std::identity> idByHash;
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

ValueId ValueStore::append(Node header, const void* payload, std::size_t bytes) {
    if (m_words.size() >= noValue - Node::maxBytes) {
        throw Error("There are more than 16 GiB of values.");
    }
    header.words = wordsFor(bytes);
    const auto offset = static_cast<std::uint32_t>(m_words.size());
    std::uint32_t* words = m_words.extend(nodeHeaderWords + header.words);
    words[nodeHeaderWords + header.words - 1] = 0; // The padding.
    std::memcpy(words, &header, sizeof header);
    std::copy_n(static_cast<const char*>(payload), bytes, reinterpret_cast<char*>(words + nodeHeaderWords));
    m_offsets.append(offset);
    return static_cast<ValueId>(m_offsets.size() - 1);
}

std::uint64_t ValueStore::hashOf(Node header, const void* payload, std::size_t bytes) {
    // In registers: hashing the bytes that were only just stored one by one would stall the processor.
    const auto [fields, type, size] = std::bit_cast<std::array<std::uint32_t, nodeHeaderWords>>(header);
    return XXH3_64bits(payload, bytes) + absl::HashOf(std::uint64_t{fields} << 32U | type, size);
}

ValueId ValueStore::intern(Node header, const void* payload, std::size_t bytes) {
    header.words = wordsFor(bytes);
    ValueId& known = m_table->idByHash.try_emplace(hashOf(header, payload, bytes), noValue).first->second;
    if (known == noValue || std::memcmp(&node(known), &header, sizeof header) != 0 ||
        (bytes > 0 && std::memcmp(node(known).payload().data(), payload, bytes) != 0)) {
        known = append(header, payload, bytes);
    }
    return known;
}

template <typename Item>
Node ValueStore::measured(Node header, std::span<const Item> items) const {
    std::size_t size = header.height == 0 ? items.size() : 0;
    header.cyclic = header.opaque = 0;
    if constexpr (std::is_same_v<Item, ValueId>) {
        for (const ValueId id : items) {
            header.cyclic |= node(id).cyclic;
            header.opaque |= node(id).opaque;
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
    const auto add = isNew ? &ValueStore::append : &ValueStore::intern;
    const auto addAll = [&]<typename Part>(std::span<const Part> parts) {
        NodeItems<ValueId> level;
        while (!parts.empty()) {
            const auto first = parts.first(std::min(parts.size(), itemsPerNode<Part>));
            level.push_back((this->*add)(measured(header, first), first.data(), first.size_bytes()));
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
    auto& idByHash = m_table->idByHash;
    const std::uint64_t hash = hashOf(header, bytes.data(), bytes.size());
    if (const auto known = idByHash.find(hash); known != idByHash.end() && known->second != noValue) {
        if (const Node& same = node(known->second);
            same.kind == header.kind && same.detail == header.detail && same.size == bytes.size()) {
            return overwritten(known->second, bytes);
        }
    }
    bool isNew = true;
    for (std::size_t sample = 0; sample < sampledPieces; ++sample) {
        const char* piece = &bytes[sample * (pieces - 1) / (sampledPieces - 1) * Node::maxBytes];
        isNew = idByHash.try_emplace(hashOf(header, piece, Node::maxBytes), noValue).second && isNew;
    }
    const ValueId id = build<char>(header, bytes, isNew);
    idByHash[hash] = id;
    return id;
}

ValueId ValueStore::overwritten(ValueId original, std::string_view bytes) {
    const Node header = node(original);
    if (header.height == 0) {
        return node(original).bytes() == bytes ? original : append(header, bytes.data(), bytes.size());
    }
    std::array<ValueId, Node::maxChildren> all{};
    const std::span pieces(all.begin(), std::ranges::copy(node(original).payload(), all.begin()).out);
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

/// The commonest edit by far, `a[i] = v`, changes no size and so need not measure any node.
ValueId ValueStore::replaced(ValueId original, std::size_t position, ValueId element) {
    const Node header = node(original);
    std::array<ValueId, Node::maxChildren> children{};
    std::ranges::copy(node(original).payload(), children.begin());
    if (header.height == 0) {
        children[position] = element;
    } else {
        ValueId* piece = children.data();
        for (; position >= node(*piece).size; ++piece) {
            position -= node(*piece).size;
        }
        *piece = replaced(*piece, position, element);
    }
    return append(header, children.data(), header.words * sizeof(ValueId));
}

ValueId ValueStore::spliced(ValueId original, std::size_t position, std::size_t removed,
                            std::span<const ValueId> inserted) {
    const auto hasNoFlags = [&](ValueId id) { return (node(id).cyclic | node(id).opaque) == 0; };
    if (removed == 1 && inserted.size() == 1 && node(original).height > 0 && hasNoFlags(original) &&
        hasNoFlags(inserted[0])) {
        return replaced(original, position, inserted[0]);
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
    std::array<ValueId, Node::maxChildren> all{};
    const std::span children(all.data(), std::min<std::size_t>(header.words, all.size()));
    std::memcpy(children.data(), payload, children.size_bytes());
    std::ranges::transform(children, children.begin(), shifted);
    return append(checkedNode(*this, own, children), children.data(), bytes);
}

} // namespace waymark
