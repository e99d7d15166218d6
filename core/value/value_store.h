#pragma once

#include "core/value/column.h"
#include "core/value/value.h"

#include <memory>

namespace waymark {

/// Owns values, which never change once made. Making a value that is already there returns its id.
/// Each `type` is an id from name(). Any number of threads may read a store that no thread adds to.
class ValueStore {
public:
    ValueStore();
    ValueStore(const ValueStore&) = delete;
    ValueStore(ValueStore&&) noexcept;
    ValueStore& operator=(const ValueStore&) = delete;
    ValueStore& operator=(ValueStore&&) noexcept;
    ~ValueStore();

    /// The count of nodes, pieces and names included.
    [[nodiscard]] std::size_t size() const { return m_offsets.size(); }
    [[nodiscard]] std::size_t byteSize() const { return m_words.size() * sizeof(std::uint32_t); }
    Value operator[](ValueId id) const { return {*this, id}; }
    /// Valid until the store grows.
    [[nodiscard]] const Node& node(ValueId id) const { return *reinterpret_cast<const Node*>(&m_words[m_offsets[id]]); }

    /// The part of a Node that its containers need. All of these stay in the cache, where the nodes would not.
    struct Traits {
        Kind kind : 6;
        std::uint8_t opaque : 1;
        std::uint8_t cyclic : 1;
    };
    [[nodiscard]] Traits traits(ValueId id) const { return m_traits[id]; }

    /// A Text without a type, cut to Node::maxBytes: the name of a type, callee or module.
    ValueId name(std::string_view text);
    ValueId none(ValueId type);
    ValueId boolean(ValueId type, bool value);
    ValueId integer(ValueId type, std::int64_t value);
    ValueId real(ValueId type, double value, bool singlePrecision = false);
    ValueId complex(ValueId type, std::complex<double> value, bool singlePrecision = false);
    ValueId range(ValueId type, std::int64_t start, std::int64_t step, std::uint32_t size);
    ValueId opaque(ValueId type);
    ValueId cycle(std::uint32_t number);
    /// Any kind that is made of bytes, but Packed.
    ValueId fromBytes(Kind kind, ValueId type, std::string_view bytes);
    ValueId packed(ElementType elementType, std::string_view bytes);
    /// Any kind that is made of values.
    ValueId fromValues(Kind kind, ValueId type, std::span<const ValueId> elements);
    ValueId entry(ValueId key, ValueId value);

    /// `original` with `removed` elements at `position` replaced, sharing all other pieces with it.
    ValueId spliced(ValueId original, std::size_t position, std::size_t removed, std::span<const ValueId> inserted);
    /// The same in bytes. A Packed must keep its size.
    ValueId spliced(ValueId original, std::size_t position, std::size_t removed, std::string_view inserted);

    struct Replacement {
        std::size_t position;
        ValueId element;
    };
    /// Makes each node on the way to them only once, if they come in rising order.
    ValueId replaced(ValueId original, std::span<const Replacement> replacements);

    /// A Packed with other bytes, as many as it has. It shares the pieces that stay, and is `original` if they all do.
    ValueId overwritten(ValueId original, std::string_view bytes);

    /// Appends a node that another store made, whose ids count from `firstId` here. It is checked as hostile data, so
    /// that every stored value can be read safely. Throws Error.
    ValueId adopt(const Node& header, const void* payload, ValueId firstId);

private:
    struct Table;
    template <typename Item>
    class Splicer;

    ValueId append(Node header, const void* payload, std::size_t bytes);
    ValueId intern(Node header, const void* payload, std::size_t bytes);
    /// Fills in the size and the flags of a node from its items.
    template <typename Item>
    [[nodiscard]] Node measured(Node header, std::span<const Item> items) const;
    [[nodiscard]] static std::uint64_t hashOf(Node header, const void* payload, std::size_t bytes);
    /// Unless it `isNew`, it looks each node up before it adds it.
    template <typename Item>
    ValueId build(Node header, std::span<const Item> items, bool isNew = false);
    /// Takes from `rest` those that lie in a piece, whose first element is number `start`.
    ValueId replacedFrom(ValueId piece, std::size_t start, std::span<const Replacement>& rest);

    Column<std::uint32_t> m_words;
    Column<std::uint32_t> m_offsets;
    Column<Traits> m_traits;
    std::unique_ptr<Table> m_table;
};

} // namespace waymark
