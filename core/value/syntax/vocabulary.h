#pragma once

#include "core/value/node.h"

#include <optional>
#include <string_view>

/// The reader and writer of literals. Use them through core/value/literal.h.
namespace waymark::syntax {

/// What a call in a literal makes, by the name that is called. Any name not listed only gives its argument a type.
enum class Constructor : std::uint8_t {
    Unlisted,
    Sequence,
    Set,
    Dict,
    Range,
    Real,
    SingleReal,
    Complex,
    SingleComplex,
    Fraction,
    Decimal,
    Date,
    Time,
    DateTime,
    Duration,
    Path,
    Array,
    Series,
    Frame,
    Cycle,
    // These spell what nothing else can.
    Typed,
    Object,
    Temporal,
    EnumMember,
};

[[nodiscard]] Constructor constructorNamed(std::string_view name);
/// Whether `name(field=value)` is an Object. Only a few constructors take keywords alone.
[[nodiscard]] bool namesObjectWithFields(std::string_view name);
/// Whether a name before a dot is a module, which is skipped: `np`, `pd`, `math`.
[[nodiscard]] bool isModule(std::string_view name);

constexpr bool isDigit(char character) {
    return character >= '0' && character <= '9';
}
constexpr bool isNameCharacter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || isDigit(character) ||
           character == '_' || character == '$';
}

/// A code point, and the count of bytes that it takes in UTF-8.
struct Character {
    char32_t code = 0;
    std::size_t size = 0;
};

/// The character that a non-empty text starts with, which may be a surrogate. None if the bytes are no UTF-8.
[[nodiscard]] std::optional<Character> firstCharacter(std::string_view text);
/// Whether a character shows as itself, and leaves its line and its neighbours alone.
[[nodiscard]] bool isPrintable(char32_t code);
/// The count of bytes in the identifier that a text starts with.
[[nodiscard]] std::size_t identifierLength(std::string_view text);

inline bool isIdentifier(std::string_view text) {
    return !text.empty() && identifierLength(text) == text.size();
}

} // namespace waymark::syntax
