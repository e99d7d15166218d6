#include "core/regions/grammar.h"
#include "core/regions/outline.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark::java {
namespace {

using Kind = Declaration::Kind;

/// Types that lie deeper are taken as plain code, which bounds each recursion over an outline.
constexpr int deepestType = 64;
/// How many unreadable tokens may lie between a heading and its body.
constexpr int longestHalfTyped = 100;

/// Ends the parsing of a source that has more than mostDeclarations.
struct TooManyDeclarations : std::exception {};

/// Each `read` takes the index of a token, and gives that of the first one that it has not used.
class Parser : private Grammar {
public:
    explicit Parser(Outline& outline) : Grammar(outline.tokens.list), m_outline(outline) {}

    void run() {
        const auto end = static_cast<int>(m_outline.tokens.list.size());
        for (int index = 0; index < end; ++index) {
            if (std::optional<Mark> mark = markAt(m_outline.tokens.list, index)) {
                m_outline.marks.push_back(std::move(*mark));
            }
        }
        for (int index = 0; index < end;) {
            const int keyword = skipAnnotations(index);
            index = at(keyword).is(u"package") || at(keyword).is(u"import") ? readDirective(keyword)
                                                                            : readMember(index, end, -1);
        }
    }

private:
    [[nodiscard]] Declaration& declared(int index) { return m_outline.declarations[index]; }

    void noteDamage() { m_outline.tokens.isDamaged = true; }

    void countDeclaration() {
        if (++m_declarationCount > mostDeclarations) {
            throw TooManyDeclarations();
        }
    }

    int readSemicolon(int index) {
        if (at(index).is(u';')) {
            return index + 1;
        }
        noteDamage();
        return index;
    }

    int readDirective(int first) {
        const int start = first + (at(first + 1).is(u"static") ? 2 : 1);
        int index = isName(start) ? start + 1 : start;
        while (at(index).is(u'.') && (isName(index + 1) || at(index + 1).is(u'*'))) {
            index += 2;
        }
        const QString name = m_outline.spelled({start, index});
        const TokenRange tokens{first, readSemicolon(index)};
        if (at(first).is(u"import")) {
            m_outline.imports.push_back({name, tokens});
        } else {
            m_outline.package = name;
            m_outline.packageTokens = tokens;
        }
        return tokens.end;
    }

    /// Its marks are those among its modifiers, and not inside another annotation.
    int declare(Kind kind, int parent, int first, int name) {
        countDeclaration();
        const auto index = static_cast<int>(m_outline.declarations.size());
        (parent < 0 ? m_outline.topLevel : declared(parent).children).push_back(index);
        Declaration& declaration = m_outline.declarations.emplace_back(Declaration{kind, parent});
        declaration.tokens.first = first;
        if (name >= 0) {
            declaration.names = {name};
        }
        for (int token = first, end = skipModifiers(first); token < end; token = skipOne(token)) {
            const auto mark = std::ranges::lower_bound(m_outline.marks, token, {},
                                                       [](const Mark& each) { return each.tokens.first; });
            if (mark != m_outline.marks.end() && mark->tokens.first == token) {
                mark->declaration = index;
                declaration.marks.push_back(static_cast<int>(mark - m_outline.marks.begin()));
            }
        }
        return index;
    }

    int finish(int declaration, int end) { return declared(declaration).tokens.end = end; }

    int readMember(int first, int end, int parent) {
        if (at(first).is(u';')) {
            return first + 1;
        }
        const int start = skipModifiers(first);
        if (const int keyword = at(start).is(u'@') ? start + 1 : start; isTypeKeyword(keyword)) {
            return readType(first, keyword, parent);
        }
        if (parent < 0) {
            return skipUnreadable(start, end);
        }
        if (at(start).is(u'{')) {
            const int initializer = declare(Kind::Initializer, parent, first, -1);
            return finish(initializer, readCodeBody(start, initializer));
        }
        const int type = skipAnnotations(skipAngles(start));
        if (at(type).is(m_outline.nameOf(declared(parent))) && (at(type + 1).is(u'(') || at(type + 1).is(u'{'))) {
            return readMethod(declare(Kind::Constructor, parent, first, type), type + 1);
        }
        const int name = skipType(type);
        // A lone word that is still being typed would take the type of the next member for its name.
        if (name == type || !isName(name) || (at(name).startsLine && startsMember(name))) {
            noteDamage();
            return name > type && at(name).startsLine ? name : skipUnreadable(name > type ? name : start, end);
        }
        if (at(name + 1).is(u'(')) {
            return readMethod(declare(Kind::Method, parent, first, name), name + 1);
        }
        return readFields(declare(Kind::Field, parent, first, name), name + 1, end);
    }

