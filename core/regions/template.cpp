#include "core/regions/template.h"

#include "core/task/source_text.h"

#include <QHash>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark::java {
namespace {

/// Of one template.
constexpr int mostMarkProblems = 100;

/// Turns the marks of a template into protections and problems.
class MarkReader {
public:
    MarkReader(Template& file, QList<Problem>& problems)
        : m_file(file), m_outline(file.outline), m_problems(problems) {}

    void run(RegionsMode mode) {
        QHash<QString, QString> imports;
        for (const Mark& mark : m_outline.marks) {
            if (!imports.contains(mark.name)) {
                imports.insert(mark.name, m_outline.importedAs(mark.name));
            }
            const QString imported = mark.isQualified ? qualifiedMark(mark.name) : imports[mark.name];
            if (!imported.isEmpty() && imported != qualifiedMark(mark.name)) {
                continue; // Another library's annotation of the same name.
            }
            if (mode == RegionsMode::Off) {
                report(
                    mark,
                    u"protects nothing, since the task has protected regions off. Set protectedRegions to enabled or auto in meta.xml."_s,
                    Problem::Severity::Warning);
                return;
            }
            if (imported.isEmpty()) {
                report(mark, u"is not imported, so it has no effect. Add “import %1;”."_s.arg(qualifiedMark(u"*")));
            } else {
                apply(mark);
            }
        }
    }

private:
    void report(const Mark& mark, const QString& text, Problem::Severity severity = Problem::Severity::Error) {
        if (++m_reported <= mostMarkProblems) {
            m_problems.append({severity, u"@%1 %2"_s.arg(mark.name, text), m_file.location,
                               static_cast<std::uint32_t>(m_outline.lineOf(mark.tokens.first))});
        }
    }

    void apply(const Mark& mark) {
        const auto kind = mark.declaration < 0 ? std::nullopt : m_outline.declarations[mark.declaration].elementKind();
        if (!kind) {
            report(mark, u"has no effect here. Put it before a type, a method, a constructor or a field."_s);
            return;
        }
        Protection& protection = m_file.protections[mark.declaration];
        if (mark.name == ignoreMark) {
            optionsOf(mark, {});
            protection.origin = protection.origin == RegionOrigin::Manual ? protection.origin : RegionOrigin::Ignored;
        } else if (mark.name != annotationName(*kind)) {
            report(mark, u"has no effect on a %1. Use @%2."_s.arg(elementKindName(*kind), annotationName(*kind)));
        } else if (protection.origin == RegionOrigin::Manual) {
            report(mark, u"is there twice. Remove one."_s);
        } else {
            protection = {RegionOrigin::Manual, optionsOf(mark, applicableOptions(*kind, {true, true}))};
        }
    }

    RegionOptions optionsOf(const Mark& mark, RegionOptions allowed) {
        RegionOptions options;
        for (int first = mark.arguments.first; first < mark.arguments.end; first += 4) {
            const Token& name = m_outline[first];
            bool* option = allowed.enableBody && name.is(u"enableBody")               ? &options.enableBody
                           : allowed.enableComponents && name.is(u"enableComponents") ? &options.enableComponents
                                                                                      : nullptr;
            if (option == nullptr) {
                report(mark, u"has no option “%1”."_s.arg(name.text));
                break;
            }
            const int end = first + 3;
            if (end > mark.arguments.end || !m_outline[first + 1].is(u'=') ||
                (!m_outline[first + 2].is(u"true") && !m_outline[first + 2].is(u"false")) ||
                (end < mark.arguments.end && !m_outline[end].is(u','))) {
                report(mark, u"needs “%1 = true” or “%1 = false”, spelled out."_s.arg(name.text));
                break;
            }
            *option = m_outline[first + 2].is(u"true");
        }
        return options;
    }

    Template& m_file;
    const Outline& m_outline;
    QList<Problem>& m_problems;
    int m_reported = 0;
};

/// Walks through a template's text once, and lists its elements and what is read-only.
class RegionLister {
public:
    explicit RegionLister(const Template& file)
        : m_file(file), m_outline(file.outline), m_result{.path = file.path, .text = file.outline.text} {}

    TemplateRegions run() && {
        for (const int declaration : m_outline.topLevel) {
            visit(declaration, -1, nobody);
        }
        return std::move(m_result);
    }

private:
    static constexpr qsizetype nobody = -1;

