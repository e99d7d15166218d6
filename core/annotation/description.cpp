#include "core/annotation/description.h"

#include "core/footprint/cells.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <array>

namespace waymark {

namespace {

constexpr std::size_t quotedCharacters = 60;

/// The body of a formula that is one short lambda of its conditions, else their names.
std::string describeFormula(const ValueQuery& query, std::size_t maxCharacters) {
    const std::string names = absl::StrJoin(query.conditions, ", ");
    const std::string& source = query.formula.source;
    const std::string heading = "lambda " + names + ": ";
    if (source.starts_with(heading) && source.size() <= heading.size() + maxCharacters &&
        source.find('\n') == std::string::npos) {
        return source.substr(heading.size()) + " from the initial " + names;
    }
    return (source.empty() ? "the initial " : "a value made of the initial ") + names;
}

std::string describeClasses(const TimeComplexityAnnotation& complexity) {
    std::vector<std::string> names;
    names.reserve(complexity.classes.size() + complexity.customClasses.size());
    for (const Growth growth : complexity.classes) {
        names.emplace_back(growthNames()[static_cast<std::size_t>(growth)]);
    }
    for (const CustomGrowth& custom : complexity.customClasses) {
        if (!custom.isRival) {
            names.push_back(custom.name);
        }
    }
    return (complexity.atMost ? "at most " : "") + (names.empty() ? "of no class" : absl::StrJoin(names, " or "));
}

std::string describeAttributes(const ValueQuery& query, std::size_t maxCharacters) {
    const Value object = query.expected.value();
    std::string text = display(object, maxCharacters);
    if (object.kind() == Kind::Object && !query.options.enforceType &&
        text.starts_with(std::string(object.typeName()) + '(')) {
        text = text.substr(object.typeName().size() + 1);
        return "has " + text.substr(0, text.size() - (text.ends_with(')') ? 1 : 0));
    }
    return "like " + text;
}

std::string describeQuery(const Annotation& annotation, const ValueQuery& query, std::size_t maxCharacters) {
    std::string text = annotation.is<ReturnValueAnnotation>() ? "returns " : "";
    if (!query.conditions.empty()) {
        text += describeFormula(query, maxCharacters);
    } else if (annotation.is<AttributeAnnotation>()) {
        text += describeAttributes(query, maxCharacters);
    } else {
        text += (query.isPattern ? "like " : "") + display(query.expected.value(), maxCharacters);
    }
    if (const double atol = query.options.atol.value_or(0); atol > 0) {
        absl::StrAppend(&text, " ± ", atol);
    }
    if (const double rtol = query.options.rtol.value_or(0); rtol > 0) {
        absl::StrAppend(&text, " ± ", rtol * 100, "%");
    }
    for (const Invariant invariant : query.invariants) {
        text +=
            std::array{", in any case", ", or transposed", ", in any order"}.at(static_cast<std::size_t>(invariant));
    }
    if (query.comparison != Code() || query.customInvariant != Code()) {
        text += query.comparison != Code() ? ", by a custom comparison" : ", under a custom invariant";
    }
    return text;
}

std::string describeKinds(const std::set<ObservationKind>& kinds) {
    std::vector<std::string> within;
    std::vector<std::string> without;
    for (auto kind = ObservationKind{}; isValueKind(kind); kind = ObservationKind(static_cast<int>(kind) + 1)) {
        (kinds.contains(kind) ? within : without).emplace_back(name(kind));
    }
    if (within.empty() || without.empty()) {
        return {};
    }
    return without.size() < within.size() ? "not as " + absl::StrJoin(without, " or ")
                                          : "only as " + absl::StrJoin(within, " or ");
}

bool lacksTest(const Footprint& footprint, const std::string& wanted) {
    return !wanted.empty() &&
           std::ranges::none_of(footprint.tests, [&](const TestResult& test) { return testMatches(wanted, test); });
}

/// The explanation of one result.
class Explanation {
public:
    Explanation(const Annotation& annotation, const AnnotationResult& result, Evaluator& evaluator)
        : m_annotation(annotation), m_result(result), m_evaluator(evaluator), m_footprint(evaluator.footprint()) {}

