#include "core/regions/region_edits.h"

#include "core/regions/template.h"
#include "core/task/source_text.h"

#include <QSet>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// Gathers changes to the marks of one template, and then mends its imports.
class MarkEditor {
public:
    explicit MarkEditor(const TemplateRegions& file) : m_text(file.text), m_outline(java::parseOutline(file.text)) {
        const std::vector<qsizetype> firsts = java::firstElements(m_outline);
        for (std::size_t index = 0; index < firsts.size(); ++index) {
            const java::Declaration& declaration = m_outline.declarations[index];
            m_declarations.insert(m_declarations.end(), firsts[index] < 0 ? 0 : declaration.names.size(), &declaration);
        }
    }

    /// An empty name leaves the element without a mark.
    void set(qsizetype element, const QString& name, RegionOptions options = {}) {
        const java::Declaration& declaration = *m_declarations.at(element);
        if (m_done.contains(&declaration)) {
            return;
        }
        m_done << &declaration;
        bool isWritten = name.isEmpty();
        for (const int index : declaration.marks) {
            const java::Mark& mark = m_outline.marks[index];
            if (!mark.isQualified && isForeign(mark.name)) {
                continue;
            }
            m_removed << index;
            const TextRange range = m_outline.rangeOf(mark.tokens);
            m_edits << (std::exchange(isWritten, true) ? TextEdit{withSpace(range), {}}
                                                       : TextEdit{range, spell(name, options, mark.isQualified)});
        }
        if (!isWritten) {
            const qsizetype start = m_outline.rangeOf(declaration.tokens).start;
            const QString gap =
                startsLine(start) ? u'\n' + m_text.sliced(lineStart(start), start - lineStart(start)) : u" "_s;
            m_edits.append({{start, start}, spell(name, options, false) + gap});
        }
    }

    TextEdits finish() && {
        TextEdits edits = importEdits() + m_edits;
        std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return edit.range.start; });
        // Two removals may both claim the space between them.
        for (qsizetype index = 1; index < edits.size(); ++index) {
            edits[index - 1].range.end = std::min(edits[index - 1].range.end, edits[index].range.start);
        }
        std::ranges::reverse(edits);
        return edits;
    }

