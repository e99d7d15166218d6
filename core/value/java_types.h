#pragma once

#include "core/value/value.h"

namespace waymark {

/// The value's type, where Java's `long`, `double`, `String`, `int[]` and their kin are Python's `int`, `float`, `str`
/// and `list`. A literal does not tell those apart, and so neither does enforcing the type.
[[nodiscard]] inline std::string_view commonTypeName(Value value) {
    const std::string_view type = value.typeName();
    switch (value.kind()) {
    case Kind::None: return type == "null" ? "NoneType" : type;
    case Kind::Boolean: return type == "boolean" ? "bool" : type;
    case Kind::Integer:
    case Kind::BigInteger:
        return type == "long" || type == "short" || type == "byte" || type == "BigInteger" ? "int" : type;
    case Kind::Real: return type == "double" ? "float" : type;
    case Kind::Text: return type == "String" || type == "char" ? "str" : type;
    case Kind::Sequence: return type.ends_with("[]") ? "list" : type;
    default: return type;
    }
}

} // namespace waymark
