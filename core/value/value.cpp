#include "core/value/value.h"

#include "core/value/value_store.h"

#include <array>
#include <cmath>
#include <cstring>
#include <tuple>

namespace waymark {
namespace {

struct ElementFacts {
    std::string_view name;
    std::size_t bytes;
    Kind kind;
};

constexpr std::array<ElementFacts, 12> elementFacts{{
    {"bool", 1, Kind::Boolean},
    {"int8", 1, Kind::Integer},
    {"int16", 2, Kind::Integer},
    {"int32", 4, Kind::Integer},
    {"int64", 8, Kind::Integer},
    {"uint8", 1, Kind::Integer},
    {"uint16", 2, Kind::Integer},
    {"uint32", 4, Kind::Integer},
    {"float32", 4, Kind::Real},
    {"float64", 8, Kind::Real},
    {"complex64", 8, Kind::Complex},
    {"complex128", 16, Kind::Complex},
}};

template <typename T>
T load(const Node& node, std::size_t index = 0) {
    T result;
    std::memcpy(&result, reinterpret_cast<const char*>(node.payload().data()) + index * sizeof(T), sizeof(T));
    return result;
}

/// An integer as mantissa * 2^exponent, so that a ratio of two huge ones still has a value.
std::pair<double, std::int64_t> scaled(Value integer) {
    if (integer.kind() == Kind::Integer) {
        return {static_cast<double>(integer.integer()), 0};
    }
    constexpr std::size_t leadingDigits = 24;
    const std::string leading = integer.bytes(leadingDigits);
    return {std::strtod(leading.c_str(), nullptr), 4 * static_cast<std::int64_t>(integer.size() - leading.size())};
}

double unscaled(double mantissa, std::int64_t exponent) {
    constexpr std::int64_t beyondAnyDouble = 4096;
    return std::ldexp(mantissa, static_cast<int>(std::clamp(exponent, -beyondAnyDouble, beyondAnyDouble)));
}

void appendBytes(const ValueStore& store, ValueId id, std::size_t limit, std::string& result) {
    const Node& node = store.node(id);
    if (node.height == 0) {
        result += node.bytes().substr(0, limit - result.size());
        return;
    }
    for (const ValueId piece : node.payload()) {
        if (result.size() < limit) {
            appendBytes(store, piece, limit, result);
        }
    }
}

} // namespace

std::size_t byteSize(ElementType type) {
    return elementFacts.at(static_cast<std::size_t>(type)).bytes;
}

std::string_view name(ElementType type) {
    return elementFacts.at(static_cast<std::size_t>(type)).name;
}

const Node& Value::node() const {
    const Node& stored = m_store->node(m_id);
    return stored.kind == Kind::Linked ? m_store->node(stored.payload()[0]) : stored;
}

ValueId Value::id() const {
    if (m_element != whole || m_id == noValue) {
        return noValue;
    }
    const Node& stored = m_store->node(m_id);
    return stored.kind == Kind::Linked ? stored.payload()[0] : m_id;
}

Value Value::linkTable() const {
    const Node& stored = m_store->node(m_id);
    return stored.kind == Kind::Linked ? Value(*m_store, stored.payload()[1]) : Value();
}

Kind Value::kind() const {
    const Node& stored = node();
    if (m_element == whole) {
        return stored.kind;
    }
    return stored.kind == Kind::Range ? Kind::Integer : elementFacts[stored.detail].kind;
}

std::string_view Value::typeName() const {
    const Node& stored = node();
    if (stored.kind == Kind::Packed) {
        return name(elementType());
    }
    if (m_element != whole) {
        return "int";
    }
    const std::string_view lineage = stored.type == noValue ? std::string_view() : m_store->node(stored.type).bytes();
    return lineage.substr(0, lineage.find('\n'));
}

bool Value::isCyclic() const {
    return node().cyclic != 0;
}

bool Value::boolean() const {
    return m_element == whole ? node().size != 0 : integer() != 0;
}

std::int64_t Value::integer() const {
    const Node& stored = node();
    if (m_element == whole) {
        return load<std::int64_t>(stored);
    }
    if (stored.kind == Kind::Range) {
        return static_cast<std::int64_t>(load<std::uint64_t>(stored) + load<std::uint64_t>(stored, 1) * m_element);
    }
    switch (elementType()) {
    case ElementType::Int8: return load<std::int8_t>(stored, m_element);
    case ElementType::Int16: return load<std::int16_t>(stored, m_element);
    case ElementType::Int32: return load<std::int32_t>(stored, m_element);
    case ElementType::Int64: return load<std::int64_t>(stored, m_element);
    case ElementType::UInt16: return load<std::uint16_t>(stored, m_element);
    case ElementType::UInt32: return load<std::uint32_t>(stored, m_element);
    default: return load<std::uint8_t>(stored, m_element);
    }
}

std::complex<double> Value::complex() const {
    const bool narrow = m_element != whole && isSinglePrecision();
    const std::size_t index = m_element == whole ? 0 : m_element;
    switch (kind()) {
    case Kind::Integer: return static_cast<double>(integer());
    case Kind::Real: return narrow ? load<float>(node(), index) : load<double>(node(), index);
    case Kind::Complex:
        return narrow ? std::complex<double>(load<std::complex<float>>(node(), index))
                      : load<std::complex<double>>(node(), index);
    case Kind::BigInteger: return std::apply(unscaled, scaled(*this));
    case Kind::Ratio: {
        const auto [numerator, up] = scaled((*this)[0]);
        const auto [denominator, down] = scaled((*this)[1]);
        return unscaled(numerator / denominator, up - down);
    }
    default: return std::nan("");
    }
}

bool Value::isSinglePrecision() const {
    if (node().kind == Kind::Packed) {
        return elementType() == ElementType::Float32 || elementType() == ElementType::Complex64;
    }
    return node().detail != 0;
}

ElementType Value::elementType() const {
    return static_cast<ElementType>(node().detail);
}

std::pair<std::int64_t, std::int64_t> Value::startAndStep() const {
    return {load<std::int64_t>(node()), load<std::int64_t>(node(), 1)};
}

std::uint32_t Value::cycleNumber() const {
    return node().size;
}

std::string Value::bytes(std::size_t limit) const {
    std::string result;
    if (isMadeOfBytes(kind())) {
        appendBytes(*m_store, m_id, limit, result);
    }
    return result;
}

std::size_t Value::size() const {
    const Kind own = kind();
    if (own == Kind::Packed) {
        return node().size / byteSize(elementType());
    }
    return own == Kind::Range || own >= Kind::BigInteger ? node().size : 0;
}

std::pair<Value, std::size_t> Value::pieceAt(std::size_t index) const {
    const std::size_t unit = node().kind == Kind::Packed ? byteSize(elementType()) : 1;
    std::size_t offset = index * unit;
    ValueId id = this->id();
    while (m_store->node(id).height > 0) {
        for (const ValueId piece : m_store->node(id).payload()) {
            id = piece;
            if (offset < m_store->node(piece).size) {
                break;
            }
            offset -= m_store->node(piece).size;
        }
    }
    return {Value(*m_store, id), offset / unit};
}

Value Value::elementOfPiece(std::size_t index) const {
    if (isMadeOfValues(node().kind)) {
        return {*m_store, node().payload()[index]};
    }
    Value element = *this;
    element.m_element = static_cast<std::uint32_t>(index);
    return element;
}

Value Value::operator[](std::size_t index) const {
    const auto [piece, place] = pieceAt(index);
    return piece.elementOfPiece(place);
}

Value::Iterator Value::begin() const {
    return {*this, isList(kind()) || isMadeOfValues(kind()) ? size() : 0};
}

Value::Iterator::Iterator(Value container, std::size_t size) : m_container(container), m_size(size) {
    enterPiece();
}

void Value::Iterator::enterPiece() {
    if (m_index < m_size) {
        m_piece = m_container.pieceAt(m_index).first;
        m_pieceBegin = m_index;
        m_pieceEnd = m_index + m_piece.size();
    }
}

} // namespace waymark
