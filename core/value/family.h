#pragma once

#include "core/value/value.h"

#include <cmath>

namespace waymark {

/// Kinds whose values can match one another.
enum class Family : std::uint8_t {
    Unmatchable,
    None,
    Boolean,
    Number,
    Text,
    Bytes,
    Temporal,
    EnumMember,
    Path,
    List,
    Array,
    Set,
    Dict,
    Object,
    Entry,
    Series,
    Frame,
};

/// A Cycle has the family of its target, so resolve it first.
constexpr Family familyOf(Kind kind) {
    switch (kind) {
    case Kind::None: return Family::None;
    case Kind::Boolean: return Family::Boolean;
    case Kind::Integer:
    case Kind::Real:
    case Kind::Complex:
    case Kind::BigInteger:
    case Kind::Ratio: return Family::Number;
    case Kind::Text: return Family::Text;
    case Kind::Bytes: return Family::Bytes;
    case Kind::Temporal: return Family::Temporal;
    case Kind::EnumMember: return Family::EnumMember;
    case Kind::Path: return Family::Path;
    case Kind::Range:
    case Kind::Packed:
    case Kind::Sequence: return Family::List;
    case Kind::Set: return Family::Set;
    case Kind::Dict: return Family::Dict;
    case Kind::Object: return Family::Object;
    case Kind::Entry: return Family::Entry;
    case Kind::Array: return Family::Array;
    case Kind::Series: return Family::Series;
    case Kind::Frame: return Family::Frame;
    case Kind::Opaque:
    case Kind::Linked:
    case Kind::Cycle: break;
    }
    return Family::Unmatchable;
}

/// Whether values of the family are equal just when their bytes are.
constexpr bool isTextual(Family family) {
    return family >= Family::Text && family <= Family::Path;
}
constexpr bool isContainer(Family family) {
    return family >= Family::List;
}
constexpr bool isUnordered(Family family) {
    return family >= Family::Set && family <= Family::Object;
}

/// Whether pandas takes it for a missing value: None, NaN, NA or NaT.
inline bool isMissing(Value value) {
    switch (value.kind()) {
    case Kind::None: return true;
    case Kind::Real: return std::isnan(value.real());
    case Kind::Temporal: return value.size() == 3 && value.bytes() == "NaT";
    case Kind::EnumMember: return value.size() == 9 && value.bytes() == "pandas.NA";
    default: return false;
    }
}

/// Lists and arrays never match, but one is near enough to the other to explain a miss.
constexpr bool areAlike(Family first, Family second) {
    const auto hasCells = [](Family family) { return family == Family::List || family == Family::Array; };
    return first == second ? first != Family::Unmatchable : hasCells(first) && hasCells(second);
}

} // namespace waymark
