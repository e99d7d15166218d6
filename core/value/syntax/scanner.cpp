#include "core/value/syntax/scanner.h"

#include "core/value/exact_number.h"
#include "core/value/literal.h"
#include "core/value/syntax/vocabulary.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <charconv>

namespace waymark::syntax {
namespace {

void appendUtf8(char32_t code, std::string& text) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int following = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xff80U >> following | code >> (6 * following));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80 | (code >> shift & 0x3f));
    }
}

} // namespace

/// One number as typed, in lower case and without underscores.
struct Scanner::Numeral {
    std::string digits;
    std::size_t offset = 0;
    bool isNegative = false;
    bool isImaginary = false;

    [[noreturn]] void fail() const { throw LiteralError("This is not a number.", offset); }

    [[nodiscard]] int base() const {
        if (digits.starts_with("0x")) {
            return 16;
        }
        if (digits.starts_with("0o")) {
            return 8;
        }
        return digits.starts_with("0b") ? 2 : 10;
    }

    [[nodiscard]] double toDouble() const {
        double number = 0;
        if (base() != 10 || !absl::SimpleAtod(digits, &number)) {
            fail();
        }
        return isNegative ? -number : number;
    }
};

Scanner::Scanner(std::string_view text, ValueStore& store)
    : m_text(text), m_store(store), m_intType(store.name("int")), m_floatType(store.name("float")) {
    skipSpace();
}

void Scanner::fail(const std::string& cause) const {
    throw LiteralError(cause, m_offset);
}

char Scanner::peek(std::size_t ahead) const {
    return m_offset + ahead < m_text.size() ? m_text[m_offset + ahead] : '\0';
}

void Scanner::skipSpace() {
    constexpr char32_t noBreakSpace = 0xa0;
    constexpr char32_t byteOrderMark = 0xfeff;
    while (!atEnd()) {
        const auto next = firstCharacter(m_text.substr(m_offset));
        if (!next || !(absl::ascii_isspace(peek()) || next->code == noBreakSpace || next->code == byteOrderMark)) {
            return;
        }
        m_offset += next->size;
    }
}

bool Scanner::take(char symbol) {
    if (atEnd() || peek() != symbol) {
        return false;
    }
    ++m_offset;
    skipSpace();
    return true;
}

std::string_view Scanner::takeIdentifier() {
    const std::string_view identifier = m_text.substr(m_offset, identifierLength(m_text.substr(m_offset)));
    m_offset += identifier.size();
    skipSpace();
    return identifier;
}

std::string_view Scanner::takeKeyword() {
    const std::size_t start = m_offset;
    const std::string_view keyword = takeIdentifier();
    if (!keyword.empty() && take('=')) {
        return keyword;
    }
    m_offset = start;
    return {};
}

Scanner::Numeral Scanner::takeNumeral() {
    Numeral numeral{.offset = m_offset};
    numeral.isNegative = take('-');
    const bool hasSign = numeral.isNegative || take('+');
    if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) {
        const auto continuesExponent = [&] {
            return (peek() == '-' || peek() == '+') && numeral.digits.ends_with('e') && numeral.base() == 10;
        };
        for (; isNameCharacter(peek()) || peek() == '.' || continuesExponent(); ++m_offset) {
            if (peek() != '_') {
                numeral.digits += absl::ascii_tolower(peek());
            }
        }
        numeral.isImaginary = numeral.digits.ends_with('j');
        if (numeral.isImaginary) {
            numeral.digits.pop_back();
        }
        skipSpace();
        return numeral;
    }
    std::string_view word = takeIdentifier();
    if (isModule(word) && take('.')) {
        word = takeIdentifier();
    }
    const std::string lower = absl::AsciiStrToLower(std::string(word));
    if ((lower == "nan" || lower == "inf" || lower == "infinity") && peek() != '(' && peek() != '.') {
        numeral.digits = lower;
    } else if (hasSign) {
        throw LiteralError("A number must follow the sign.", numeral.offset);
    } else {
        m_offset = numeral.offset;
    }
    return numeral;
}

