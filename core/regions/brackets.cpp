#include "core/regions/tokens.h"

#include <algorithm>

namespace waymark::java {
namespace {

constexpr int tabColumns = 4;
/// Unicode escapes can put any number of lines on one.
constexpr int longestIndentation = 200;
/// More are no slip in typing, and making up their partners could double the tokens.
constexpr std::ptrdiff_t mostMendedBrackets = 10'000;

/// Brackets to drop and to make up, which are gathered first so that the tokens need no second copy.
struct Repairs {
    std::vector<bool> isDropped;
    /// Each goes before the token of that index. In order.
    std::vector<std::pair<std::size_t, QStringView>> madeUp;

    void applyTo(std::vector<Token>& tokens) const {
        const std::size_t count = tokens.size();
        tokens.insert(tokens.begin(), madeUp.size(), Token());
        auto out = tokens.begin();
        auto next = madeUp.begin();
        for (std::size_t index = 0; index <= count; ++index) {
            for (; next != madeUp.end() && next->first == index; ++next, ++out) {
                *out = {.text = next->second, .start = out[-1].end, .end = out[-1].end};
            }
            if (index < count && !isDropped[index]) {
                *out = tokens[index + madeUp.size()];
                out++->closer = -1;
            }
        }
        tokens.erase(out, tokens.end());
    }
};

int indentationAt(const QString& source, int position) {
    int columns = 0;
    for (const int first = std::max(0, position - longestIndentation);
         position > first && source[position - 1] != u'\n'; --position) {
        const QChar before = source[position - 1];
        columns = before == u'\t' ? columns + tabColumns : before == u' ' ? columns + 1 : 0;
    }
    return columns;
}

/// Mends no more braces than are missing or in surplus, at the first places where the indentation disagrees with them.
class BraceMender {
public:
    BraceMender(const std::vector<Token>& tokens, const QString& source)
        : m_tokens(tokens), m_source(source), m_repairs{std::vector<bool>(tokens.size())} {
        for (const Token& token : tokens) {
            m_unclosed += token.is(u'{') ? 1 : token.is(u'}') ? -1 : 0;
        }
    }

    Repairs run() && {
        for (std::size_t index = 0; index < m_tokens.size(); ++index) {
            const Token& token = m_tokens[index];
            if (token.startsLine && m_unclosed != 0) {
                startLine(index);
            }
            if (token.is(u'}') && (m_open.empty() || (m_unclosed < 0 && isStray(index)))) {
                ++m_unclosed;
                m_repairs.isDropped[index] = true;
                continue;
            }
            m_isInStatement = !token.is(u';') && !token.is(u'{') && !token.is(u'}');
            if (token.is(u'{')) {
                m_open.push_back(m_statementIndent);
            } else if (token.is(u'}')) {
                m_statementIndent = m_open.back();
                m_open.pop_back();
            }
        }
        while (!m_open.empty()) {
            closeInnermost(m_tokens.size());
        }
        return std::move(m_repairs);
    }

private:
    void startLine(std::size_t index) {
        const Token& token = m_tokens[index];
        const int indent = indentationAt(m_source, token.start);
        // A brace on a line of its own, and a `case`, may stand as far out as what they belong to.
        const bool mayBeLevel = token.is(u'}') || token.is(u"case") || token.is(u"default");
        while (m_unclosed > 0 && !m_open.empty() && indent < m_open.back() + (mayBeLevel ? 0 : 1)) {
            closeInnermost(index);
        }
        m_statementIndent = m_isInStatement && indent > m_statementIndent ? m_statementIndent : indent;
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

    void closeInnermost(std::size_t before) {
        m_repairs.madeUp.emplace_back(before, u"}");
        m_isInStatement = false;
        m_open.pop_back();
        --m_unclosed;
    }

    const std::vector<Token>& m_tokens;
    const QString& m_source;
    Repairs m_repairs;
    /// For each open brace, the indentation of the statement that it belongs to.
    std::vector<int> m_open;
    int m_statementIndent = 0;
    int m_unclosed = 0;
    bool m_isInStatement = false;
};

bool isOpener(const Token& token) {
    return token.is(u'{') || token.is(u'(') || token.is(u'[');
}

/// Sets the closers, and says which brackets have no partner. Braces pair first, and no
/// other pair reaches across one of them.
std::vector<bool> pairBrackets(std::vector<Token>& tokens) {
    std::vector<bool> isAlone(tokens.size());
    std::vector<int> open;
    for (int index = 0; index < std::ssize(tokens); ++index) {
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
                tokens[open.back()].closer = index;
                isAlone[open.back()] = false;
                open.pop_back();
            }
        }
    }
    return isAlone;
}

/// A parenthesis or square bracket that is left open ends with its line or statement.
Repairs partnersFor(const std::vector<Token>& tokens, const std::vector<bool>& isAlone) {
    Repairs repairs{isAlone};
    std::vector<QStringView> owed;
    const auto payUp = [&](std::size_t before) {
        for (; !owed.empty(); owed.pop_back()) {
            repairs.madeUp.emplace_back(before, owed.back());
        }
    };
    int keptUntil = -1;
    for (int index = 0; index < std::ssize(tokens); ++index) {
        const Token& token = tokens[index];
        if (index > keptUntil && (token.startsLine || token.is(u';') || token.is(u'{') || token.is(u'}'))) {
            payUp(index);
        }
        keptUntil = owed.empty() ? keptUntil : std::max(keptUntil, token.closer);
        if (isAlone[index] && isOpener(token) && index > keptUntil) {
            owed.emplace_back(token.is(u'(') ? u")" : u"]");
            repairs.isDropped[index] = false;
        }
    }
    payUp(tokens.size());
    return repairs;
}

} // namespace

void balanceBrackets(Tokens& tokens, const QString& source) {
    std::vector<bool> isAlone = pairBrackets(tokens.list);
    const std::ptrdiff_t lone = std::ranges::count(isAlone, true);
    if (lone == 0) {
        return;
    }
    tokens.isDamaged = true;
    const auto repair = [&](const Repairs& repairs) {
        repairs.applyTo(tokens.list);
        isAlone = pairBrackets(tokens.list);
    };
    if (lone > mostMendedBrackets) {
        Repairs surplus{isAlone};
        std::ptrdiff_t kept = 0;
        for (std::size_t index = 0; kept < mostMendedBrackets; ++index) {
            kept += isAlone[index] ? 1 : 0;
            surplus.isDropped[index] = false;
        }
        repair(surplus);
    }
    repair(BraceMender(tokens.list, source).run());
    if (std::ranges::find(isAlone, true) != isAlone.end()) {
        repair(partnersFor(tokens.list, isAlone));
    }
    if (tokens.list.size() < tokens.list.capacity() / 4) {
        tokens.list.shrink_to_fit();
    }
}

} // namespace waymark::java
