#pragma once

#include "core/regions/tokens.h"

namespace waymark::java {

/// Looks ahead over the small phrases of Java in tokens whose brackets are balanced. Each `skip` takes the index of the
/// phrase's first token and gives that of the token after it, or the same index if the phrase is not there.
class Grammar {
public:
    explicit Grammar(const std::vector<Token>& tokens) : m_tokens(tokens) {}

    /// An empty token if there is none at that index.
    [[nodiscard]] const Token& at(int index) const;
    /// A word that is not reserved.
    [[nodiscard]] bool isName(int index) const;
    /// `class`, `interface`, `enum` or `record`, with a name after it.
    [[nodiscard]] bool isTypeKeyword(int index) const;

    /// One token, or a pair of brackets with all that is between them.
    [[nodiscard]] int skipOne(int index) const;
    [[nodiscard]] int skipAnnotations(int index) const;
    /// With the annotations among them.
    [[nodiscard]] int skipModifiers(int index) const;
    /// Type parameters or arguments.
    [[nodiscard]] int skipAngles(int index) const;
    [[nodiscard]] int skipDimensions(int index) const;
    [[nodiscard]] int skipType(int index) const;
    /// Any of `extends`, `implements`, `permits` and `throws`, each with its types.
    [[nodiscard]] int skipClauses(int index) const;

private:
    const std::vector<Token>& m_tokens;
};

/// Sets Token::angleLength in tokens whose brackets are balanced. Looking ahead from each `<` would read a long chain
/// of comparisons again for each of its links.
void pairAngles(std::vector<Token>& tokens);

} // namespace waymark::java
