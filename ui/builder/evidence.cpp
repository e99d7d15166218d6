#include "ui/builder/evidence.h"

#include "core/annotation/description.h"
#include "core/authoring/refresh.h"
#include "core/footprint/cells.h"
#include "core/value/difference.h"
#include "ui/builder/kind_looks.h"
#include "ui/common/text.h"

#include <QCoreApplication>

#include <map>

namespace waymark::ui {
namespace {

/// An annotation with its result.
struct Judged {
    const Annotation* annotation = nullptr;
    const AnnotationResult* result = nullptr;

    /// In an order, the step at which the state before this one was met in the same test.
    std::optional<Step> after;

    [[nodiscard]] Judged child(std::size_t index) const {
        Judged found{&annotation->children[index], &result->children[index]};
        if (index > 0 && orderOf(annotation->kind) && result->children[index - 1].isMet()) {
            const Scope* own = scopeOf(found.annotation->kind);
            const Scope* previous = scopeOf(annotation->children[index - 1].kind);
            if (own != nullptr && previous != nullptr && own->test == previous->test) {
                found.after = result->children[index - 1].step;
            }
        }
        return found;
    }

    [[nodiscard]] std::optional<Judged> find(AnnotationId id) const {
        std::optional<Judged> found = annotation->id == id ? std::optional(*this) : std::nullopt;
        for (std::size_t i = 0; !found && i < result->children.size(); ++i) {
            found = child(i).find(id);
        }
        return found;
    }

    [[nodiscard]] Judged culprit() const {
        const bool blamesChild = result->reason == Reason::ChildUnmet || result->reason == Reason::NoChildMet;
        for (std::size_t i = 0; blamesChild && i < result->children.size(); ++i) {
            if (!result->children[i].isMet()) {
                return child(i).culprit();
            }
        }
        return *this;
    }
};

} // namespace

/// Finds the nearest value to each miss once, since that takes milliseconds.
class NearestValues {
public:
    NearestValues(const FootprintIndex& index, Evaluator& evaluator) : m_index(index), m_evaluator(evaluator) {}

    /// `after` is as in Judged.
    const std::optional<NearestValue>& to(const Annotation& leaf, std::optional<Step> after) {
        const auto [known, isNew] = m_known.try_emplace(leaf.id);
        if (isNew && after && leaf.is<ValueAnnotation>() && isPlain(*valueQuery(leaf.kind))) {
            known->second = nextInOrder(*valueQuery(leaf.kind), *after);
        }
        if (isNew && !known->second) {
            const std::optional<NearestValue> anywhere = m_evaluator.nearest(leaf);
            known->second = anywhere && anywhere->inScope ? anywhere : std::nullopt;
        }
        return known->second;
    }

private:
    static bool isPlain(const ValueQuery& query) {
        return query == ValueQuery{query.expected, query.options, query.scope};
    }

    /// The nearest value to a state is often the one before it, so in an order it is what came next that tells.
    [[nodiscard]] std::optional<NearestValue> nextInOrder(const ValueQuery& query, Step after) const {
        const Footprint& footprint = m_index.footprint();
        const auto cameNext = [&, test = footprint.testAt(after)](Step step) {
            return step > after && footprint.observations[step].value != footprint.observations[after].value &&
                   footprint.testAt(step) == test && siteMatches(query.scope, footprint.siteAt(step));
        };
        const Value expected = query.expected.value();
        const std::optional<Step> step = m_index.nearest(expected, query.options, cameNext);
        if (!step) {
            return std::nullopt;
        }
        return NearestValue{*step, describeDifference(expected, footprint.valueAt(*step), query.options)};
    }

    const FootprintIndex& m_index;
    Evaluator& m_evaluator;
    std::map<AnnotationId, std::optional<NearestValue>> m_known;
};

namespace {

/// The order that finds the leaf `later` too early.
const AnnotationResult* orderBrokenBy(std::span<const AnnotationResult> results, AnnotationId later) {
    for (const AnnotationResult& result : results) {
        if (result.reversed && result.reversed->later == later) {
            return &result;
        }
        if (const AnnotationResult* inner = orderBrokenBy(result.children, later)) {
            return inner;
        }
    }
    return nullptr;
}

class Explainer {
    Q_DECLARE_TR_FUNCTIONS(Explainer)

public:
    Explainer(NearestValues& nearest, Evaluator& evaluator, Explanation& explanation)
        : m_nearest(nearest), m_evaluator(evaluator), m_footprint(evaluator.footprint()), m_explanation(explanation) {}

