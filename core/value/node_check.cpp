#include "core/value/node_check.h"

#include "core/error.h"

#include <functional>

namespace waymark {
namespace {

constexpr std::uint8_t maxTreeHeight = 24;
constexpr std::size_t maxDimensions = 64;

bool isSoundScalar(const Node& node) {
    switch (node.kind) {
    case Kind::Integer:
    case Kind::Real: return node.words == 2;
    case Kind::Complex:
    case Kind::Range: return node.words == 4;
    default: return node.words == 0;
    }
}

bool isSoundPiece(const Node& node) {
    const bool holdsWholeElements =
        node.kind != Kind::Packed || node.size % byteSize(static_cast<ElementType>(node.detail)) == 0;
    return node.size <= Node::maxBytes && node.words == (node.size + 3) / 4 && holdsWholeElements;
}

bool isSoundTree(const ValueStore& store, const Node& node, std::span<const ValueId> pieces) {
    std::uint64_t size = 0;
    for (const ValueId id : pieces) {
        const Node& piece = store.node(id);
        if (piece.kind != node.kind || piece.detail != node.detail || piece.height + 1 != node.height ||
            piece.size == 0) {
            return false;
        }
        size += piece.size;
    }
    return node.kind >= Kind::BigInteger && node.kind <= Kind::Object && node.height <= maxTreeHeight && size > 0 &&
           size == node.size;
}

bool isShape(Value dimensions) {
    if (dimensions.size() > maxDimensions) {
        return false;
    }
    return std::ranges::all_of(dimensions,
                               [](Value size) { return size.kind() == Kind::Integer && size.integer() >= 0; });
}

bool areSoundElements(const ValueStore& store, const Node& node, std::span<const ValueId> elements) {
    const auto all = [&](auto isAllowed) {
        return std::ranges::all_of(elements, [&](ValueId id) { return isAllowed(store.traits(id).kind); });
    };
    const auto isEntry = [](Kind kind) { return kind == Kind::Entry; };
    const auto isInteger = [](Kind kind) { return kind == Kind::Integer || kind == Kind::BigInteger; };
    const auto isNamed = [&](ValueId entry) { return store[entry][0].kind() == Kind::Text; };
    if (!all([](Kind kind) { return kind != Kind::Linked; })) {
        return false;
    }
    switch (node.kind) {
    case Kind::Linked: {
        const auto isContainer = [&](ValueId id) {
            return store.node(id).kind >= Kind::Sequence && store.node(id).kind <= Kind::Object;
        };
        return node.size == 2 && isContainer(elements[0]) && store.node(elements[1]).kind == Kind::Sequence;
    }
    case Kind::Dict: return all(isEntry);
    case Kind::Object: return all(isEntry) && std::ranges::all_of(elements, isNamed);
    case Kind::Entry: return node.size == 2 && all(std::not_fn(isEntry));
    case Kind::Ratio: return node.size == 2 && all(isInteger);
    case Kind::Array: return node.size == 2 && all(isList) && isShape(store[elements[0]]);
    case Kind::Series: return node.size == 2 && all(isList);
    case Kind::Frame: return node.size == 3 && all(isList);
    default: return all(std::not_fn(isEntry));
    }
}

bool isSound(const ValueStore& store, const Node& node, std::span<const ValueId> children) {
    const bool isFloating = node.kind == Kind::Real || node.kind == Kind::Complex;
    const int maxDetail = node.kind == Kind::Packed ? static_cast<int>(ElementType::Complex128) : isFloating ? 1 : 0;
    const auto exists = [&](ValueId id) { return id < store.size(); };
    const auto isName = [&](const Node& type) { return type.kind == Kind::Text && type.height == 0; };
    if (node.kind > Kind::Linked || node.detail > maxDetail || node.size == noValue ||
        (node.type != noValue && !(exists(node.type) && isName(store.node(node.type))))) {
        return false;
    }
    if (!node.hasChildren()) {
        return isMadeOfBytes(node.kind) ? isSoundPiece(node) : isSoundScalar(node);
    }
    if (children.size() != node.words || !std::ranges::all_of(children, exists)) {
        return false;
    }
    return node.height > 0 ? isSoundTree(store, node, children)
                           : node.size == children.size() && areSoundElements(store, node, children);
}

} // namespace

Node checkedNode(const ValueStore& store, Node header, std::span<const ValueId> children) {
    if (!isSound(store, header, children)) {
        throw Error("a value is malformed");
    }
    header.cyclic = header.kind == Kind::Cycle ? 1 : 0;
    header.opaque = header.kind == Kind::Opaque ? 1 : 0;
    for (const ValueId child : children) {
        header.cyclic |= store.traits(child).cyclic;
        header.opaque |= store.traits(child).opaque;
    }
    return header;
}

} // namespace waymark