private:
    [[nodiscard]] bool isForeign(const QString& name) const {
        const QString imported = m_outline.importedAs(name);
        return !imported.isEmpty() && imported != java::qualifiedMark(name);
    }

    QString spell(const QString& name, RegionOptions options, bool isQualified) {
        QStringList arguments;
        if (options.enableBody) {
            arguments << u"enableBody = true"_s;
        }
        if (options.enableComponents) {
            arguments << u"enableComponents = true"_s;
        }
        isQualified = isQualified || isForeign(name);
        if (!isQualified && !m_added.contains(name)) {
            m_added << name;
        }
        return u'@' + (isQualified ? java::qualifiedMark(name) : name) +
               (arguments.isEmpty() ? QString() : u"(%1)"_s.arg(arguments.join(u", "_s)));
    }

    [[nodiscard]] qsizetype lineStart(qsizetype position) const {
        return *std::prev(std::ranges::upper_bound(m_outline.lineStarts, position));
    }

    [[nodiscard]] qsizetype lineEnd(qsizetype position) const {
        const qsizetype end = m_text.indexOf(u'\n', position);
        return end < 0 ? m_text.size() : end;
    }

    [[nodiscard]] QStringView restOfLine(qsizetype position) const {
        return QStringView(m_text).sliced(position, lineEnd(position) - position).trimmed();
    }

    [[nodiscard]] bool startsLine(qsizetype position) const {
        return QStringView(m_text).first(position).sliced(lineStart(position)).trimmed().isEmpty();
    }

    /// With its line if it has that to itself, else with the blanks on one side.
    [[nodiscard]] TextRange withSpace(TextRange range) const {
        const bool endsLine = restOfLine(range.end).isEmpty();
        if (endsLine && startsLine(range.start)) {
            return {lineStart(range.start), std::min(lineEnd(range.end) + 1, m_text.size())};
        }
        const bool takesFollowing = startsLine(range.start);
        while (!takesFollowing && m_text[range.start - 1].isSpace()) {
            --range.start;
        }
        while (takesFollowing && m_text[range.end].isSpace()) {
            ++range.end;
        }
        return range;
    }

    [[nodiscard]] TextEdits importEdits() const {
        QSet<QString> needed(m_added.begin(), m_added.end());
        QSet<QString> dropped;
        for (int index = 0; index < std::ssize(m_outline.marks); ++index) {
            if (const java::Mark& mark = m_outline.marks[index]; !mark.isQualified) {
                (m_removed.contains(index) ? dropped : needed) << mark.name;
            }
        }
        TextEdits removals;
        bool importsByName = false;
        for (const java::Import& import : m_outline.imports) {
            const QString name = import.name.section(u'.', -1);
            if (import.name != java::qualifiedMark(name)) {
                continue;
            }
            importsByName = importsByName || name != u'*';
            if (name == u'*' ? needed.isEmpty() && !dropped.isEmpty()
                             : dropped.contains(name) && !needed.contains(name)) {
                removals.append({withSpace(m_outline.rangeOf(import.tokens)), {}});
            }
        }
        QString lines;
        for (const QString& name : m_added) {
            const QString line = u"import %1;\n"_s.arg(java::qualifiedMark(importsByName ? name : u"*"_s));
            lines += m_outline.importedAs(name).isEmpty() && !lines.contains(line) ? line : QString();
        }
        if (!lines.isEmpty()) {
            return TextEdits{importInsertion(lines)} + removals;
        }
        // The blank line that set the imports off goes with the last of them.
        if (!removals.isEmpty() && removals.size() == std::ssize(m_outline.imports)) {
            qsizetype& end = removals.last().range.end;
            end += QStringView(m_text).sliced(end).startsWith(u'\n') && lineStart(end) == end ? 1 : 0;
        }
        return removals;
    }

    [[nodiscard]] TextEdit importInsertion(const QString& lines) const {
        if (!m_outline.imports.empty()) {
            const qsizetype start = m_outline.rangeOf(m_outline.imports.front().tokens).start;
            const qsizetype place = startsLine(start) ? lineStart(start) : start;
            return {{place, place}, lines};
        }
        if (m_outline.packageTokens.end == 0) {
            return {{0, 0}, lines + u'\n'};
        }
        const qsizetype end = m_outline.rangeOf(m_outline.packageTokens).end;
        const qsizetype place = restOfLine(end).isEmpty() || restOfLine(end).startsWith(u"//") ? lineEnd(end) : end;
        return {{place, place}, u"\n\n"_s + lines.chopped(1)};
    }

    QString m_text;
    java::Outline m_outline;
    /// By element.
    std::vector<const java::Declaration*> m_declarations;
    QSet<const java::Declaration*> m_done;
    TextEdits m_edits;
    QSet<int> m_removed;
    /// The names that were written without their package.
    QStringList m_added;
};

TextEdits setMark(const TemplateRegions& file, qsizetype element, const QString& name, RegionOptions options = {}) {
    MarkEditor editor(file);
    editor.set(element, name, options);
    return std::move(editor).finish();
}

} // namespace

TextEdits protectElement(const TemplateRegions& file, qsizetype element, RegionOptions options) {
    const ElementKind kind = file.elements.at(element).kind;
    return setMark(file, element, annotationName(kind), java::applicableOptions(kind, options));
}

TextEdits ignoreElement(const TemplateRegions& file, qsizetype element) {
    return setMark(file, element, java::ignoreMark.toString());
}

TextEdits unprotectElement(const TemplateRegions& file, qsizetype element) {
    return setMark(file, element, {});
}

QString applyEdits(QString text, const TextEdits& edits) {
    for (const TextEdit& edit : edits) {
        text.replace(edit.range.start, edit.range.end - edit.range.start, edit.text);
    }
    return text;
}

Task withRegionsAnnotated(Task task, const Regions& regions) {
    if (task.regionsMode != RegionsMode::Auto) {
        return task;
    }
    task.regionsMode = RegionsMode::Enabled;
    for (const TemplateRegions& file : regions.files) {
        MarkEditor editor(file);
        for (qsizetype index = 0; index < file.elements.size(); ++index) {
            // Written out inside a locked body, `enableBody` would free what detection does not.
            if (const Element& element = file.elements[index];
                element.origin == RegionOrigin::Auto && !element.isInLockedBody) {
                editor.set(index, annotationName(element.kind), element.options);
            }
        }
        QByteArray& content = task.file(FileType::Template, file.path)->content;
        content = encodeSource(applyEdits(file.text, std::move(editor).finish()), content);
    }
    return task;
}

} // namespace waymark