    void add(const Judged& judged) {
        const auto& [annotation, result, after] = judged;
        if (annotation->is<TimeComplexityAnnotation>()) {
            const std::optional<GrowthFit>& fit = m_evaluator.notes(*annotation).fit;
            m_explanation.growth = fit && !fit->measured.empty() ? fit : std::nullopt;
        }
        if (result->reason == Reason::OrderBroken && result->reversed) {
            addReversal(*annotation, *result->reversed);
        } else if (result->reason == Reason::NotSeen) {
            addMiss(judged);
        } else if (result->isMet() && arity(annotation->kind) != Arity::Leaf) {
            say(hintOf(kindInfo(annotation->kind)) + '.');
            m_explanation.step = result->step;
        } else if (!result->step) {
            sayWhy(judged);
            if (result->reason == Reason::NotEnoughData && m_explanation.growth) {
                say(tr("Add a test with larger inputs."));
            }
        } else {
            if (result->reason == Reason::Seen) {
                say(tr("What it rules out happened."));
            } else if (!result->isMet()) {
                sayWhy(judged);
            }
            const ObservationKind kind = m_footprint.siteAt(*result->step).kind;
            show(isValueKind(kind)                 ? tr("Seen")
                 : kind == ObservationKind::Called ? tr("Called")
                                                   : tr("Imported"),
                 *result->step);
        }
    }

    void addReversal(const Annotation& order, const ReversedPair& pair) {
        const auto quoted = [&](AnnotationId id) {
            return toQString(describe(*findAnnotation(order.children, id), 40));
        };
        say(tr("%1 should come after %2, but comes before it.").arg(quoted(pair.later), quoted(pair.earlier)));
        show(tr("Too early"), pair.laterStep);
        show(tr("Due first"), pair.earlierStep);
    }

    void addOrigin(const Origin& origin) { say(tr("Taken from %1.").arg(toQString(describe(origin)))); }

    void addTally(const AnnotationResult& group) {
        say(tr("%1 of %2 met. This is the first miss.")
                .arg(std::ranges::count_if(group.children, &AnnotationResult::isMet))
                .arg(group.children.size()));
    }

private:
    static constexpr std::size_t valueLength = 200;

    void say(const QString& sentence) { m_explanation.text += (m_explanation.text.isEmpty() ? "" : " ") + sentence; }

    /// Without the verdict, which the heading gives.
    void sayWhy(const Judged& judged) {
        QString why = toQString(explain(*judged.annotation, *judged.result, m_evaluator));
        if (const QString verdict = "Undecided: "; why.startsWith(verdict)) {
            why = why.mid(verdict.size(), 1).toUpper() + why.mid(verdict.size() + 1);
        }
        say(why);
    }

    void show(const QString& label, Step step) {
        const Site& site = m_footprint.siteAt(step);
        const Value value = m_footprint.valueAt(step);
        m_explanation.exhibits.push_back(
            {label, toQString(isValueKind(site.kind) ? display(value, valueLength) : value.bytes(valueLength)),
             site.line > 0 ? toQString(describeLine(m_footprint, site)) : tr("step %1").arg(step), step});
        m_explanation.step = m_explanation.step.value_or(step);
    }

