#include "core/regions/grammar.h"

#include "core/regions/outline.h"

#include <QSet>

#include <utility>

namespace waymark::java {
namespace {

bool isPrimitive(const Token& token) {
    static const QSet<QStringView> words{u"void", u"boolean", u"byte",  u"char",  u"short",
                                         u"int",  u"long",    u"float", u"double"};
    return words.contains(token.text);
}

bool isReserved(const Token& token) {
    static const QSet<QStringView> words{u"assert", u"break", u"case",       u"catch",   u"class",      u"continue",
                                         u"do",     u"else",  u"enum",       u"extends", u"false",      u"finally",
                                         u"for",    u"if",    u"implements", u"import",  u"instanceof", u"interface",
                                         u"new",    u"null",  u"package",    u"return",  u"super",      u"switch",
                                         u"this",   u"throw", u"throws",     u"true",    u"try",        u"while"};
    return words.contains(token.text) || isPrimitive(token) || isModifier(token);
}

} // namespace

const Token& Grammar::at(int index) const {
    static const Token none;
    return index >= 0 && index < std::ssize(m_tokens) ? m_tokens[index] : none;
}

bool Grammar::isName(int index) const {
    return at(index).kind == Token::Kind::Word && !isReserved(at(index));
}

bool Grammar::isTypeKeyword(int index) const {
    const Token& token = at(index);
    if (token.is(u"record")) {
        return isName(index + 1) && (at(index + 2).is(u'(') || at(index + 2).is(u'<') || at(index + 2).is(u'{'));
    }
    return (token.is(u"class") || token.is(u"interface") || token.is(u"enum")) && !at(index - 1).is(u'.') &&
           isName(index + 1);
}

int Grammar::skipOne(int index) const {
    return std::max(index, at(index).closer) + 1;
}

int Grammar::skipAnnotations(int index) const {
    while (at(index).is(u'@') && isName(index + 1)) {
        index += 2;
        while (at(index).is(u'.') && isName(index + 1)) {
            index += 2;
        }
        index = at(index).is(u'(') ? skipOne(index) : index;
    }
    return index;
}

int Grammar::skipModifiers(int index) const {
    while (true) {
        index = skipAnnotations(index);
        const Token& next = at(index + 1);
        if (isModifier(at(index)) || (at(index).is(u"sealed") && (next.kind == Token::Kind::Word || next.is(u'@')))) {
            ++index;
        } else if (at(index).is(u"non") && next.is(u'-') && at(index + 2).is(u"sealed")) {
            index += 3;
        } else {
            return index;
        }
    }
}

int Grammar::skipAngles(int index) const {
    return index + at(index).angleLength;
}

int Grammar::skipDimensions(int index) const {
    for (int next = skipAnnotations(index); at(next).is(u'[') && at(next + 1).is(u']'); next = skipAnnotations(index)) {
        index = next + 2;
    }
    return index;
}

int Grammar::skipType(int index) const {
    int next = skipAnnotations(index);
    if (isPrimitive(at(next))) {
        return skipDimensions(next + 1);
    }
    if (!isName(next)) {
        return index;
    }
    next = skipAngles(next + 1);
    while (at(next).is(u'.') && isName(skipAnnotations(next + 1))) {
        next = skipAngles(skipAnnotations(next + 1) + 1);
    }
    return skipDimensions(next);
}

int Grammar::skipClauses(int index) const {
    while (at(index).is(u"extends") || at(index).is(u"implements") || at(index).is(u"permits") ||
           at(index).is(u"throws")) {
        do {
            index = skipType(index + 1);
        } while (at(index).is(u','));
    }
    return index;
}

void pairAngles(std::vector<Token>& tokens) {
    const Grammar grammar(tokens);
    std::vector<int> open;
    for (int index = 0; index < std::ssize(tokens);
         index = open.empty() ? index + 1 : grammar.skipAnnotations(index + 1)) {
        const Token& token = tokens[index];
        if (token.is(u'<')) {
            open.push_back(index);
        } else if (open.empty() || token.kind == Token::Kind::Word) {
            continue;
        } else if (token.is(u'>')) {
            const int length = index + 1 - open.back();
            tokens[open.back()].angleLength =
                std::in_range<std::uint16_t>(length) ? static_cast<std::uint16_t>(length) : 0;
            open.pop_back();
        } else if (token.is(u'[') && grammar.at(index + 1).is(u']')) {
            ++index;
        } else if (!token.is(u',') && !token.is(u'.') && !token.is(u'?') && !token.is(u'&')) {
            open.clear();
        }
    }
}

} // namespace waymark::java
