#include "core/regions/outline.h"

#include <algorithm>
#include <array>

using namespace Qt::StringLiterals;

namespace waymark::java {
namespace {

/// Every member repeats the names around it, so these are cut off at the length that a class file's name can have.
constexpr qsizetype longestPrefix = 255;

} // namespace

std::optional<ElementKind> Declaration::elementKind() const {
    switch (kind) {
    case Kind::Type: return ElementKind::Type;
    case Kind::Record: return ElementKind::Record;
    case Kind::Method: return ElementKind::Method;
    case Kind::Constructor: return ElementKind::Constructor;
    case Kind::Field:
    case Kind::Constant: return ElementKind::Field;
    case Kind::Initializer:
    case Kind::Anonymous: break;
    }
    return std::nullopt;
}

TextRange Outline::rangeOf(TokenRange range) const {
    return {tokens.list[range.first].start, tokens.list[range.end - 1].end};
}

TextRange Outline::inside(int opener) const {
    return {tokens.list[opener].end, tokens.list[tokens.list[opener].closer].start};
}

int Outline::lineOf(int token) const {
    return static_cast<int>(std::ranges::upper_bound(lineStarts, tokens.list[token].start) - lineStarts.begin());
}

QStringView Outline::nameOf(const Declaration& declaration) const {
    return declaration.names.empty() ? QStringView() : tokens.list[declaration.names.front()].text;
}

QString Outline::dottedName(const Declaration& declaration, int nameToken) const {
    QString name =
        declaration.kind == Declaration::Kind::Constructor ? u"<init>"_s : tokens.list[nameToken].text.toString();
    const qsizetype longest = name.size() + longestPrefix;
    for (int outer = declaration.parent; outer >= 0 && name.size() < longest; outer = declarations[outer].parent) {
        if (const QStringView part = nameOf(declarations[outer]); !part.isEmpty()) {
            name.prepend(u'.').prepend(part.left(longestPrefix));
        }
    }
    return name;
}

QString Outline::spelled(TokenRange range) const {
    QString result;
    for (int index = range.first; index < range.end; ++index) {
        const Token& token = tokens.list[index];
        if (index > range.first) {
            const Token& before = tokens.list[index - 1];
            const bool areWords =
                (before.kind != Token::Kind::Symbol || before.is(u'?')) && token.kind != Token::Kind::Symbol;
            result += areWords || before.is(u',') ? u" "_s : QString();
        }
        result += token.text;
    }
    return result;
}

QString Outline::importedAs(QStringView simpleName) const {
    const QString allMarks = qualifiedMark(u"*");
    QString found;
    for (const Import& import : imports) {
        if (QStringView(import.name).sliced(import.name.lastIndexOf(u'.') + 1) == simpleName) {
            return import.name;
        }
        if (import.name == allMarks) {
            found = qualifiedMark(simpleName);
        }
    }
    return found;
}

std::optional<Mark> markAt(const std::vector<Token>& tokens, int first) {
    constexpr std::array<QStringView, 5> names{u"ProtectedField", u"ProtectedMethod", u"ProtectedType",
                                               u"ProtectedRecord", ignoreMark};
    const auto is = [&](int index, char16_t symbol) { return index < std::ssize(tokens) && tokens[index].is(symbol); };
    if (!is(first, u'@') || first + 1 == std::ssize(tokens)) {
        return std::nullopt;
    }
    int end = first + 2;
    while (is(end, u'.') && end + 1 < std::ssize(tokens) && tokens[end + 1].kind == Token::Kind::Word) {
        end += 2;
    }
    if (std::ranges::find(names, tokens[end - 1].text) == names.end()) {
        return std::nullopt;
    }
    Mark mark{.name = tokens[end - 1].text.toString(), .isQualified = end > first + 2, .tokens = {first, end}};
    QString spelling;
    for (int index = first + 1; mark.isQualified && index < end; ++index) {
        spelling += tokens[index].text;
    }
    if (mark.isQualified && spelling != qualifiedMark(mark.name)) {
        return std::nullopt;
    }
    if (is(end, u'(')) {
        int closer = tokens[end].closer;
        for (int index = end; closer < 0; ++index) {
            closer = index + 1 == std::ssize(tokens) || is(index, u')') || is(index + 1, u'@') ? index : -1;
        }
        mark.arguments = {end + 1, closer};
        mark.tokens.end = closer + 1;
    }
    return mark;
}

QString qualifiedMark(QStringView name) {
    return markPackage.toString().append(u'.').append(name);
}

bool isModifier(const Token& token) {
    constexpr std::array<QStringView, 12> modifiers{u"public",   u"private",      u"protected", u"static",
                                                    u"final",    u"abstract",     u"default",   u"native",
                                                    u"strictfp", u"synchronized", u"transient", u"volatile"};
    return token.kind == Token::Kind::Word && std::ranges::find(modifiers, token.text) != modifiers.end();
}

} // namespace waymark::java