    void addMiss(const Judged& judged) {
        const Annotation& leaf = *judged.annotation;
        const std::string testName = scopeOf(leaf.kind) != nullptr ? scopeOf(leaf.kind)->test : "";
        const std::optional<TestId> test = m_footprint.findTest(testName);
        m_explanation.exhibits.push_back({tr("Expected"), toQString(describe(leaf, valueLength))});
        const std::optional<NearestValue> nearest = m_nearest.to(leaf, judged.after);
        if (nearest) {
            say(test ? tr("Never seen during %1.").arg(toQString(testName)) : tr("Never seen."));
            const QString difference = toQString(nearest->difference);
            // A difference in the value as a whole has no subject of its own.
            const bool isOfWhole = difference.startsWith("is ") || difference.startsWith("has ");
            say((isOfWhole ? tr("The nearest value %1.") : tr("The nearest value differs: %1.")).arg(difference));
            show(tr("Nearest"), nearest->step);
            auto& exhibits = m_explanation.exhibits;
            if (!likenessOf(leaf.kind)) { // What an object has beside the parts asked for is no difference.
                const Literal expected = m_evaluator.notes(leaf).expected.value_or(valueQuery(leaf.kind)->expected);
                exhibits.back().counterpart = toQString(display(expected.value(), valueLength));
                exhibits.front().value = exhibits.back().counterpart;
                exhibits.front().counterpart = exhibits.back().value;
            }
        } else {
            sayWhy(judged);
            if (const auto ranges = test ? stepsOfTest(m_footprint, *test) : std::vector<StepRange>();
                !ranges.empty() && !ranges.back().empty()) {
                m_explanation.step = ranges.back().begin;
            }
        }
        // Inside one test, the same value in another says little.
        if (const auto elsewhere = m_evaluator.firstOutOfScope(leaf);
            elsewhere && (!test || !nearest || m_footprint.testAt(*elsewhere) == *test)) {
            show(tr("Out of scope"), *elsewhere);
        }
    }

    NearestValues& m_nearest;
    Evaluator& m_evaluator;
    const Footprint& m_footprint;
    Explanation& m_explanation;
};

class MarkMaker {
    Q_DECLARE_TR_FUNCTIONS(MarkMaker)

public:
    MarkMaker(NearestValues& nearest, Step stepCount, AnnotationId selected)
        : m_nearest(nearest), m_selected(selected) {
        // Looking for a nearest value takes milliseconds in a long run, so there only the selected miss gets one.
        constexpr Step shortRun = 20'000;
        m_missesLeft = stepCount < shortRun ? 12 : 0;
    }

    Marks take() { return std::move(m_marks); }

    void addTopLevel(const Judged& judged) {
        if (judged.result->counts) {
            add(judged, {.isFirstMiss = true});
        }
    }

private:
    struct Context {
        bool isSelected = false;
        bool isForbidden = false;
        bool isFirstMiss = false;
    };

    /// Returns the step of the annotation's last mark.
    std::optional<Step> add(const Judged& judged, Context context) {
        const auto& [annotation, result, after] = judged;
        if (annotation->id == m_selected) {
            context.isSelected = true;
            context.isFirstMiss = true;
            m_owesMiss = !result->isMet();
        }
        if (arity(annotation->kind) == Arity::Leaf) {
            return addLeaf(judged, context);
        }
        if (annotation->is<NotAnnotation>()) {
            if (result->isMet()) {
                return std::nullopt;
            }
            context.isForbidden = !context.isForbidden;
        }
        const bool isOrder = orderOf(annotation->kind).has_value();
        context.isFirstMiss = context.isFirstMiss && !result->isMet();
        std::optional<Step> previous;
        bool isBroken = false;
        for (std::size_t i = 0; i < result->children.size(); ++i) {
            // Where the states after a break were seen means nothing, and would hide the break.
            if (isBroken && annotation->children[i].id != m_selected) {
                continue;
            }
            const std::optional<Step> step = add(judged.child(i), context);
            if (isOrder && !isBroken && previous && step && *previous < *step) {
                m_marks.arrows.push_back({*previous, *step, false, context.isSelected});
            }
            previous = step ? step : previous;
            isBroken = isBroken || (result->reversed && result->reversed->later == annotation->children[i].id);
            context.isFirstMiss = context.isFirstMiss && (!isOrder || result->children[i].isMet());
        }
        if (const auto& pair = result->reversed) {
            m_marks.arrows.push_back({pair->earlierStep, pair->laterStep, true, context.isSelected});
            markReversed(*annotation, *pair, context);
        }
        return result->step ? result->step : previous;
    }

