#include "core/regions/tamper_check.h"

#include "core/regions/protected_tokens.h"
#include "core/task/source_text.h"

#include <algorithm>
#include <map>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

using java::Declaration;
using java::Outline;
using Violations = std::vector<Violation>;

constexpr qsizetype longestQuote = 100;
/// A locked class that was rewritten would fill a report.
constexpr std::size_t mostViolations = 50;
/// Each costs a pass over the file's declarations, and not all turn out to be violations.
constexpr std::size_t mostAbsences = 10 * mostViolations;

/// A template with what is locked in each of its declarations.
struct Original {
    QString path;
    Outline outline;
    std::vector<java::Lock> locks;
    /// It is locked, or something inside it is.
    std::vector<bool> matters;

    explicit Original(const TemplateRegions& file) : path(file.path), outline(java::parseOutline(file.text)) {
        const std::vector<qsizetype> elements = java::firstElements(outline);
        matters.resize(elements.size());
        for (int index = 0; index < std::ssize(elements); ++index) {
            const int parent = outline.declarations[index].parent;
            const Element element = file.elements.value(elements[index]);
            locks.push_back(java::Lock::of(element.origin, element.options, parent >= 0 && locks[parent].locksBody()));
            for (int outer = index; locks.back().isLocked && outer >= 0; outer = outline.declarations[outer].parent) {
                matters[outer] = true;
            }
        }
    }
};

/// The element that a declaration is or, if it cannot be one, lies in.
const Declaration& elementAround(const Outline& outline, const Declaration& declaration) {
    return declaration.elementKind() ? declaration : elementAround(outline, outline.declarations[declaration.parent]);
}

QString elementName(const Outline& outline, const Declaration& declaration) {
    const Declaration& element = elementAround(outline, declaration);
    return outline.dottedName(element, element.names.front());
}

QString shortened(const QString& text) {
    return text.size() > longestQuote ? text.left(longestQuote) + u'…' : text;
}

/// "the method add(E)".
QString phraseFor(const Outline& outline, const Declaration& declaration) {
    const Declaration& element = elementAround(outline, declaration);
    const Element named{elementName(outline, element), *element.elementKind(), element.parameters};
    const QString noun = element.isClass() ? outline[element.names.front() - 1].text.toString()
                         : element.kind == Declaration::Kind::Constant ? u"constant"_s
                                                                       : elementKindName(named.kind);
    QString phrase = u"the %1 %2"_s.arg(noun, shortened(named.label()));
    if (declaration.elementKind()) {
        return phrase;
    }
    return (declaration.isClass() ? u"an anonymous class in "_s : u"an initializer in "_s) + phrase;
}

QString sentence(QString text) {
    text[0] = text[0].toUpper();
    return text;
}

/// The stretch of a token's line that is locked along with it.
QString quoteAround(const Outline& outline, const std::vector<int>& locked, std::size_t position) {
    const auto isNext = [&](std::size_t later) {
        return locked[later] == locked[later - 1] + 1 && !outline[locked[later]].startsLine;
    };
    std::size_t first = position;
    std::size_t last = position;
    while (first > 0 && isNext(first)) {
        --first;
    }
    while (last + 1 < locked.size() && isNext(last + 1)) {
        ++last;
    }
    const TextRange range = outline.rangeOf({locked[first], locked[last] + 1});
    return shortened(outline.text.sliced(range.start, range.end - range.start).simplified());
}

std::vector<int> lockedTokens(const Outline& outline, const Declaration& declaration, RegionOptions freed) {
    std::vector<int> tokens;
    for (const std::vector<int>& run : java::lockedRuns(outline, declaration, freed)) {
        tokens.insert(tokens.end(), run.begin(), run.end());
    }
    return tokens;
}

/// Compares a template with one of a student's files.
class Comparison {
public:
    Comparison(const Original& original, const QString& path, const Outline& work)
        : m_original(original), m_template(original.outline), m_path(path), m_work(work) {}

    /// Of a declaration and its counterpart, with all that is inside them.
    [[nodiscard]] Violations differences(int wanted, int found) const {
        Violations result;
        const Declaration& declaration = m_template.declarations[wanted];
        const Declaration& counterpart = m_work.declarations[found];
        if (const java::Lock& lock = m_original.locks[wanted]; lock.isLocked) {
            const std::vector<int> expected = lockedTokens(m_template, declaration, lock.freed);
            const std::vector<int> actual = lockedTokens(m_work, counterpart, lock.freed);
            const auto [left, right] = std::ranges::mismatch(
                expected, actual, [&](int one, int other) { return m_template[one].is(m_work[other].text); });
            if (left != expected.end() || right != actual.end()) {
                const std::size_t position = std::min<std::size_t>(left - expected.begin(), expected.size() - 1);
                const int token = right == actual.end() ? counterpart.tokens.end - 1 : *right;
                result.push_back(
                    changed(declaration, m_work.lineOf(token), quoteAround(m_template, expected, position)));
            }
        }
        compareMembers(wanted, counterpart, result);
        return result;
    }

