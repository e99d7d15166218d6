#pragma once

#include "core/regions/regions.h"
#include "core/regions/tokens.h"

namespace waymark::java {

/// The package of the `@Protected…` annotations.
inline constexpr QStringView markPackage = u"de.hsrm.sls.subato.ext";
inline constexpr QStringView ignoreMark = u"ProtectedIgnore";
/// Of one source. Ten mebibytes of usual code have under half as many.
inline constexpr int mostDeclarations = 250'000;

/// The tokens [first, end), by their indexes.
struct TokenRange {
    int first = 0;
    int end = 0;
};

/// An annotation with the name of one of the five, whether or not that is imported.
struct Mark {
    QString name; ///< Without a package.
    bool isQualified = false;
    TokenRange tokens;
    TokenRange arguments;
    /// The index of the declaration that it stands on, or -1 if it is on a parameter, a local variable or nothing.
    int declaration = -1;
};

/// An import statement.
struct Import {
    QString name; ///< `java.util.*`.
    TokenRange tokens;
};

/// A type or a member. Those of local and anonymous classes lie in the declaration whose code holds them.
struct Declaration {
    enum class Kind : std::uint8_t { Type, Record, Method, Constructor, Field, Constant, Initializer, Anonymous };

    Kind kind = Kind::Type;
    int parent = -1;
    std::vector<int> children;
    /// An anonymous class is only its braces and what lies between them.
    TokenRange tokens;
    /// The indexes of tokens. Fields that are declared together have several names. An initializer has none, and an
    /// anonymous class that of its supertype.
    std::vector<int> names;
    int bodyBrace = -1;
    int componentsParenthesis = -1;
    /// The types of a method's or constructor's parameters, or of a record's components.
    QStringList parameters;
    /// Indexes into Outline::marks.
    std::vector<int> marks;

    /// Its body holds members rather than code.
    [[nodiscard]] bool isClass() const { return kind == Kind::Type || kind == Kind::Record || kind == Kind::Anonymous; }
    /// Nothing for what cannot be annotated.
    [[nodiscard]] std::optional<ElementKind> elementKind() const;
};

/// What a Java source declares, as far as that can be told without resolving any name.
struct Outline {
    QString text;
    /// With balanced brackets. `isDamaged` is also set where something is not a declaration but should be.
    Tokens tokens;
    QString package;
    TokenRange packageTokens;
    std::vector<Import> imports;
    /// Each comes before those inside it, and in the order of the text.
    std::vector<Declaration> declarations;
    std::vector<int> topLevel;
    /// In the order of the text.
    std::vector<Mark> marks;
    std::vector<int> lineStarts;
    /// It has more than mostDeclarations, and is taken to have none.
    bool isTooLarge = false;

    [[nodiscard]] const Token& operator[](int token) const { return tokens.list[token]; }
    [[nodiscard]] TextRange rangeOf(TokenRange range) const;
    /// The text between a bracket and its partner.
    [[nodiscard]] TextRange inside(int opener) const;
    /// From 1.
    [[nodiscard]] int lineOf(int token) const;
    /// Its first name, or empty.
    [[nodiscard]] QStringView nameOf(const Declaration& declaration) const;
    /// As Element::name, for the one of its names at that token.
    [[nodiscard]] QString dottedName(const Declaration& declaration, int nameToken) const;
    /// The tokens on one line, spaced as people write types and headings.
    [[nodiscard]] QString spelled(TokenRange range) const;
    /// What the file imports by that simple name, or else the mark of that name if their whole package is imported.
    [[nodiscard]] QString importedAs(QStringView simpleName) const;
};

/// Takes any text, however far from compiling, and skips what it cannot read. Its line ends are `\n`.
[[nodiscard]] Outline parseOutline(const QString& text);

/// The mark that starts at a token, whose brackets need not be balanced.
[[nodiscard]] std::optional<Mark> markAt(const std::vector<Token>& tokens, int first);

/// `de.hsrm.sls.subato.ext.ProtectedField`.
[[nodiscard]] QString qualifiedMark(QStringView name);

[[nodiscard]] bool isModifier(const Token& token);

} // namespace waymark::java
