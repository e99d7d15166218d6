#include "core/regions/skeleton.h"

#include "core/regions/grammar.h"

#include <algorithm>

namespace waymark::java {
namespace {

class SkeletonWriter {
public:
    SkeletonWriter(const Outline& outline, const Reach& reach)
        : m_outline(outline), m_reach(reach), m_grammar(outline.tokens.list) {}

    Skeleton run() && {
        if (!m_outline.package.isEmpty()) {
            m_text = QStringLiteral("package %1;").arg(m_outline.package);
        }
        for (const Import& import : m_outline.imports) {
            if (m_outline[import.tokens.end - 1].is(u';') && !import.name.startsWith(markPackage)) {
                write(import.tokens);
            }
        }
        for (const int declaration : m_outline.topLevel) {
            writeDeclaration(declaration);
        }
        return {m_text.toUtf8(), std::move(m_lines)};
    }

private:
    /// Without annotations, which change nothing that a name resolves to.
    void write(TokenRange range) {
        for (int index = m_grammar.skipAnnotations(range.first); index < range.end;
             index = m_grammar.skipAnnotations(index + 1)) {
            const Token& token = m_outline[index];
            if (token.kind != Token::Kind::Literal) {
                m_text += token.text;
                m_text +=
                    QLatin1StringView(token.is(u'-') || m_grammar.at(index + 1).is(u'-') ? "" : " "); // non-sealed
            }
        }
    }

    void writeDeclaration(int index) {
        using Kind = Declaration::Kind;
        const Declaration& declaration = m_outline.declarations[index];
        if (!m_reach.covers(m_outline, declaration)) {
            return;
        }
        m_text += u'\n';
        m_lines.push_back(index);
        const int afterName = declaration.names.front() + 1;
        if (declaration.isClass()) {
            writeClass(declaration);
        } else if (declaration.kind == Kind::Constant) {
            write({afterName - 1, afterName});
            m_text += u',';
        } else if (declaration.kind == Kind::Field) {
            write({declaration.tokens.first, afterName - 1});
            for (const int name : declaration.names) {
                write({name, m_grammar.skipDimensions(name + 1)});
                m_text += name == declaration.names.back() ? u';' : u',';
            }
        } else {
            const bool hasParameters = m_grammar.at(afterName).is(u'(');
            write({declaration.tokens.first,
                   hasParameters ? m_grammar.skipDimensions(m_grammar.skipOne(afterName)) : afterName});
            m_text += QLatin1StringView(declaration.bodyBrace < 0 ? ";" : "{}");
        }
    }

    void writeClass(const Declaration& type) {
        const int afterName = m_grammar.skipAngles(type.names.front() + 1);
        const int clauses = type.componentsParenthesis < 0 ? afterName : m_grammar.skipOne(afterName);
        write({type.tokens.first, m_grammar.skipClauses(clauses)});
        m_text += u'{';
        bool isAmongConstants = true;
        for (const int child : type.children) {
            if (m_outline.declarations[child].kind != Declaration::Kind::Constant &&
                std::exchange(isAmongConstants, false)) {
                m_text += u';';
            }
            writeDeclaration(child);
        }
        m_text += u'}';
    }

    const Outline& m_outline;
    const Reach& m_reach;
    Grammar m_grammar;
    QString m_text;
    std::vector<int> m_lines{-1};
};

} // namespace

void Reach::addCaller(const Outline& outline) {
    for (const Token& token : outline.tokens.list) {
        if (token.kind == Token::Kind::Word) {
            m_words << token.text.toString();
        }
    }
    addCode(outline);
}

void Reach::addCode(const Outline& outline) {
    for (const Declaration& type : outline.declarations) {
        if (type.kind == Declaration::Kind::Anonymous) {
            m_supertypes << outline.nameOf(type).toString();
        } else if (type.kind == Declaration::Kind::Type) {
            const Grammar grammar(outline.tokens.list);
            const int clauses = grammar.skipAngles(type.names.front() + 1);
            for (int index = clauses, end = grammar.skipClauses(clauses); index < end;
                 index = std::max(index + 1, grammar.skipAngles(index))) {
                m_supertypes << outline[index].text.toString();
            }
        }
    }
}

bool Reach::covers(const Outline& outline, const Declaration& member) const {
    using Kind = Declaration::Kind;
    if (member.kind != Kind::Field && member.kind != Kind::Method) {
        return member.kind != Kind::Initializer;
    }
    if (std::ranges::any_of(member.names, [&](int name) { return m_words.contains(outline[name].text.toString()); })) {
        return true;
    }
    const int owner = outline.declarations[member.parent].names.front();
    return member.kind == Kind::Method &&
           (outline[owner - 1].is(u"interface") || m_supertypes.contains(outline[owner].text.toString()));
}

Skeleton skeletonOf(const Outline& outline, const Reach& reach) {
    return SkeletonWriter(outline, reach).run();
}

} // namespace waymark::java