    /// The outermost locked declarations of one that has no counterpart.
    void addMissing(int wanted, int line, Violations& result) const {
        const Declaration& declaration = m_template.declarations[wanted];
        if (m_original.locks[wanted].isLocked) {
            result.push_back(
                violation(declaration, line, u"%1 is protected, but it is missing. Copy it back from the template."_s));
            return;
        }
        for (const int child : declaration.children) {
            addMissing(child, line, result);
        }
    }

    /// What is locked in a declaration and inside it, but is nowhere in the file.
    void addAbsent(int wanted, const java::TokenSearch& search, Violations& result) const {
        const Declaration& declaration = m_template.declarations[wanted];
        const java::Lock& lock = m_original.locks[wanted];
        if (result.size() >= mostAbsences) {
            return;
        }
        if (lock.isLocked && !search.hasAll(java::lockedRuns(m_template, declaration, lock.freed))) {
            const auto namesake = std::ranges::find_if(m_work.declarations, [&](const Declaration& each) {
                return each.kind == declaration.kind && m_work.nameOf(each) == m_template.nameOf(declaration);
            });
            const int line = namesake == m_work.declarations.end() ? 1 : m_work.lineOf(namesake->tokens.first);
            result.push_back(
                violation(declaration, line,
                          u"%1 is protected, but it was changed or removed. Copy it back from the template."_s));
            return;
        }
        for (const int child : declaration.children) {
            addAbsent(child, search, result);
        }
    }

private:
    using Key = std::pair<bool, QStringView>;

    /// Members correspond by name. A method, a field and a type may all have the same one.
    static Key keyOf(const Outline& outline, const Declaration& member) {
        return {member.kind == Declaration::Kind::Method || member.kind == Declaration::Kind::Constructor,
                outline.nameOf(member)};
    }

    [[nodiscard]] Violation violation(const Declaration& declaration, int line, const QString& message) const {
        return {m_path.toStdString(), elementName(m_template, declaration).toStdString(),
                static_cast<std::uint32_t>(line),
                sentence(message.arg(phraseFor(m_template, declaration))).toStdString()};
    }

    [[nodiscard]] Violation changed(const Declaration& declaration, int line, const QString& quote) const {
        Violation result = violation(declaration, line, u"%1 is protected, but it was changed."_s);
        result.message += " The template has “" + quote.toStdString() + "” here.";
        return result;
    }

    void compareMembers(int wanted, const Declaration& counterpart, Violations& result) const {
        const Declaration& declaration = m_template.declarations[wanted];
        const bool isLocked = m_original.locks[wanted].locksBody();
        std::map<Key, QList<int>> unclaimed;
        for (const int member : counterpart.children) {
            unclaimed[keyOf(m_work, m_work.declarations[member])].push_back(member);
        }
        // Overloads first find their equals, so that only what is left over is taken for a changed one.
        std::vector<int> unmatched;
        for (const int member : declaration.children) {
            const Declaration& each = m_template.declarations[member];
            if (!claim(member, unclaimed[keyOf(m_template, each)], isLocked && !declaration.isClass(), result)) {
                unmatched.push_back(member);
            }
        }
        for (const int member : unmatched) {
            const Declaration& each = m_template.declarations[member];
            QList<int>& namesakes = unclaimed[keyOf(m_template, each)];
            const Violations found = namesakes.empty() ? Violations() : differences(member, namesakes.front());
            result.insert(result.end(), found.begin(), found.end());
            if (namesakes.empty()) {
                addMissing(
                    member,
                    m_work.lineOf(counterpart.names.empty() ? counterpart.tokens.first : counterpart.names.front()),
                    result);
            } else if (m_original.matters[member]) {
                namesakes.removeFirst();
            }
        }
        for (const auto& [key, members] : unclaimed) {
            for (const int member : members) {
                if (!isLocked || result.size() >= mostViolations) {
                    return;
                }
                const Declaration& added = m_work.declarations[member];
                Violation each = violation(declaration, m_work.lineOf(added.tokens.first), u"%1 is protected, but "_s);
                each.message += phraseFor(m_work, added).toStdString() + " was added to it. Take that out.";
                result.push_back(std::move(each));
            }
        }
    }

    /// Takes the member's counterpart out of its namesakes: one with its kind and parameters, and of several such the
    /// first that is intact. The classes inside locked code must keep their order.
    bool claim(int member, QList<int>& namesakes, bool keepsOrder, Violations& result) const {
        const Declaration& wanted = m_template.declarations[member];
        auto chosen = namesakes.end();
        Violations fewest;
        for (auto each = namesakes.begin(); each != namesakes.end(); ++each) {
            const Declaration& found = m_work.declarations[*each];
            if (found.kind != wanted.kind || (!wanted.isClass() && found.parameters != wanted.parameters)) {
                continue;
            }
            Violations some = m_original.matters[member] ? differences(member, *each) : Violations();
            if (chosen == namesakes.end() || some.empty()) {
                chosen = each;
                fewest = std::move(some);
            }
            if (fewest.empty() || keepsOrder) {
                break;
            }
        }
        if (chosen == namesakes.end()) {
            return false;
        }
        namesakes.erase(chosen);
        result.insert(result.end(), fewest.begin(), fewest.end());
        return true;
    }