ValueId Scanner::storeNumeral(const Numeral& numeral) {
    const int base = numeral.base();
    if (base == 10 && !std::ranges::all_of(numeral.digits, isDigit)) {
        return m_store.real(m_floatType, numeral.toDouble());
    }
    const std::string_view digits = std::string_view(numeral.digits).substr(base == 10 ? 0 : 2);
    std::int64_t small = 0;
    if (const auto [end, error] = std::from_chars(digits.begin(), digits.end(), small, base);
        error == std::errc() && end == digits.end()) {
        return m_store.integer(m_intType, numeral.isNegative ? -small : small);
    }
    if (base == 10 && digits.size() > maxArithmeticDigits) {
        throw LiteralError("This number has too many digits. Write it in hexadecimal.", numeral.offset);
    }
    mpz_class large;
    if (large.set_str(std::string(digits), base) != 0) {
        numeral.fail();
    }
    return storeExact(m_store, m_intType, mpz_class(numeral.isNegative ? -large : large));
}

ValueId Scanner::takeNumber() {
    const Numeral first = takeNumeral();
    if (first.digits.empty()) {
        return noValue;
    }
    if (first.isImaginary) {
        return m_store.complex(m_store.name("complex"), {0, first.toDouble()});
    }
    if (peek() != '+' && peek() != '-') {
        return storeNumeral(first);
    }
    const Numeral second = takeNumeral();
    if (!second.isImaginary) {
        throw LiteralError("Arithmetic is not worked out here. Write its result.", second.offset);
    }
    return m_store.complex(m_store.name("complex"), {first.toDouble(), second.toDouble()});
}

void Scanner::takeEscape(bool isBytes, std::string& result) {
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    const char letter = peek(1);
    if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
        result += meanings[index];
        m_offset += 2;
        return;
    }
    const bool isOctal = letter >= '0' && letter <= '7';
    if (!isOctal && letter != 'x' && (isBytes || (letter != 'u' && letter != 'U'))) {
        result += m_text[m_offset++];
        return;
    }
    const std::size_t hexDigits = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    const std::string_view digits = isOctal ? m_text.substr(m_offset + 1, 3) : m_text.substr(m_offset + 2, hexDigits);
    std::uint32_t code = 0;
    const char* end = std::from_chars(digits.begin(), digits.end(), code, isOctal ? 8 : 16).ptr;
    if ((!isOctal && std::cmp_not_equal(end - digits.begin(), hexDigits)) || code > (isBytes ? 0xff : 0x10ffff)) {
        fail("This escape is no character. For a backslash, write two.");
    }
    m_offset = static_cast<std::size_t>(end - m_text.begin());
    if (isBytes) {
        result += static_cast<char>(code);
    } else {
        appendUtf8(code, result);
    }
}

ValueId Scanner::takeQuoted() {
    const std::size_t start = m_offset;
    const char prefix = absl::ascii_tolower(peek());
    const bool isBytes = prefix == 'b';
    const bool isRaw = prefix == 'r';
    const std::size_t prefixSize = isBytes || isRaw ? 1 : 0;
    const char quote = peek(prefixSize);
    if (quote != '\'' && quote != '"') {
        return noValue;
    }
    const std::string delimiter(peek(prefixSize + 1) == quote && peek(prefixSize + 2) == quote ? 3 : 1, quote);
    m_offset += prefixSize + delimiter.size();

    std::string content;
    while (peek() != quote || !m_text.substr(m_offset).starts_with(delimiter)) {
        if (atEnd() || (peek() == '\n' && delimiter.size() == 1)) {
            throw LiteralError("This text has no closing quote.", start);
        }
        if (peek() == '\\' && !isRaw) {
            takeEscape(isBytes, content);
        } else if (peek() == '\r' && peek(1) == '\n') {
            ++m_offset;
        } else if (const auto next = firstCharacter(m_text.substr(m_offset))) {
            content += m_text.substr(m_offset, next->size);
            m_offset += next->size;
        } else {
            fail("This is not UTF-8.");
        }
    }
    m_offset += delimiter.size();
    skipSpace();
    return m_store.fromBytes(isBytes ? Kind::Bytes : Kind::Text, m_store.name(isBytes ? "bytes" : "str"), content);
}

} // namespace waymark::syntax
