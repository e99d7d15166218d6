#pragma once

#include "core/value/node.h"

#include <complex>
#include <iterator>
#include <string>
#include <vector>

namespace waymark {

class ValueStore;

/// A view of an immutable value in a store, as cheap to copy as a pointer. It stays valid while the store grows.
class Value {
public:
    class Iterator;

    Value() = default;
    Value(const ValueStore& store, ValueId id) : m_store(&store), m_id(id) {}

    /// False only for a default-constructed view, on which nothing else may be called.
    explicit operator bool() const { return m_store != nullptr; }
    /// Whether both view the same stored value. To compare contents, use matches().
    bool operator==(const Value&) const = default;

    [[nodiscard]] const ValueStore& store() const { return *m_store; }
    /// noValue for an element of a Range or Packed, which is not stored on its own. Of a linked value, its container's.
    [[nodiscard]] ValueId id() const;
    [[nodiscard]] Kind kind() const;
    /// Valid until the store grows.
    [[nodiscard]] std::string_view typeName() const;
    /// Whether it is or holds a Cycle.
    [[nodiscard]] bool isCyclic() const;
    /// Null unless it is stored as Kind::Linked.
    [[nodiscard]] Value linkTable() const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer() const;
    /// Any number, rounded to doubles. One that is too large becomes an infinity.
    [[nodiscard]] std::complex<double> complex() const;
    [[nodiscard]] double real() const { return complex().real(); }
    [[nodiscard]] bool isSinglePrecision() const;
    /// For a Packed.
    [[nodiscard]] ElementType elementType() const;
    /// For a Range, whatever its size: the first element and the distance to the next.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> startAndStep() const;
    /// For a Cycle: an index into CycleTargets.
    [[nodiscard]] std::uint32_t cycleNumber() const;

    /// The first `limit` bytes of a value that is made of bytes. Shared pieces let a small footprint hold gigabytes.
    [[nodiscard]] std::string bytes(std::size_t limit = std::string::npos) const;

    /// The count of elements in a list or in a value made of values, else of bytes, else 0.
    [[nodiscard]] std::size_t size() const;
    /// An element of a list or of a value made of values, in logarithmic time. `index` must be below size().
    Value operator[](std::size_t index) const;
    /// Over the elements. Other values have none.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    static constexpr std::uint32_t whole = std::numeric_limits<std::uint32_t>::max();

    [[nodiscard]] const Node& node() const;
    /// The piece of height 0 that holds element `index`, and the element's place in it.
    [[nodiscard]] std::pair<Value, std::size_t> pieceAt(std::size_t index) const;
    [[nodiscard]] Value elementOfPiece(std::size_t index) const;

    const ValueStore* m_store = nullptr;
    ValueId m_id = noValue;
    std::uint32_t m_element = whole;
};

class Value::Iterator {
public:
    using value_type = Value;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(Value container, std::size_t size);

    Value operator*() const { return m_piece.elementOfPiece(m_index - m_pieceBegin); }
    Iterator& operator++() {
        if (++m_index == m_pieceEnd) {
            enterPiece();
        }
        return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return m_index == m_size; }

private:
    void enterPiece();

    Value m_container;
    Value m_piece;
    std::size_t m_size = 0;
    std::size_t m_index = 0;
    std::size_t m_pieceBegin = 0;
    std::size_t m_pieceEnd = 0;
};

} // namespace waymark