    /// Up to the end of the statement or the line.
    int skipUnreadable(int index, int end) {
        noteDamage();
        while (index < end) {
            const bool isLast = at(index).is(u';') || at(index).is(u'{');
            index = skipOne(index);
            if (isLast || at(index).startsLine) {
                break;
            }
        }
        return index;
    }

    [[nodiscard]] bool startsMember(int index) const {
        const int type = skipModifiers(index);
        return type > index || isTypeKeyword(type) || (skipType(type) > type && isName(skipType(type)));
    }

    int readType(int first, int keyword, int parent) {
        const int type = declare(at(keyword).is(u"record") ? Kind::Record : Kind::Type, parent, first, keyword + 1);
        int index = skipAngles(keyword + 2);
        if (declared(type).kind == Kind::Record && at(index).is(u'(')) {
            declared(type).componentsParenthesis = index;
            declared(type).parameters = parameterTypes(index);
            index = skipOne(index);
        }
        index = skipClauses(index);
        if (!at(index).is(u'{')) {
            noteDamage();
            const int brace = braceOnLine(index);
            if (brace < 0) {
                return finish(type, index);
            }
            index = brace;
        }
        return finish(type, readClassBody(index, type, at(keyword).is(u"enum")));
    }

    /// Where a heading is half typed, its body still starts on the same line. -1 if it does not.
    [[nodiscard]] int braceOnLine(int index) const {
        const int last = index + longestHalfTyped;
        while (index < last && !at(index).is(u'{') && !at(index).startsLine && !at(index).is(u';') &&
               !at(index).is(u'}') && !at(index).is(u')') && !at(index).is(u']')) {
            index = skipOne(index);
        }
        return at(index).is(u'{') ? index : -1;
    }

    int readClassBody(int brace, int type, bool isEnum = false) {
        declared(type).bodyBrace = brace;
        const int end = at(brace).closer;
        if (++m_depth < deepestType) {
            for (int index = isEnum ? readConstants(brace + 1, end, type) : brace + 1; index < end;) {
                index = readMember(index, end, type);
            }
        }
        --m_depth;
        return end + 1;
    }

    int readAnonymous(int brace, int parent, int name) {
        const int type = declare(Kind::Anonymous, parent, brace, name);
        return finish(type, readClassBody(brace, type));
    }

    int readConstants(int index, int end, int parent) {
        while (index < end && !at(index).is(u';')) {
            if (at(index).is(u',')) {
                ++index;
                continue;
            }
            const int name = skipAnnotations(index);
            if (!isName(name) || (startsMember(name) && !at(name + 1).startsLine)) {
                noteDamage();
                break;
            }
            const int constant = declare(Kind::Constant, parent, index, name);
            index = name + 1;
            if (at(index).is(u'(')) {
                index = readCode(index, skipOne(index), constant);
            }
            index = finish(constant, at(index).is(u'{') ? readAnonymous(index, constant, -1) : index);
        }
        return index;
    }

    /// A record's compact constructor has no parentheses.
    int readMethod(int method, int index) {
        if (at(index).is(u'(')) {
            declared(method).parameters = parameterTypes(index);
            index = skipClauses(skipDimensions(skipOne(index)));
        } else {
            declared(method).parameters = declared(declared(method).parent).parameters;
        }
        if (at(index).is(u"default") && (!at(index).startsLine || !startsMember(index + 1))) {
            while (!at(index).is(u';') && !at(index).is(u'}')) {
                index = skipOne(index);
            }
        }
        if (at(index).is(u'{')) {
            return finish(method, readCodeBody(index, method));
        }
        const int end = readSemicolon(index);
        const int brace = end == index ? braceOnLine(index) : -1;
        return finish(method, brace < 0 ? end : readCodeBody(brace, method));
    }

