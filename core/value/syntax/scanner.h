#pragma once

#include "core/value/value_store.h"

#include <string>
#include <string_view>

namespace waymark::syntax {

/// Reads the words, numbers and quoted texts of a literal. Each reader skips the white space after what it takes.
/// Throws LiteralError.
class Scanner {
public:
    Scanner(std::string_view text, ValueStore& store);

    [[nodiscard]] std::size_t offset() const { return m_offset; }
    [[nodiscard]] bool atEnd() const { return m_offset == m_text.size(); }
    /// 0 past the end.
    [[nodiscard]] char peek(std::size_t ahead = 0) const;
    bool take(char symbol);
    /// Empty if no identifier comes next.
    std::string_view takeIdentifier();
    /// The name in `name=`, if that comes next.
    std::string_view takeKeyword();
    /// noValue if no number comes next. Takes a sign, `nan` and `inf`, and `1+2j` as a whole.
    ValueId takeNumber();
    /// noValue if no quoted text or bytes come next.
    ValueId takeQuoted();

    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Numeral;

    void skipSpace();
    Numeral takeNumeral();
    [[nodiscard]] ValueId storeNumeral(const Numeral& numeral);
    void takeEscape(bool isBytes, std::string& result);

    std::string_view m_text;
    ValueStore& m_store;
    ValueId m_intType;
    ValueId m_floatType;
    std::size_t m_offset = 0;
};

} // namespace waymark::syntax
