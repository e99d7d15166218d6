#include "core/authoring/candidates.h"

#include "core/authoring/inputs.h"
#include "core/authoring/refresh.h"
#include "core/authoring/sites.h"

#include <algorithm>
#include <array>
#include <set>

namespace waymark {
namespace {

constexpr std::size_t maxStateSources = 64;
constexpr std::size_t maxValueSites = 64;
constexpr std::size_t valuesPerSiteAndTest = 2;
/// A longer value says no more than a short one from the same place, and nobody would read it.
constexpr std::size_t maxSuggestedText = 2000;

/// A range is only one way to write a loop.
bool isTelling(const Literal& value) {
    return value.value().typeName() != "range" && value.text().size() <= maxSuggestedText;
}

/// Whether correct code makes the call or does without it as a matter of taste.
bool isIncidental(std::string_view callee) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"<init>",  "add",      "append",  "charAt",  "copy",   "enumerate", "equals",     "float",    "get",
         "hasNext", "int",      "isEmpty", "items",   "iter",   "iterator",  "isinstance", "intValue", "keys",
         "len",     "length",   "list",    "next",    "print",  "println",   "range",      "set",      "size",
         "str",     "toString", "tuple",   "valueOf", "values", "zip"});
    return std::ranges::count(names, callee.substr(callee.rfind('.') + 1)) > 0;
}

/// The steps of calls that are the same whatever a student names their helpers: those into libraries, and those by
/// which a function that the tests call calls itself.
std::vector<Step> tellingCalls(const Footprint& footprint) {
    std::set<std::string> own;
    std::set<std::string> entries;
    for (const Site& site : footprint.sites) {
        own.insert(site.function);
        own.insert(site.function.substr(0, site.function.rfind('.'))); // Its class.
    }
    for (const Call& call : footprint.calls) {
        if (call.depth == 0) {
            entries.insert(footprint.sites[call.site].function);
        }
    }
    std::vector<Step> steps;
    for (const std::optional<Step>& step : firstSteps(footprint)) {
        if (step && footprint.siteAt(*step).kind == ObservationKind::Called) {
            const std::string callee = footprint.valueAt(*step).bytes();
            const bool isRecursion = callee == footprint.siteAt(*step).function && entries.contains(callee);
            if (isRecursion || (!own.contains(callee) && !isIncidental(callee))) {
                steps.push_back(*step);
            }
        }
    }
    return steps;
}

Candidate callCandidate(Annotation annotation, Candidate::Sort sort) {
    const CallQuery& query = *callQuery(annotation.kind);
    const std::string source = std::string(kindInfo(annotation.kind).key) + ' ' + query.callee;
    sort = query.scope.function.empty() ? sort : Candidate::Sort::Recursion;
    return {std::move(annotation), sort, {}, source};
}

std::vector<StateSource> stateSources(const Lanes& lanes) {
    const Footprint& footprint = lanes.footprint();
    std::vector<StateSource> sources;
    std::vector<StateSource> expressions;
    for (const std::optional<Step>& step : firstSteps(footprint)) {
        if (step && footprint.siteAt(*step).kind == ObservationKind::Pass) {
            for (std::string& variable : variablesOfLoop(footprint, *step)) {
                sources.push_back({Origin::Pointing::Passes, *step, std::move(variable)});
            }
        } else if (step && footprint.siteAt(*step).kind == ObservationKind::Read) {
            expressions.push_back({Origin::Pointing::Expression, *step});
        }
    }
    for (const Lane& lane : lanes.all()) {
        if (lane.role != Lane::Role::Results && lane.steps.size() > 1) {
            sources.push_back({Origin::Pointing::States, lane.steps.front()});
        }
    }
    sources.insert(sources.end(), expressions.begin(), expressions.end());
    sources.resize(std::min(sources.size(), maxStateSources));
    return sources;
}

bool isInInnerLoop(const Footprint& footprint, Step step) {
    const Site& site = footprint.siteAt(step);
    return std::ranges::any_of(footprint.sites, [&](const Site& pass) {
        return pass.kind == ObservationKind::Pass && pass.file == site.file && pass.function == site.function &&
               pass.loopLine < site.loopLine && site.loopLine <= pass.loopEndLine;
    });
}

Candidate::Sort sortOfOrder(const Annotation& order) {
    const bool hasStructure = std::ranges::any_of(order.children, [](const Annotation& state) {
        const Value value = valueQuery(state.kind)->expected.value();
        return value.begin() != Value::end();
    });
    if (!hasStructure) {
        return Candidate::Sort::Numbers;
    }
    return order.origin->pointing == Origin::Pointing::Passes ? Candidate::Sort::PassStates : Candidate::Sort::States;
}