    [[nodiscard]] std::string text() const {
        switch (m_result.reason) {
        case Reason::None: return met();
        case Reason::NotSeen: return notSeen();
        case Reason::Seen: return seen();
        case Reason::ChildUnmet: return childUnmet();
        case Reason::NoChildMet: return m_annotation.children.empty() ? "It is empty." : "None of these is met.";
        case Reason::SeveralMet:
            return absl::StrCat(metCount(), " of these are met, and only one may be.", secondMet());
        case Reason::OrderBroken: return reversal();
        case Reason::PartialRecord: return undecided();
        case Reason::WrongGrowth: return growth();
        case Reason::NotEnoughData: return "Not enough data: " + fit().description + ".";
        case Reason::NotEvaluated: return "Undecided: " + m_evaluator.notes(m_annotation).problem + ".";
        case Reason::OnlyAbsences:
            return "Undecided: the run raised an exception, and absences alone satisfy no reference.";
        }
        return {};
    }

private:
    [[nodiscard]] std::string at(Step step) const { return " at " + describeStep(m_footprint, step); }

    [[nodiscard]] std::ptrdiff_t metCount() const {
        return std::ranges::count_if(m_result.children, &AnnotationResult::isMet);
    }

    [[nodiscard]] std::string quoted(AnnotationId id) const {
        const Annotation* found = findAnnotation(m_annotation.children, id);
        return found != nullptr ? "“" + describe(*found, quotedCharacters) + "”" : "one";
    }

    [[nodiscard]] GrowthFit fit() const { return m_evaluator.notes(m_annotation).fit.value_or(GrowthFit()); }

    [[nodiscard]] std::string growth() const {
        const GrowthFit found = fit();
        const auto count = [](double number) {
            std::string digits = absl::StrCat(static_cast<std::uint64_t>(std::min(number, 1e19)));
            for (std::size_t end = digits.size(); end > 3; end -= 3) {
                digits = absl::StrCat(digits.substr(0, end - 3), ",", digits.substr(end - 3));
            }
            return digits;
        };
        std::string text = "The growth is " + found.description;
        if (!m_result.isMet()) {
            text += ", and should be " + describeClasses(std::get<TimeComplexityAnnotation>(m_annotation.kind));
        }
        return absl::StrCat(text, ": ", count(found.used.front().work), " steps at size ",
                            count(found.used.front().size), ", ", count(found.used.back().work), " at size ",
                            count(found.used.back().size), ".");
    }

    [[nodiscard]] std::string undecided() const {
        const auto child = std::ranges::find(m_result.children, Verdict::Undecided, &AnnotationResult::verdict);
        if (child != m_result.children.end()) {
            return explain(m_annotation.children[child - m_result.children.begin()], *child, m_evaluator);
        }
        return "Undecided: " + whyPartial() + ", so an absence proves nothing.";
    }

    [[nodiscard]] std::string met() const {
        if (m_annotation.is<TimeComplexityAnnotation>()) {
            return growth();
        }
        if (m_annotation.is<RequireImportAnnotation>()) {
            return "Imported" + at(m_evaluator.nextMatch(m_annotation).value_or(0)) + ".";
        }
        if (!m_result.step) {
            const bool isAbsence = forbids(m_annotation.kind) || m_annotation.is<NotAnnotation>();
            return isAbsence ? "It never happened." : "Met.";
        }
        if (valueQuery(m_annotation.kind) != nullptr) {
            return "Seen" + at(*m_result.step) + ".";
        }
        return (callQuery(m_annotation.kind) != nullptr ? "Called" : "Met") + at(*m_result.step) + ".";
    }

    [[nodiscard]] std::string seen() const {
        if (!m_result.step) {
            return "What it rules out is met.";
        }
        const Value value = m_footprint.valueAt(*m_result.step);
        if (m_annotation.is<ForbidTypeAnnotation>()) {
            return "The " + std::string(value.typeName()) + " " + display(value, quotedCharacters) + " was seen" +
                   at(*m_result.step) + ".";
        }
        if (forbids(m_annotation.kind)) {
            const char* verb = m_annotation.is<ForbidCallAnnotation>() ? " was called" : " was imported";
            return value.bytes(Node::maxBytes) + verb + at(*m_result.step) + ".";
        }
        return "What it rules out happened" + at(*m_result.step) + ".";
    }

    [[nodiscard]] std::string notSeen() const {
        if (m_annotation.is<RequireImportAnnotation>()) {
            return "Never imported.";
        }
        if (const std::string& test = scopeOf(m_annotation.kind)->test; lacksTest(m_footprint, test)) {
            return "The run has no test named " + test + ".";
        }
        std::string text = callQuery(m_annotation.kind) != nullptr ? "Never called." : "Not seen.";
        const LeafNotes& notes = m_evaluator.notes(m_annotation);
        if (notes.expected) {
            absl::StrAppend(&text, " In this run it comes to ", display(notes.expected->value(), quotedCharacters),
                            ".");
        }
        if (!notes.exception.empty()) {
            absl::StrAppend(&text, " Its code raised on every value, first ", notes.exception, ".");
        }
        if (const auto nearest = m_evaluator.nearest(m_annotation); nearest && nearest->inScope) {
            absl::StrAppend(&text, " Nearest: ", display(m_footprint.valueAt(nearest->step), quotedCharacters),
                            at(nearest->step), nearest->difference.empty() ? "" : ": ", nearest->difference, ".");
        }
        if (const std::optional<Step> step = m_evaluator.firstOutOfScope(m_annotation)) {
            absl::StrAppend(&text, " It does occur outside its scope,", at(*step), ".");
        }
        return text;
    }

