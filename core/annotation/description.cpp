#include "core/annotation/description.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

namespace waymark {

namespace {

constexpr std::size_t quotedCharacters = 60;

std::string describeQuery(const ValueQuery& query, std::size_t maxCharacters) {
    std::string text = display(query.expected.value(), maxCharacters);
    if (const double atol = query.options.atol.value_or(0); atol > 0) {
        absl::StrAppend(&text, " ± ", atol);
    }
    if (const double rtol = query.options.rtol.value_or(0); rtol > 0) {
        absl::StrAppend(&text, " ± ", rtol * 100, "%");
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
        case Reason::PartialRecord: return "Undecided: " + whyPartial() + ", so an absence proves nothing.";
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

    [[nodiscard]] std::string met() const {
        if (!m_result.step) {
            const bool isAbsence = m_annotation.is<ForbidCallAnnotation>() || m_annotation.is<NotAnnotation>();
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
        if (m_annotation.is<ForbidCallAnnotation>()) {
            return m_footprint.valueAt(*m_result.step).bytes(Node::maxBytes) + " was called" + at(*m_result.step) + ".";
        }
        return "What it rules out happened" + at(*m_result.step) + ".";
    }

    [[nodiscard]] std::string notSeen() const {
        if (const std::string& test = scopeOf(m_annotation.kind)->test; lacksTest(m_footprint, test)) {
            return "The run has no test named " + test + ".";
        }
        std::string text = callQuery(m_annotation.kind) != nullptr ? "Never called." : "Not seen.";
        if (const auto nearest = m_evaluator.nearest(m_annotation); nearest && nearest->inScope) {
            absl::StrAppend(&text, " Nearest: ", display(m_footprint.valueAt(nearest->step), quotedCharacters),
                            at(nearest->step), ": ", nearest->difference, ".");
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
        return (annotation.is<ReturnValueAnnotation>() ? "returns " : "") + describeQuery(*query, maxCharacters);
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
            parts.push_back(absl::StrCat(footprint.files[site.file].path, " line ", site.line));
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
