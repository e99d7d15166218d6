#include "core/value/syntax/vocabulary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace waymark::syntax {

Constructor constructorNamed(std::string_view name) {
    using enum Constructor;
    static constexpr auto constructors = std::to_array<std::pair<std::string_view, Constructor>>({
        {"list", Sequence},
        {"tuple", Sequence},
        {"deque", Sequence},
        {"set", Set},
        {"frozenset", Set},
        {"dict", Dict},
        {"Counter", Dict},
        {"OrderedDict", Dict},
        {"defaultdict", Dict},
        {"range", Range},
        {"float", Real},
        {"float64", Real},
        {"float32", SingleReal},
        {"float16", SingleReal},
        {"complex", Complex},
        {"complex128", Complex},
        {"complex64", SingleComplex},
        {"Fraction", Fraction},
        {"Decimal", Decimal},
        {"date", Date},
        {"time", Time},
        {"datetime", DateTime},
        {"Timestamp", DateTime},
        {"timedelta", Duration},
        {"Timedelta", Duration},
        {"Path", Path},
        {"PosixPath", Path},
        {"PurePosixPath", Path},
        {"PureWindowsPath", Path},
        {"array", Array},
        {"Series", Series},
        {"DataFrame", Frame},
        {"cycle", Cycle},
        {"typed", Typed},
        {"object", Object},
        {"temporal", Temporal},
        {"enum", EnumMember},
    });
    const auto* found = std::ranges::find(constructors, name, &decltype(constructors)::value_type::first);
    return found == constructors.end() ? Unlisted : found->second;
}

bool namesObjectWithFields(std::string_view name) {
    return name != "dict" && name != "DataFrame" && constructorNamed(name) != Constructor::Duration;
}

bool isModule(std::string_view name) {
    static constexpr std::array<std::string_view, 10> modules{
        "np", "numpy", "pd", "pandas", "math", "collections", "datetime", "decimal", "fractions", "pathlib"};
    return std::ranges::find(modules, name) != modules.end();
}

std::optional<Character> firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        return Character{lead, 1};
    }
    if (size == 1 || size > 4 || size > text.size()) {
        return std::nullopt;
    }
    char32_t code = lead & (0x7fU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xc0) != 0x80) {
            return std::nullopt;
        }
        code = code << 6 | (byte & 0x3f);
    }
    constexpr std::array<char32_t, 3> smallest{0x80, 0x800, 0x10000};
    return code >= smallest.at(size - 2) && code <= 0x10ffff ? std::optional(Character{code, size}) : std::nullopt;
}

bool isPrintable(char32_t code) {
    // Controls, unusual spaces, invisible marks, line separators, direction changes, surrogates and non-characters.
    static constexpr auto hidden = std::to_array<std::pair<char32_t, char32_t>>({
        {0x00, 0x1f},
        {0x7f, 0xa0},
        {0xad, 0xad},
        {0x61c, 0x61c},
        {0x2000, 0x200f},
        {0x2028, 0x202f},
        {0x205f, 0x206f},
        {0xd800, 0xdfff},
        {0xfeff, 0xfeff},
        {0xfffe, 0xffff},
    });
    return (code >= ' ' && code <= '~') ||
           std::ranges::none_of(hidden, [code](auto range) { return code >= range.first && code <= range.second; });
}

std::size_t identifierLength(std::string_view text) {
    if (!text.empty() && isDigit(text.front())) {
        return 0;
    }
    std::size_t length = 0;
    while (length < text.size()) {
        const auto next = firstCharacter(text.substr(length));
        const bool isPunctuation = next && next->code >= 0x2000 && next->code <= 0x2bff;
        if (!next || (next->size == 1 ? !isNameCharacter(text[length]) : isPunctuation || !isPrintable(next->code))) {
            break;
        }
        length += next->size;
    }
    return length;
}

} // namespace waymark::syntax
