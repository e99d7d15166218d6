#include "core/regions/tokens.h"

#include <algorithm>
#include <array>

namespace waymark::java {
namespace {

constexpr char16_t endOfFileMark = 0x1A;
constexpr qsizetype manyTokens = 1 << 16;
constexpr QStringView blockQuotes = u"\"\"\"";

/// A source with its unicode escapes replaced, which the compiler does before all else: `\u000a` ends a comment.
class Unescaped {
public:
    explicit Unescaped(const QString& source) {
        if (!source.contains(u"\\u")) {
            m_text = source;
            return;
        }
        bool followsBackslash = false;
        bool followsEscape = false;
        for (qsizetype at = 0; at < source.size();) {
            m_offsets.push_back(static_cast<int>(at));
            const qsizetype length =
                followsBackslash && !followsEscape ? 0 : escapeLength(QStringView(source).sliced(at));
            const QChar character =
                length == 0 ? source[at] : QChar(QStringView(source).sliced(at + length - 4, 4).toUShort(nullptr, 16));
            m_text += character == u'\r' ? u'\n' : character;
            followsBackslash = character == u'\\' && !followsBackslash;
            followsEscape = length > 0;
            at += std::max<qsizetype>(length, 1);
        }
        m_offsets.push_back(static_cast<int>(source.size()));
    }

    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] int offsetInSource(qsizetype at) const {
        return m_offsets.empty() ? static_cast<int>(at) : m_offsets[at];
    }

private:
    static qsizetype escapeLength(QStringView rest) {
        if (rest.front() != u'\\' || !rest.startsWith(u"\\u")) {
            return 0;
        }
        const auto* digits = std::find_if(rest.begin() + 1, rest.end(), [](QChar each) { return each != u'u'; });
        const auto isHex = [](QChar each) { return QStringView(u"0123456789abcdefABCDEF").contains(each); };
        return rest.end() - digits >= 4 && std::all_of(digits, digits + 4, isHex) ? digits + 4 - rest.begin() : 0;
    }

    QString m_text;
    std::vector<int> m_offsets;
};

bool isBlank(char16_t character) {
    return character == u' ' || character == u'\t' || character == u'\f';
}

bool isDigit(char16_t character) {
    return character >= u'0' && character <= u'9';
}

/// Outside comments and literals, a character beyond ASCII is part of a name or an error.
bool isLetter(char16_t character) {
    return (character >= u'a' && character <= u'z') || (character >= u'A' && character <= u'Z') || character == u'_' ||
           character == u'$' || (character > 0x7F && !QChar::isSpace(character));
}

/// The compiler drops these from the middle of a name.
bool isIgnorable(char32_t character) {
    return character <= 0x08 || (character >= 0x0E && character <= 0x1B) || (character >= 0x7F && character <= 0x9F) ||
           (character > 0x9F && QChar::category(character) == QChar::Other_Format);
}

QString withoutIncidentalSpace(QStringView content) {
    const auto lines = content.sliced(content.indexOf(u'\n') + 1).tokenize(u'\n');
    qsizetype margin = content.size();
    for (const QStringView line : lines) {
        const qsizetype indent =
            std::ranges::find_if_not(line, [](QChar each) { return each.isSpace(); }) - line.begin();
        if (indent < line.size() || line.end() == content.end()) {
            margin = std::min(margin, indent);
        }
    }
    QString result = blockQuotes.toString();
    for (QStringView line : lines) {
        while (!line.isEmpty() && line.back().isSpace()) {
            line.chop(1);
        }
        result += u'\n';
        result += line.mid(margin);
    }
    return result += blockQuotes;
}

class Lexer {
public:
    Lexer(const QString& source, Reading reading)
        : m_source(source), m_text(m_source.text()), m_characters(m_text.utf16()), m_size(m_text.size()),
          m_lastCommentEnd(m_text.lastIndexOf(u"*/")), m_isForgiving(reading == Reading::Forgiving) {}

    Tokens run() && {
        m_tokens.storage << m_source.text();
        while (m_at < m_size && (m_isForgiving || peek() != endOfFileMark)) {
            readNext();
        }
        return std::move(m_tokens);
    }

private:
    [[nodiscard]] char16_t peek(qsizetype ahead = 0) const {
        return m_at + ahead < m_size ? m_characters[m_at + ahead] : u'\n';
    }

    void readNext() {
        const char16_t first = peek();
        m_start = m_at;
        if (isBlank(first) || first == u'\n') {
            m_startsLine = m_startsLine || first == u'\n';
            ++m_at;
        } else if (first > 0x7F && QChar::isSpace(first)) {
            // Pasting from a web page brings such spaces. The compiler refuses them, but they change no token.
            m_tokens.isDamaged = true;
            ++m_at;
        } else if (first == u'/' && peek(1) == u'/') {
            skipLine();
        } else if (first == u'/' && peek(1) == u'*') {
            skipComment();
        } else if (isLetter(first)) {
            readWord();
        } else if (isDigit(first) || (first == u'.' && isDigit(peek(1)))) {
            readNumber();
        } else if (first == u'"' && peek(1) == u'"' && peek(2) == u'"') {
            readTextBlock();
        } else if (first == u'"' || first == u'\'') {
            readQuoted(first);
        } else {
            readSymbol();
        }
    }

    void add(Token::Kind kind) { add(kind, QStringView(m_characters + m_start, m_at - m_start)); }