    const Original& m_original;
    const Outline& m_template;
    const QString& m_path;
    const Outline& m_work;
};

/// The Java files of one submission. Only those at the templates' paths stay in memory.
class Work {
public:
    Work(const FileMap& files, const std::vector<Original>& originals, bool haveCompiled)
        : m_files(files), m_haveCompiled(haveCompiled) {
        for (const Original& original : originals) {
            if (files.contains(original.path)) {
                m_outlines.emplace(original.path, outlineOf(original.path));
            }
        }
    }

    [[nodiscard]] Violations violationsOf(const Original& original) const {
        Violations result;
        for (const int type : original.outline.topLevel) {
            if (original.matters[type]) {
                addViolations(original, type, result);
            }
        }
        const auto own = m_outlines.find(original.path);
        if (result.empty() || m_haveCompiled || own == m_outlines.end() || !own->second.tokens.isDamaged) {
            return result;
        }
        Violations absent;
        const java::TokenSearch search(own->second.text, original.outline);
        for (const int type : original.outline.topLevel) {
            Comparison(original, own->first, own->second).addAbsent(type, search, absent);
        }
        // A type that was moved to another file is not absent, and the comparison has the better words.
        Violations confirmed;
        for (const Violation& each : absent) {
            const auto same = std::ranges::find(result, each.element, &Violation::element);
            const auto isAround = [&](const Violation& other) { return each.element.starts_with(other.element + '.'); };
            if (same != result.end() && std::ranges::count(result, each.element, &Violation::element) == 1) {
                confirmed.push_back(*same);
            } else if (same != result.end() || std::ranges::any_of(result, isAround)) {
                confirmed.push_back(each);
            }
        }
        return confirmed;
    }

private:
    [[nodiscard]] Outline outlineOf(const QString& path) const {
        return java::parseOutline(decodeSource(m_files[path]));
    }

    /// Nothing if the file does not declare the type. To declare it twice is for the compiler to refuse.
    static std::optional<Violations> compareIn(const Original& original, int type, const QString& path,
                                               const Outline& outline) {
        std::optional<Violations> found;
        for (const int each : outline.topLevel) {
            if (outline.nameOf(outline.declarations[each]) ==
                    original.outline.nameOf(original.outline.declarations[type]) &&
                (!found || !found->empty())) {
                found = Comparison(original, path, outline).differences(type, each);
            }
        }
        return found;
    }

    /// In each file of the template's package, other than its own, that declares the type.
    [[nodiscard]] std::optional<Violations> compareElsewhere(const Original& original, int type) const {
        std::optional<Violations> result;
        for (const QString& path : m_files.keys()) {
            if (path == original.path || !isJavaFile(path)) {
                continue;
            }
            const Outline outline = outlineOf(path);
            if (outline.package != original.outline.package) {
                continue;
            }
            if (const std::optional<Violations> found = compareIn(original, type, path, outline)) {
                // A syntax error in a file that the type was moved to leaves nothing to judge by.
                result = m_haveCompiled || !outline.tokens.isDamaged ? *found : Violations();
                if (!result->empty()) {
                    break;
                }
            }
        }
        return result;
    }

    /// The compiler finds a type by its package and name, in whichever file. One in another package is a decoy, unless
    /// it is the only one: then the file was put into a package by mistake.
    void addViolations(const Original& original, int type, Violations& result) const {
        const auto own = m_outlines.find(original.path);
        const bool hasFile = own != m_outlines.end();
        std::optional<Violations> found = hasFile ? compareIn(original, type, own->first, own->second) : std::nullopt;
        if (!found || own->second.package != original.outline.package) {
            if (std::optional<Violations> elsewhere = compareElsewhere(original, type)) {
                found = std::move(elsewhere);
            }
        }
        if (found) {
            result.insert(result.end(), found->begin(), found->end());
        } else {
            Comparison(original, original.path, {}).addMissing(type, hasFile ? 1 : 0, result);
        }
    }

    const FileMap& m_files;
    std::map<QString, Outline> m_outlines;
    bool m_haveCompiled;
};

} // namespace

struct TamperCheck::Templates {
    std::vector<Original> originals;
};

TamperCheck::TamperCheck(const Regions& regions) {
    auto templates = std::make_shared<Templates>();
    for (const TemplateRegions& file : regions.files) {
        if (!file.readOnly.isEmpty()) {
            templates->originals.emplace_back(file);
        }
    }
    m_templates = std::move(templates);
}

std::vector<Violation> TamperCheck::violations(const FileMap& files, bool haveCompiled) const {
    Violations all;
    if (m_templates->originals.empty()) {
        return all;
    }
    const Work work(files, m_templates->originals, haveCompiled);
    for (const Original& original : m_templates->originals) {
        Violations found = work.violationsOf(original);
        std::ranges::stable_sort(found, {}, &Violation::line);
        all.insert(all.end(), found.begin(), found.end());
    }
    all.resize(std::min(all.size(), mostViolations));
    return all;
}

} // namespace waymark
