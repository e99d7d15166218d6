#pragma once

#include <QStringList>

#include <vector>

namespace waymark::java {

/// A token of Java source. Each `>` is one, so that `List<List<E>>` and `List<List<E> >` are the same.
struct Token {
    enum class Kind : std::uint8_t { Word, Literal, Symbol };

    /// As the compiler reads it: with unicode escapes replaced, and a text block without its incidental white space.
    QStringView text;
    /// In the source. They are equal for a bracket that was made up to close another.
    int start = 0;
    int end = 0;
    /// Once brackets are balanced, the index of the one that closes this.
    int closer = -1;
    /// For a `<` that may open type arguments, how many tokens they have, both ends included. See pairAngles().
    std::uint16_t angleLength = 0;
    Kind kind = Kind::Symbol;
    bool startsLine = false;

    [[nodiscard]] bool is(QStringView other) const { return text == other; }
    [[nodiscard]] bool is(char16_t symbol) const { return text.size() == 1 && text.utf16()[0] == symbol; }
};

/// The tokens of a source, and the storage for their text.
struct Tokens {
    std::vector<Token> list;
    /// The source cannot compile: something in it is left open, or closed twice.
    bool isDamaged = false;
    QStringList storage;
};

/// How to read a comment or a literal that may have been left open.
enum class Reading : std::uint8_t {
    /// As the compiler does, except that one which is never closed ends with its line.
    Exact,
    /// So as to lose no code, where a later comment's or text block's end would close it.
    Forgiving,
};

/// Takes any text, in time that is linear in its length. Its line ends are `\n`.
[[nodiscard]] Tokens tokenize(const QString& source, Reading reading = Reading::Exact);

/// Drops closing brackets and makes up others until all are in pairs, and sets Token::closer. Where braces do not add
/// up, the indentation says which ones are at fault. Lone ones past the first thousands are only dropped.
void balanceBrackets(Tokens& tokens, const QString& source);

} // namespace waymark::java