    void add(Token::Kind kind, QStringView text) {
        // Doubling would need up to three times the room of a long file's tokens.
        if (const auto count = std::ssize(m_tokens.list);
            count >= manyTokens && m_tokens.list.size() == m_tokens.list.capacity()) {
            m_tokens.list.reserve(count / 4 + count * m_size / m_at * 17 / 16);
        }
        m_tokens.list.push_back({.text = text,
                                 .start = m_source.offsetInSource(m_start),
                                 .end = m_source.offsetInSource(m_at),
                                 .kind = kind,
                                 .startsLine = std::exchange(m_startsLine, false)});
    }

    void addRespelled(Token::Kind kind, const QString& text) {
        m_tokens.storage << text;
        add(kind, m_tokens.storage.constLast());
    }

    void skipLine() {
        while (peek() != u'\n') {
            ++m_at;
        }
    }

    void skipComment() {
        if (m_lastCommentEnd < m_at + 2) {
            m_tokens.isDamaged = true;
            leaveOpen(2);
            return;
        }
        for (m_at += 2; peek() != u'*' || peek(1) != u'/'; ++m_at) {
            if (m_isForgiving && peek() == u'/' && peek(1) == u'*' && peek(2) != u'/') {
                leaveOpen(2);
                return;
            }
        }
        m_at += 2;
    }

    /// Goes on after the opening mark or, in the exact reading, after its line.
    void leaveOpen(qsizetype markLength) {
        m_at = m_start + markLength;
        if (!m_isForgiving) {
            skipLine();
        }
    }

    void readWord() {
        bool isPlain = true;
        for (; isLetter(peek()) || isDigit(peek()) || isIgnorable(peek()); ++m_at) {
            isPlain = isPlain && peek() >= u'$' && peek() <= u'z';
        }
        if (isPlain) {
            add(Token::Kind::Word);
            return;
        }
        std::u32string name = m_text.sliced(m_start, m_at - m_start).toString().toStdU32String();
        name.erase(std::remove_if(name.begin() + 1, name.end(), isIgnorable), name.end());
        addRespelled(Token::Kind::Word, QString::fromStdU32String(name));
    }

    void readNumber() {
        const char16_t exponent = peek() == u'0' && (peek(1) | 0x20) == u'x' ? u'p' : u'e';
        for (; isLetter(peek()) || isDigit(peek()) || peek() == u'.'; ++m_at) {
            if ((peek() | 0x20) == exponent && (peek(1) == u'+' || peek(1) == u'-')) {
                ++m_at;
            }
        }
        add(Token::Kind::Literal);
    }

    void readQuoted(char16_t quote) {
        qsizetype& openUntil = m_openUntil.at(quote == u'"' ? 0 : 1);
        if (m_start >= openUntil) {
            for (++m_at; peek() != quote && peek() != u'\n';) {
                m_at += peek() == u'\\' && peek(1) != u'\n' ? 2 : 1;
            }
            if (peek() == quote) {
                ++m_at;
                add(Token::Kind::Literal);
                return;
            }
            openUntil = m_at;
        }
        m_tokens.isDamaged = true;
        leaveOpen(1);
        add(Token::Kind::Literal);
    }

    /// Whether only blanks follow the three quotes here, as they do where a text block opens.
    [[nodiscard]] bool quotesEndLine() const {
        qsizetype ahead = 3;
        while (isBlank(peek(ahead))) {
            ++ahead;
        }
        return peek(ahead) == u'\n';
    }

    void readTextBlock() {
        if (quotesEndLine() && m_start >= m_openUntil.back()) {
            for (m_at += 3; m_at < m_size && (peek() != u'"' || peek(1) != u'"' || peek(2) != u'"');) {
                m_at += peek() == u'\\' ? 2 : 1;
            }
            if (m_at < m_size && !(m_isForgiving && quotesEndLine())) {
                const QStringView content = m_text.sliced(m_start + 3, m_at - m_start - 3);
                m_at += 3;
                addRespelled(Token::Kind::Literal, withoutIncidentalSpace(content));
                return;
            }
            m_openUntil.back() = m_at;
        }
        m_tokens.isDamaged = true;
        m_at = m_start + 3;
        add(Token::Kind::Literal);
    }

    void readSymbol() {
        const char16_t first = peek();
        const bool isDoubled = peek(1) == first;
        if (isDoubled && ((first == u'.' && peek(2) == u'.') || (first == u'<' && peek(2) == u'='))) {
            m_at += 3;
        } else if ((isDoubled && std::u16string_view(u"+-&|<:").find(first) != std::u16string_view::npos) ||
                   (peek(1) == u'=' && std::u16string_view(u"+-*/%&|^<=!").find(first) != std::u16string_view::npos) ||
                   (first == u'-' && peek(1) == u'>')) {
            m_at += 2;
        } else {
            ++m_at;
        }
        add(Token::Kind::Symbol);
    }

    Unescaped m_source;
    QStringView m_text;
    const char16_t* m_characters;
    qsizetype m_size;
    qsizetype m_lastCommentEnd;
    /// How far a string, a character and a text block were last followed in vain, so that no text is searched twice.
    std::array<qsizetype, 3> m_openUntil{};
    bool m_isForgiving;
    Tokens m_tokens;
    qsizetype m_start = 0;
    qsizetype m_at = 0;
    bool m_startsLine = true;
};

} // namespace

Tokens tokenize(const QString& source, Reading reading) {
    return Lexer(source, reading).run();
}

} // namespace waymark::java
