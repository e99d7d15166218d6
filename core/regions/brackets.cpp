#include "core/regions/tokens.h"

#include <algorithm>

namespace waymark::java {
namespace {

constexpr int tabColumns = 4;

Token madeUp(QStringView bracket, const Token& after) {
    return {.text = bracket, .start = after.end, .end = after.end};
}

int indentationAt(const QString& source, int position) {
    int columns = 0;
    for (; position > 0 && source[position - 1] != u'\n'; --position) {
        const QChar before = source[position - 1];
        columns = before == u'\t' ? columns + tabColumns : before == u' ' ? columns + 1 : 0;
    }
    return columns;
}

/// Mends no more braces than are missing or in surplus, at the first places where the indentation disagrees with them.
class BraceMender {
public:
    BraceMender(const std::vector<Token>& tokens, const QString& source) : m_tokens(tokens), m_source(source) {
        for (const Token& token : tokens) {
            m_unclosed += token.is(u'{') ? 1 : token.is(u'}') ? -1 : 0;
        }
    }

    std::vector<Token> run() && {
        m_result.reserve(m_tokens.size());
        for (std::size_t index = 0; index < m_tokens.size(); ++index) {
            const Token& token = m_tokens[index];
            if (token.startsLine && m_unclosed != 0) {
                startLine(token);
            }
            if (token.is(u'}') && (m_open.empty() || (m_unclosed < 0 && isStray(index)))) {
                ++m_unclosed;
                continue;
            }
            m_result.push_back(token);
            if (token.is(u'{')) {
                m_open.push_back(m_statementIndent);
            } else if (token.is(u'}')) {
                m_statementIndent = m_open.back();
                m_open.pop_back();
            }
        }
        while (!m_open.empty()) {
            closeInnermost();
        }
        return std::move(m_result);
    }

private:
    void startLine(const Token& token) {
        const int indent = indentationAt(m_source, token.start);
        // A brace on a line of its own, and a `case`, may stand as far out as what they belong to.
        const bool mayBeLevel = token.is(u'}') || token.is(u"case") || token.is(u"default");
        while (m_unclosed > 0 && !m_open.empty() && indent < m_open.back() + (mayBeLevel ? 0 : 1)) {
            closeInnermost();
        }
        const bool continuesStatement = !m_result.empty() && !m_result.back().is(u';') && !m_result.back().is(u'{') &&
                                        !m_result.back().is(u'}') && indent > m_statementIndent;
        m_statementIndent = continuesStatement ? m_statementIndent : indent;
    }

    /// It stands further in than what it would close, or the code after it does.
    [[nodiscard]] bool isStray(std::size_t index) const {
        const Token& brace = m_tokens[index];
        if (brace.startsLine && indentationAt(m_source, brace.start) > m_open.back()) {
            return true;
        }
        if (index + 1 == m_tokens.size()) {
            return false;
        }
        const Token& next = m_tokens[index + 1];
        if (!next.startsLine) {
            return false;
        }
        const int indent = indentationAt(m_source, next.start);
        return indent > m_open.back() || (indent == m_open.back() && next.is(u'}'));
    }

    void closeInnermost() {
        m_result.push_back(madeUp(u"}", m_result.back()));
        m_open.pop_back();
        --m_unclosed;
    }

    const std::vector<Token>& m_tokens;
    const QString& m_source;
    std::vector<Token> m_result;
    /// For each open brace, the indentation of the statement that it belongs to.
    std::vector<int> m_open;
    int m_statementIndent = 0;
    int m_unclosed = 0;
};

bool isOpener(const Token& token) {
    return token.is(u'{') || token.is(u'(') || token.is(u'[');
}

/// Sets the closers, and says which brackets have no partner. Braces pair first, and no
/// other pair reaches across one of them.
std::vector<bool> pairBrackets(std::vector<Token>& tokens) {
    std::vector<bool> isAlone(tokens.size());
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.kind != Token::Kind::Symbol) {
            continue;
        }
        if (isOpener(token)) {
            open.push_back(index);
            isAlone[index] = true;
        } else if (const char16_t opener = token.is(u'}') ? u'{' : token.is(u')') ? u'(' : token.is(u']') ? u'[' : 0) {
            while (opener == u'{' && !open.empty() && !tokens[open.back()].is(opener)) {
                open.pop_back();
            }
            isAlone[index] = open.empty() || !tokens[open.back()].is(opener);
            if (!isAlone[index]) {
                tokens[open.back()].closer = static_cast<int>(index);
                isAlone[open.back()] = false;
                open.pop_back();
            }
        }
    }
    return isAlone;
}

/// A parenthesis or square bracket that is left open ends with its line or statement.
std::vector<Token> withAllPaired(const std::vector<Token>& tokens, const std::vector<bool>& isAlone) {
    std::vector<Token> result;
    std::vector<QStringView> owed;
    const auto payUp = [&] {
        for (; !owed.empty(); owed.pop_back()) {
            result.push_back(madeUp(owed.back(), result.back()));
        }
    };
    int keptUntil = -1;
    for (int index = 0; index < std::ssize(tokens); ++index) {
        const Token& token = tokens[index];
        if (index > keptUntil && (token.startsLine || token.is(u';') || token.is(u'{') || token.is(u'}'))) {
            payUp();
        }
        keptUntil = owed.empty() ? keptUntil : std::max(keptUntil, token.closer);
        if (isAlone[index] && isOpener(token) && index > keptUntil) {
            owed.emplace_back(token.is(u'(') ? u")" : u"]");
        } else if (isAlone[index]) {
            continue;
        }
        result.push_back(token);
    }
    payUp();
    return result;
}

} // namespace

void balanceBrackets(Tokens& tokens, const QString& source) {
    const auto hasLoneBracket = [](const std::vector<bool>& isAlone) {
        return std::ranges::find(isAlone, true) != isAlone.end();
    };
    if (!hasLoneBracket(pairBrackets(tokens.list))) {
        return;
    }
    tokens.isDamaged = true;
    for (Token& token : tokens.list) {
        token.closer = -1;
    }
    tokens.list = BraceMender(tokens.list, source).run();
    if (const std::vector<bool> isAlone = pairBrackets(tokens.list); hasLoneBracket(isAlone)) {
        tokens.list = withAllPaired(tokens.list, isAlone);
        pairBrackets(tokens.list);
    }
}

} // namespace waymark::java
