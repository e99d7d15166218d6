#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace waymark {

/// A value's place in its ValueStore. Ids are dense, and a value's parts have smaller ids than the value.
using ValueId = std::uint32_t;
inline constexpr ValueId noValue = std::numeric_limits<ValueId>::max();

/// How a value is built. The concrete type (`tuple`, `Decimal`, `Node`) is kept beside it, by its simple name.
/// The numbers are part of the footprint format: add kinds at the end.
enum class Kind : std::uint8_t {
    None,
    Boolean,
    Integer, ///< Fits 64 bits.
    Real,
    Complex,
    Range,  ///< A sequence of evenly spaced Integers.
    Opaque, ///< Has no structure that we can read, only a type.
    Cycle,  ///< Stands for a container elsewhere in the same outermost value: see CycleTargets.

    // Made of bytes.
    BigInteger, ///< Any other integer, spelled as Python's hex() does: `-0x1f`.
    Text,       ///< UTF-8, in which lone surrogates may occur.
    Bytes,
    Temporal,   ///< ISO 8601: `2024-05-01`, `12:30:00`, `2024-05-01T12:30:00`, in UTC with `Z` if aware, `PT90.5S`.
    EnumMember, ///< `Size.SMALL`
    Path,
    Packed, ///< A sequence of numbers or booleans of one ElementType. Only ever part of an Array, Series or Frame.

    // Made of any number of values.
    Sequence,
    Set,
    Dict,   ///< Of Entries.
    Object, ///< Of Entries whose keys are Text.

    // Made of a fixed number of values. A "list" here is a Sequence, Range or Packed.
    Entry,  ///< Key, value.
    Ratio,  ///< Numerator, denominator above 1: integers in lowest terms.
    Array,  ///< List of dimensions, list of cells in row-major order.
    Series, ///< List of labels, list of cells.
    Frame,  ///< List of row labels, list of column labels, list of columns that are each a list of cells.
    /// A container, and a Sequence of the containers that its Cycles and theirs stand for. A change far inside a linked
    /// structure thus costs one entry of that table, and no path. It is only ever outermost, and a Value of it shows
    /// the container.
    Linked,
};

/// What a Packed value holds, in this machine's byte order.
enum class ElementType : std::uint8_t {
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    Float32,
    Float64,
    Complex64,
    Complex128,
};

[[nodiscard]] std::size_t byteSize(ElementType type);
/// The name that numpy gives it.
[[nodiscard]] std::string_view name(ElementType type);

constexpr bool isMadeOfBytes(Kind kind) {
    return kind >= Kind::BigInteger && kind <= Kind::Packed;
}
constexpr bool isMadeOfValues(Kind kind) {
    return kind >= Kind::Sequence;
}
constexpr bool isNumber(Kind kind) {
    return (kind >= Kind::Integer && kind <= Kind::Complex) || kind == Kind::BigInteger || kind == Kind::Ratio;
}
constexpr bool isList(Kind kind) {
    return kind == Kind::Sequence || kind == Kind::Range || kind == Kind::Packed;
}

/// The stored form of a value: this header, then `words` 32-bit words.
///
/// A long value is a tree, so that two states which differ in one place share the rest. A node of height 0 holds the
/// bytes or element ids themselves. A taller one holds the ids of its pieces, which are values of the same kind, one
/// lower, and never empty. Equal ids therefore mean equal values, but equal long values may be cut differently and have
/// different ids.
struct Node {
    static constexpr std::size_t maxChildren = 16;
    static constexpr std::size_t maxBytes = 256;

    Kind kind = Kind::None;
    std::uint8_t height = 0;
    std::uint8_t detail : 6 = 0; ///< Packed: the ElementType. Real and Complex: 1 for single precision.
    std::uint8_t opaque : 1 = 0; ///< Is Opaque or has such a value inside.
    std::uint8_t cyclic : 1 = 0; ///< Is a Cycle or has one inside.
    std::uint8_t words = 0;
    ValueId type = noValue; ///< A Text of height 0. Names, Entries and Cycles have no type.
    std::uint32_t size = 0; ///< The count of elements or bytes in all pieces. Boolean: 0 or 1. Cycle: its number.

    [[nodiscard]] std::span<const std::uint32_t> payload() const {
        return {reinterpret_cast<const std::uint32_t*>(this + 1), words};
    }
    /// Whether the payload is ids, of pieces or of elements.
    [[nodiscard]] bool hasChildren() const { return height > 0 || isMadeOfValues(kind); }
    /// For a node of height 0 that is made of bytes.
    [[nodiscard]] std::string_view bytes() const { return {reinterpret_cast<const char*>(this + 1), size}; }
};

inline constexpr std::size_t nodeHeaderWords = sizeof(Node) / sizeof(std::uint32_t);

} // namespace waymark