    [[nodiscard]] QStringList parameterTypes(int parenthesis) const {
        QStringList types;
        const int end = at(parenthesis).closer;
        for (int index = parenthesis + 1; index < end; ++index) {
            const int type = skipModifiers(index);
            int name = skipType(type);
            name = at(skipAnnotations(name)).is(u"...") ? skipAnnotations(name) + 1 : name;
            index = name;
            if (name > type && isName(name)) {
                index = skipDimensions(name + 1);
                types << m_outline.spelled({type, name}) + m_outline.spelled({name + 1, index});
            }
            while (index < end && !at(index).is(u',')) {
                index = skipOne(index);
            }
        }
        return types;
    }

    int readFields(int field, int index, int end) {
        while (true) {
            index = skipDimensions(index);
            if (at(index).is(u'=')) {
                index = readCode(index, endOfValue(index + 1, end), field);
            }
            if (!at(index).is(u',') || !isName(index + 1)) {
                return finish(field, readSemicolon(index));
            }
            countDeclaration();
            declared(field).names.push_back(index + 1);
            index += 2;
        }
    }

    [[nodiscard]] int endOfValue(int index, int end) const {
        while (index < end && !at(index).is(u',') && !at(index).is(u';')) {
            const Token& before = at(index - 1);
            const bool expectsType =
                before.is(u"new") || before.is(u"instanceof") || before.is(u"final") || before.is(u'.');
            const bool mayStartMember = at(index).startsLine && !expectsType;
            if (mayStartMember && startsMember(index)) {
                break;
            }
            index = std::max({skipAngles(index), skipOne(index), mayStartMember ? skipType(index) : index});
        }
        return index;
    }

    int readCodeBody(int brace, int owner) {
        declared(owner).bodyBrace = brace;
        return readCode(brace, skipOne(brace), owner);
    }

    /// Finds the local and anonymous classes.
    int readCode(int index, int end, int owner) {
        // The brace of each anonymous class that is still to come, with its name. The nearest is last.
        std::vector<std::pair<int, int>> anonymous;
        int statement = index;
        while (index < end) {
            const Token& token = at(index);
            if (!anonymous.empty() && anonymous.back().first <= index) {
                const auto [brace, name] = anonymous.back();
                anonymous.pop_back();
                index = brace == index ? readAnonymous(brace, owner, name) : index;
                continue;
            }
            if (token.kind == Token::Kind::Word && isTypeKeyword(index)) {
                statement = index = readType(skipModifiers(statement) == index ? statement : index, index, owner);
                continue;
            }
            if (token.is(u"new")) {
                const int type = skipAnnotations(skipAngles(index + 1));
                const int arguments = skipType(type);
                if (arguments > type && at(arguments).is(u'(') && at(skipOne(arguments)).is(u'{')) {
                    anonymous.emplace_back(skipOne(arguments), simpleNameOf(type));
                }
            } else if (token.is(u'(') && isMethodHeading(index)) {
                noteDamage();
            } else if (token.is(u'{') || token.is(u'}') || token.is(u';') || token.is(u':')) {
                statement = index + 1;
            }
            ++index;
        }
        return end;
    }

    [[nodiscard]] int simpleNameOf(int type) const {
        while (at(type + 1).is(u'.') && isName(type + 2)) {
            type += 2;
        }
        return type;
    }

    /// A method among statements shows that a brace is missing, even where the count adds up.
    [[nodiscard]] bool isMethodHeading(int parenthesis) const {
        const Token& before = at(parenthesis - 2);
        return isName(parenthesis - 1) && !before.is(u'@') && at(skipClauses(skipOne(parenthesis))).is(u'{') &&
               (before.is(u'>') || before.is(u']') || skipType(parenthesis - 2) == parenthesis - 1);
    }

    Outline& m_outline;
    int m_depth = 0;
    int m_declarationCount = 0;
};

} // namespace

Outline parseOutline(const QString& text) {
    Outline outline{.text = text, .tokens = tokenize(text), .lineStarts = {0}};
    for (qsizetype end = text.indexOf(u'\n'); end >= 0; end = text.indexOf(u'\n', end + 1)) {
        outline.lineStarts.push_back(static_cast<int>(end + 1));
    }
    balanceBrackets(outline.tokens, text);
    pairAngles(outline.tokens.list);
    try {
        Parser(outline).run();
    } catch (const TooManyDeclarations&) {
        return {.text = text,
                .tokens = {.isDamaged = true},
                .lineStarts = std::move(outline.lineStarts),
                .isTooLarge = true};
    }
    return outline;
}

} // namespace waymark::java
