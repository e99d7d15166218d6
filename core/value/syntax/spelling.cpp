#include "core/value/syntax/spelling.h"

#include "core/value/exact_number.h"
#include "core/value/syntax/vocabulary.h"

#include <absl/strings/str_format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace waymark::syntax {
namespace {

/// In hexadecimal digits. Conversion to decimal takes more than linear time.
constexpr std::size_t longestDecimalInteger = 4096;

/// A whole number has no `.0` here.
template <typename Float>
std::string shortestDigits(Float number) {
    if (std::isnan(number)) {
        return "nan";
    }
    const Float size = std::abs(number);
    const bool isPlain = size == 0 || (size >= static_cast<Float>(1e-4) && size < static_cast<Float>(1e16));
    std::array<char, 32> buffer{};
    const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number, format).ptr};
}

std::string shortestDigits(double number, bool singlePrecision) {
    if (singlePrecision) {
        // The reader rounds twice, by way of a double, which now and then ends elsewhere.
        const auto narrow = static_cast<float>(number);
        std::string digits = shortestDigits(narrow);
        double read = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), read);
        if (static_cast<float>(read) == narrow) {
            return digits;
        }
    }
    return shortestDigits(number);
}

char quoteFor(std::string_view text) {
    return text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos ? '"' : '\'';
}

void appendEscape(std::uint32_t code, std::string& result) {
    switch (code) {
    case '\n': result += "\\n"; break;
    case '\r': result += "\\r"; break;
    case '\t': result += "\\t"; break;
    case '\\': result += "\\\\"; break;
    case '\'': result += "\\'"; break;
    default: result += code <= 0xff ? absl::StrFormat("\\x%02x", code) : absl::StrFormat("\\u%04x", code);
    }
}

} // namespace

std::string spellReal(double number, bool singlePrecision) {
    const std::string digits = shortestDigits(number, singlePrecision);
    return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

std::string spellComplex(std::complex<double> number, bool singlePrecision) {
    const std::string real = shortestDigits(number.real(), singlePrecision);
    const std::string imaginary = shortestDigits(number.imag(), singlePrecision);
    if (!std::isfinite(number.real()) || !std::isfinite(number.imag())) {
        return "complex(" + spellReal(number.real(), singlePrecision) + ", " +
               spellReal(number.imag(), singlePrecision) + ")";
    }
    return (real == "0" ? "" : real + (imaginary.starts_with('-') ? "" : "+")) + imaginary + "j";
}

std::optional<std::string> spellInteger(Value integer, std::size_t limit) {
    if (integer.kind() == Kind::Integer) {
        return std::to_string(integer.integer());
    }
    if (integer.size() <= longestDecimalInteger) {
        const auto exact = exactValue(integer);
        return exact ? std::optional(exact->get_str()) : std::nullopt;
    }
    std::string spelling = integer.bytes(limit + 1);
    const bool isHex = spelling.find_first_not_of("-x0123456789abcdef") == std::string::npos;
    return isHex ? std::optional(std::move(spelling)) : std::nullopt;
}

std::optional<std::string> spellDecimal(Value number) {
    if (number.kind() == Kind::Real && !std::isfinite(number.real())) {
        return std::isnan(number.real()) ? "NaN" : number.real() < 0 ? "-Infinity" : "Infinity";
    }
    const bool isExact = number.kind() != Kind::Real && number.kind() != Kind::Complex;
    const auto exact = isExact && digitCount(number) <= longestDecimalInteger ? exactValue(number) : std::nullopt;
    if (!exact) {
        return std::nullopt;
    }
    mpz_class rest = exact->get_den();
    const std::size_t twos = mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), mpz_class(2).get_mpz_t());
    const std::size_t places = std::max(twos, mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), mpz_class(5).get_mpz_t()));
    if (rest != 1) {
        return std::nullopt;
    }
    mpz_class scale;
    mpz_ui_pow_ui(scale.get_mpz_t(), 10, places);
    std::string digits = mpz_class(abs(exact->get_num()) * scale / exact->get_den()).get_str();
    if (places > 0) {
        digits.insert(0, places + 1 - std::min(digits.size(), places + 1), '0');
        digits.insert(digits.size() - places, ".");
    }
    return *exact < 0 ? "-" + digits : digits;
}

std::string quoteText(std::string_view text, bool& isDamaged) {
    const char quote = quoteFor(text);
    std::string result(1, quote);
    while (!text.empty()) {
        const auto next = firstCharacter(text);
        if (!next) {
            isDamaged = true;
            result += "\ufffd";
        } else if (isPrintable(next->code) && text.front() != quote && text.front() != '\\') {
            result += text.substr(0, next->size);
        } else {
            appendEscape(next->code, result);
        }
        text.remove_prefix(next ? next->size : 1);
    }
    return result + quote;
}

std::string quoteBytes(std::string_view bytes) {
    const char quote = quoteFor(bytes);
    std::string result{'b', quote};
    for (const char byte : bytes) {
        if (byte >= ' ' && byte <= '~' && byte != quote && byte != '\\') {
            result += byte;
        } else {
            appendEscape(static_cast<unsigned char>(byte), result);
        }
    }
    return result + quote;
}

} // namespace waymark::syntax