/// Points at everything in one run.
class Gatherer {
public:
    Gatherer(const FootprintIndex& index, const std::string& submission)
        : m_footprint(index.footprint()), m_calls(m_footprint), m_lanes(m_calls), m_pointer(index, m_lanes, submission),
          m_evaluator(index) {
        for (TestId test = 0; test < std::min(m_footprint.tests.size(), maxOrderTests); ++test) {
            m_tests.push_back(test);
        }
        if (m_tests.empty()) {
            m_tests.push_back(noTest);
        }
    }

    std::vector<Candidate> requirements(const std::stop_token& stop) && {
        for (const StateSource& source : stateSources(m_lanes)) {
            if (!stop.stop_requested()) {
                addOrders(source);
            }
        }
        std::size_t sites = 0;
        for (const std::optional<Step>& step : firstSteps(m_footprint)) {
            const ObservationKind kind = step ? m_footprint.siteAt(*step).kind : ObservationKind::Pass;
            if ((kind == ObservationKind::Computed || kind == ObservationKind::Changed) && ++sites <= maxValueSites &&
                !stop.stop_requested()) {
                addValues(*step);
            }
        }
        for (const Step step : tellingCalls(m_footprint)) {
            m_found.push_back(callCandidate(m_pointer.require(step).annotation, Candidate::Sort::RequiredCall));
        }
        return std::move(m_found);
    }

    std::vector<Candidate> prohibitions() && {
        for (const Step step : tellingCalls(m_footprint)) {
            m_found.push_back(callCandidate(m_pointer.forbid(step).annotation, Candidate::Sort::ForbiddenCall));
        }
        return std::move(m_found);
    }

private:
    /// Nothing where pointing refuses or cautions, or the inputs would do.
    std::optional<Annotation> sound(const std::function<Proposal()>& point) {
        try {
            Proposal proposal = point();
            const bool wasCutShort = proposal.annotation.children.size() == maxOrderStates;
            if ((proposal.caution.empty() || wasCutShort) && !isMetByInputs(proposal.annotation, m_evaluator)) {
                return std::move(proposal.annotation);
            }
        } catch (const Error&) {
            return std::nullopt;
        }
        return std::nullopt;
    }

    void add(Annotation annotation, Candidate::Sort sort, std::string source, bool isDetail) {
        Origin origin = *annotation.origin;
        origin.submission.clear();
        m_found.push_back({std::move(annotation), sort, describe(origin), std::move(source), isDetail});
    }

    void addOrders(const StateSource& source) {
        // The passes and the states of one variable are two views of the same thing.
        const Site& site = m_footprint.siteAt(source.example);
        const std::string& variable = source.pointing == Origin::Pointing::Passes ? source.variable : site.variable;
        const std::string name =
            "order " + site.function + ' ' + (variable.empty() ? expressionAt(m_footprint, site) : variable);
        for (const TestId test : m_tests) {
            auto order = sound([&] { return m_pointer.requireStates(source, test); });
            if (order && order->children.size() > 1) {
                const Candidate::Sort sort = sortOfOrder(*order);
                // What a whole pass makes of a container is no detail, whichever line changed it last.
                const std::vector<Step> steps = sort == Candidate::Sort::PassStates
                                                    ? std::vector<Step>{source.example}
                                                    : statesOf(m_lanes, source, test, maxOrderStates);
                add(std::move(*order), sort, name,
                    std::ranges::any_of(steps, [this](Step step) { return isInInnerLoop(m_footprint, step); }));
            }
        }
    }

    void addValues(Step example) {
        for (const TestId test : m_tests) {
            const std::vector<Step> steps = statesOf(m_lanes, {Origin::Pointing::Expression, example}, test, 64);
            // The first values are those that every method starts from, and the last those at which it ends.
            const std::size_t count = std::min(steps.size(), valuesPerSiteAndTest);
            for (std::size_t pick = 1; pick <= count; ++pick) {
                auto value = sound([&] { return m_pointer.require(steps[pick * steps.size() / (count + 1)]); });
                if (value && isTelling(valueQuery(value->kind)->expected)) {
                    add(std::move(*value), Candidate::Sort::Value,
                        "value " + std::to_string(m_footprint.siteAt(example).line),
                        isInInnerLoop(m_footprint, example));
                }
            }
        }
    }

    const Footprint& m_footprint;
    CallIndex m_calls;
    Lanes m_lanes;
    Pointer m_pointer;
    Evaluator m_evaluator;
    std::vector<TestId> m_tests;
    std::vector<Candidate> m_found;
};

} // namespace

std::vector<Candidate> requirementsFrom(const FootprintIndex& index, const std::string& submission,
                                        const std::stop_token& stop) {
    return Gatherer(index, submission).requirements(stop);
}

std::vector<Candidate> prohibitionsFrom(const FootprintIndex& index) {
    return Gatherer(index, {}).prohibitions();
}

} // namespace waymark