    /// `locker` is the element that locks the text around the declaration.
    void visit(int index, qsizetype parent, qsizetype locker) {
        const Declaration& declaration = m_outline.declarations[index];
        const Protection& protection = m_file.protections[index];
        const TextRange range = m_outline.rangeOf(declaration.tokens);
        const qsizetype element = declaration.elementKind() ? m_result.elements.size() : parent;
        addElements(declaration, protection, parent, locker != nobody);

        advance(range.start, locker);
        const Lock lock = Lock::of(protection.origin, protection.options, locker != nobody);
        if (lock.isLocked && (locker == nobody || protection.origin == RegionOrigin::Manual)) {
            locker = element;
        }
        if (lock.freed.enableComponents && declaration.componentsParenthesis >= 0) {
            const TextRange components = m_outline.inside(declaration.componentsParenthesis);
            advance(components.start, locker);
            advance(components.end, nobody);
        }
        const TextRange body =
            declaration.bodyBrace >= 0 ? m_outline.inside(declaration.bodyBrace) : TextRange{m_position, range.end};
        const qsizetype bodyLocker = lock.freed.enableBody && declaration.bodyBrace >= 0 ? nobody : locker;
        advance(body.start, locker);
        for (const int child : declaration.children) {
            visit(child, element, bodyLocker);
        }
        advance(body.end, bodyLocker);
        advance(range.end, locker);
    }

    void addElements(const Declaration& declaration, const Protection& protection, qsizetype parent, bool isInLocked) {
        if (!declaration.elementKind()) {
            return;
        }
        const auto inside = [&](int opener) {
            return opener < 0 ? std::nullopt : std::optional(m_outline.inside(opener));
        };
        QList<TestUse> uses = protection.usedBy;
        std::ranges::sort(uses, {}, [](const TestUse& use) { return std::tie(use.path, use.type, use.line); });
        uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
        for (const int name : declaration.names) {
            m_result.elements.append({.name = m_outline.dottedName(declaration, name),
                                      .kind = *declaration.elementKind(),
                                      .parameters = declaration.isClass() ? QStringList() : declaration.parameters,
                                      .parent = parent,
                                      .line = m_outline.lineOf(name),
                                      .range = m_outline.rangeOf(declaration.tokens),
                                      .nameRange = m_outline.rangeOf({name, name + 1}),
                                      .body = inside(declaration.bodyBrace),
                                      .components = inside(declaration.componentsParenthesis),
                                      .origin = protection.origin,
                                      .options = protection.options,
                                      .isInLockedBody = isInLocked,
                                      .usedBy = uses});
        }
    }

    /// A free stretch parts two ranges even if it is empty.
    void advance(qsizetype end, qsizetype locker) {
        const TextRange range{std::exchange(m_position, end), end};
        if (locker == nobody) {
            m_isAfterGap = true;
            return;
        }
        if (range.start == range.end) {
            return;
        }
        if (m_isAfterGap || m_result.spans.last().element != locker) {
            m_result.spans.append({range, locker});
        }
        if (std::exchange(m_isAfterGap, false)) {
            m_result.readOnly << range;
        }
        m_result.spans.last().range.end = m_result.readOnly.last().end = end;
    }

    const Template& m_file;
    const Outline& m_outline;
    TemplateRegions m_result;
    qsizetype m_position = 0;
    bool m_isAfterGap = true;
};

} // namespace

Lock Lock::of(RegionOrigin origin, RegionOptions options, bool isInLockedBody) {
    if (origin == RegionOrigin::Manual || (origin == RegionOrigin::Auto && !isInLockedBody)) {
        return {true, options};
    }
    return {isInLockedBody, {}};
}

Template readTemplate(const Task& task, const TaskFile& file, QList<Problem>& problems) {
    Template result{file.path, task.location(file), parseOutline(decodeSource(file.content))};
    result.protections.resize(result.outline.declarations.size());
    if (result.outline.isTooLarge && task.regionsMode != RegionsMode::Off) {
        problems.append({.message = u"The file has more than %1 declarations, so none is protected. Split it up."_s.arg(
                             mostDeclarations),
                         .location = result.location});
    }
    MarkReader(result, problems).run(task.regionsMode);
    return result;
}

void noteUse(Template& file, int declaration, const TestUse& use) {
    for (; declaration >= 0; declaration = file.outline.declarations[declaration].parent) {
        Protection& protection = file.protections[declaration];
        protection.usedBy << use;
        const auto kind = file.outline.declarations[declaration].elementKind();
        if (kind && protection.origin == RegionOrigin::Unprotected) {
            protection.origin = RegionOrigin::Auto;
            protection.options = applicableOptions(*kind, {.enableBody = true});
        }
    }
}

TemplateRegions regionsOf(const Template& file) {
    return RegionLister(file).run();
}

RegionOptions applicableOptions(ElementKind kind, RegionOptions options) {
    return {options.enableBody && kind != ElementKind::Field, options.enableComponents && kind == ElementKind::Record};
}

std::vector<qsizetype> firstElements(const Outline& outline) {
    std::vector<qsizetype> result;
    result.reserve(outline.declarations.size());
    qsizetype count = 0;
    for (const Declaration& declaration : outline.declarations) {
        result.push_back(declaration.elementKind() ? std::exchange(count, count + std::ssize(declaration.names)) : -1);
    }
    return result;
}

} // namespace waymark::java