    [[nodiscard]] std::string childUnmet() const {
        const auto first = std::ranges::find(m_result.children, Verdict::Unmet, &AnnotationResult::verdict);
        const std::string culprit = quoted(first != m_result.children.end() ? first->id : 0);
        std::string text =
            absl::StrCat(metCount(), " of ", m_result.children.size(), " met. The first miss is ", culprit, ".");
        return m_result.reversed ? text + " " + reversal() : text;
    }

    [[nodiscard]] std::string secondMet() const {
        return m_result.step ? " The second was met" + at(*m_result.step) + "." : "";
    }

    [[nodiscard]] std::string reversal() const {
        const ReversedPair pair = m_result.reversed.value_or(ReversedPair{});
        return "Out of order: " + quoted(pair.later) + at(pair.laterStep) + " should come after " +
               quoted(pair.earlier) + at(pair.earlierStep) + ".";
    }

    [[nodiscard]] std::string whyPartial() const {
        const std::string test = missingTest(m_annotation);
        return test.empty() ? "part of the run was stopped, never began or went unrecorded"
                            : "the run has no test named " + test;
    }

    [[nodiscard]] std::string missingTest(const Annotation& annotation) const {
        if (const Scope* scope = scopeOf(annotation.kind); scope != nullptr && lacksTest(m_footprint, scope->test)) {
            return scope->test;
        }
        for (const Annotation& child : annotation.children) {
            if (std::string test = missingTest(child); !test.empty()) {
                return test;
            }
        }
        return {};
    }

    const Annotation& m_annotation;
    const AnnotationResult& m_result;
    Evaluator& m_evaluator;
    const Footprint& m_footprint;
};

} // namespace

std::string describe(const Annotation& annotation, std::size_t maxCharacters) {
    if (const ValueQuery* query = valueQuery(annotation.kind)) {
        return describeQuery(annotation, *query, maxCharacters);
    }
    if (const ImportQuery* query = importQuery(annotation.kind)) {
        return (forbids(annotation.kind) ? "never imports " : "imports ") + query->module;
    }
    if (const auto* forbidden = std::get_if<ForbidTypeAnnotation>(&annotation.kind)) {
        return "uses no " + forbidden->type;
    }
    if (const auto* complexity = std::get_if<TimeComplexityAnnotation>(&annotation.kind)) {
        return (complexity->measured.empty() ? "growth" : complexity->measured) + " is " + describeClasses(*complexity);
    }
    if (const CallQuery* query = callQuery(annotation.kind)) {
        return (annotation.is<ForbidCallAnnotation>() ? "never calls " : "calls ") + query->callee;
    }
    const std::string title(kindInfo(annotation.kind).title);
    return annotation.is<CollectionAnnotation>() && orderOf(annotation.kind) ? title + ", in order" : title;
}

std::string describe(const Scope& scope) {
    std::vector<std::string> parts;
    const auto add = [&](const char* preposition, const std::string& what) {
        if (!what.empty()) {
            parts.push_back(preposition + what);
        }
    };
    add("as ", scope.variable);
    add("in ", scope.function);
    add("during ", scope.test);
    add("", describeKinds(scope.kinds));
    return absl::StrJoin(parts, ", ");
}

std::string describeStep(const Footprint& footprint, Step step) {
    std::vector<std::string> parts;
    if (step < footprint.stepCount()) {
        if (const Site& site = footprint.siteAt(step); site.line > 0 && site.file < footprint.files.size()) {
            parts.push_back(absl::StrCat(footprint.files[site.file].path, " ", describeLine(footprint, site)));
        }
        if (const TestId test = footprint.testAt(step); test < footprint.tests.size()) {
            parts.push_back("in " + footprint.tests[test].name);
        } else if (test == whileLoading) {
            parts.emplace_back("while loading");
        }
    }
    const std::string number = absl::StrCat("step ", step < footprint.stepCount() ? footprint.timeAt(step) : step);
    return parts.empty() ? number : absl::StrJoin(parts, ", ") + " (" + number + ")";
}

std::string explain(const Annotation& annotation, const AnnotationResult& result, Evaluator& evaluator) {
    return Explanation(annotation, result, evaluator).text();
}

} // namespace waymark