    std::optional<Step> addLeaf(const Judged& judged, const Context& context) {
        const auto& [leaf, result, after] = judged;
        if (result->step) {
            const bool isForbidden = context.isForbidden || !result->isMet();
            Mark& seen = mark(*leaf, *result->step, isForbidden ? Mark::State::Forbidden : Mark::State::Met, context);
            if (const CallQuery* call = callQuery(leaf->kind)) {
                seen.label = tr("calls %1").arg(toQString(call->callee));
            } else if (const ImportQuery* import = importQuery(leaf->kind)) {
                seen.label = tr("imports %1").arg(toQString(import->module));
            } else if (const auto* forbidden = std::get_if<ForbidTypeAnnotation>(&leaf->kind)) {
                seen.label = tr("uses %1").arg(toQString(forbidden->type));
            }
            return result->step;
        }
        if (result->reason != Reason::NotSeen || context.isForbidden || !context.isFirstMiss) {
            return std::nullopt;
        }
        if (!(context.isSelected && std::exchange(m_owesMiss, false)) && m_missesLeft-- <= 0) {
            return std::nullopt;
        }
        const auto nearest = m_nearest.to(*leaf, after);
        if (!nearest) {
            return std::nullopt;
        }
        Mark& missed = mark(*leaf, nearest->step, Mark::State::Missed, context);
        missed.label = tr("never %1").arg(missed.label);
        missed.detail =
            tr("Never seen. The nearest value is here, and differs: %1").arg(toQString(nearest->difference));
        return nearest->step;
    }

    /// The last chance for the later leaf need not be where it first matched.
    void markReversed(const Annotation& order, const ReversedPair& pair, const Context& context) {
        const auto early = std::ranges::find(m_marks.marks.rbegin(), m_marks.marks.rend(), pair.later, &Mark::id);
        if (early != m_marks.marks.rend()) {
            early->step = pair.laterStep;
            early->state = Mark::State::Missed;
            early->selected = early->selected || context.isSelected;
            early->detail =
                tr("Should come after %1").arg(toQString(describe(*findAnnotation(order.children, pair.earlier))));
        }
    }

    Mark& mark(const Annotation& leaf, Step step, Mark::State state, const Context& context) {
        constexpr std::size_t labelLength = 32;
        return m_marks.marks.emplace_back(
            Mark{leaf.id, step, state, context.isSelected, toQString(describe(leaf, labelLength))});
    }

    NearestValues& m_nearest;
    AnnotationId m_selected;
    int m_missesLeft = 0;
    bool m_owesMiss = false;
    Marks m_marks;
};

} // namespace

Evidence::Evidence(const Reference& reference, const ReferenceResult& result, const FootprintIndex& index,
                   Evaluator& evaluator)
    : m_reference(reference), m_result(result), m_evaluator(evaluator),
      m_nearest(std::make_unique<NearestValues>(index, evaluator)),
      m_standings(standingsOf(reference.annotations, result.results)) {}

Evidence::~Evidence() = default;

AnnotationId Evidence::culprit() const {
    for (std::size_t i = 0; i < m_result.results.size(); ++i) {
        if (const AnnotationResult& result = m_result.results[i]; result.counts && !result.isMet()) {
            return Judged{&m_reference.annotations[i], &result}.culprit().annotation->id;
        }
    }
    return 0;
}

std::optional<Explanation> Evidence::explanationOf(AnnotationId id) const {
    std::optional<Judged> judged;
    for (std::size_t i = 0; !judged && i < m_result.results.size(); ++i) {
        judged = Judged{&m_reference.annotations[i], &m_result.results[i]}.find(id);
    }
    if (!judged) {
        return std::nullopt;
    }
    Explanation explanation{m_standings.value(id)};
    Explainer explainer(*m_nearest, m_evaluator, explanation);
    if (const AnnotationResult* order = orderBrokenBy(m_result.results, id)) {
        explainer.addReversal(*findAnnotation(m_reference.annotations, order->id), *order->reversed);
        return explanation;
    }
    const Judged culprit = judged->culprit();
    if (culprit.annotation != judged->annotation) {
        explainer.addTally(*judged->result);
    }
    explainer.add(culprit);
    if (const auto& origin = judged->annotation->origin; origin && judged->result->isMet()) {
        explainer.addOrigin(*origin);
    }
    return explanation;
}

Marks Evidence::marks(AnnotationId selected) const {
    MarkMaker maker(*m_nearest, m_evaluator.footprint().stepCount(), selected);
    for (std::size_t i = 0; i < m_result.results.size(); ++i) {
        maker.addTopLevel({&m_reference.annotations[i], &m_result.results[i]});
    }
    return maker.take();
}

} // namespace waymark::ui
