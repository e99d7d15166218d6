#pragma once

#include "core/error.h"
#include "core/value/value.h"

#include <memory>
#include <string>
#include <string_view>

namespace waymark {

/// Says why a text is no literal. The message is the cause alone, to be shown at the offset.
class LiteralError : public Error {
public:
    LiteralError(const std::string& cause, std::size_t offset) : Error(cause), m_offset(offset) {}

    /// In UTF-8 bytes from the start of the text.
    [[nodiscard]] std::size_t offset() const { return m_offset; }

private:
    std::size_t m_offset;
};

/// A constant that owns its value, and its Python-like text: what instructors type and references store.
/// It is immutable and cheap to copy. docs/values.md has the syntax.
class Literal {
public:
    static constexpr std::size_t maxTextBytes = std::size_t{16} << 20;
    /// The most brackets that may be open at once.
    static constexpr std::size_t maxDepth = 100'000;

    /// `None`.
    Literal();

    /// Throws LiteralError.
    [[nodiscard]] static Literal parse(std::string_view text);
    /// A copy of an outermost value. Throws Error if it has an Opaque part, is damaged, or is past a limit.
    [[nodiscard]] static Literal of(Value value);
    /// The same for a part of `outermost`, whose Cycles may lead out of it.
    [[nodiscard]] static Literal of(Value part, Value outermost);

    /// Valid while any copy of this literal lives.
    [[nodiscard]] Value value() const;
    /// The canonical spelling, on one line. Parsing it gives an equal literal.
    [[nodiscard]] const std::string& text() const;

    /// By text, so `1` and `1.0` differ.
    bool operator==(const Literal& other) const;

private:
    struct Data;

    explicit Literal(std::shared_ptr<const Data> data) : m_data(std::move(data)) {}

    std::shared_ptr<const Data> m_data;
};

/// Makes the value that `text` spells in `store`. Throws LiteralError.
[[nodiscard]] ValueId parseLiteral(std::string_view text, ValueStore& store);

/// Any value or part of one as a literal, on one line of valid UTF-8. If that takes more than `maxCharacters` code
/// points, it is cut and ends in an ellipsis. The time taken depends on `maxCharacters`, not on the value.
/// An Opaque shows as `<generator>`, and an Entry as `'key': value`. Given `outermost`, it follows a part's Cycles.
[[nodiscard]] std::string display(Value value, std::size_t maxCharacters = 80, Value outermost = {});

} // namespace waymark
