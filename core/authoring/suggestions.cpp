#include "core/authoring/suggestions.h"

#include "core/authoring/candidates.h"
#include "core/authoring/refresh.h"

#include <algorithm>
#include <map>
#include <set>

namespace waymark {
namespace {

constexpr std::size_t maxSuggestionsOfASort = 3;
/// An order of more states is no surer, and takes longer to read.
constexpr std::size_t idealOrderStates = 8;
/// So many good runs must share a detail before it counts as part of the method.
constexpr std::size_t goodRunsThatVouch = 4;

bool passesItsTests(const Footprint& run) {
    return canRefreshFrom(run, {}) && run.violations.empty();
}

/// Whether both ask for the same, whatever their messages, points and origins, and however they match a value.
bool asksTheSame(const Annotation& one, const Annotation& other) {
    if (one.is<ValueAnnotation>() && other.is<ValueAnnotation>()) {
        return valueQuery(one.kind)->expected == valueQuery(other.kind)->expected;
    }
    return one.kind == other.kind && std::ranges::equal(one.children, other.children, asksTheSame);
}

/// Whether a run that meets `known` has what `wanted` asks for: the same, or some of an order's states in that order.
bool covers(const Annotation& known, const Annotation& wanted) {
    if (!known.is<BeforeAnnotation>()) {
        return asksTheSame(known, wanted);
    }
    auto next = known.children.begin();
    const auto comesLater = [&](const Annotation& state) {
        next =
            std::find_if(next, known.children.end(), [&](const Annotation& each) { return asksTheSame(each, state); });
        return next != known.children.end();
    };
    return wanted.is<BeforeAnnotation>() ? std::ranges::all_of(wanted.children, comesLater) : comesLater(wanted);
}

/// Whether `later` fails the same runs as `earlier`, by much the same states.
bool repeats(const Suggestion& earlier, const Annotation& later, const std::vector<std::string>& badFailing) {
    const auto shared = std::ranges::count_if(later.children, [&](const Annotation& state) {
        return std::ranges::any_of(earlier.annotation.children,
                                   [&](const Annotation& other) { return asksTheSame(state, other); });
    });
    return asksTheSame(earlier.annotation, later) ||
           (2 * shared > std::ssize(later.children) && earlier.badFailing == badFailing);
}

/// A candidate with how the runs fare on it.
struct Weighed {
    Candidate candidate;
    Suggestion result;
    /// It is what is left of an order once the states that some good run lacks are taken out.
    bool isTrimmed = false;
};

/// Goes through the runs twice: to find candidates, then to weigh them.
class Suggester {
public:
    Suggester(std::span<const Reference> references, std::optional<std::size_t> target, const CodeRunner& runner,
              const std::stop_token& stop)
        : m_references(references), m_target(target ? &references[*target] : nullptr), m_runner(runner), m_stop(stop) {}

    std::optional<Suggestions> run(std::span<const MarkedRun> runs) {
        for (const auto pass : {&Suggester::gather, &Suggester::weigh}) {
            for (const MarkedRun& marked : runs) {
                const std::shared_ptr<const Footprint> footprint = marked.load(m_stop);
                if (!footprint || m_stop.stop_requested()) {
                    return std::nullopt;
                }
                const FootprintIndex index(*footprint);
                Evaluator evaluator(index, m_runner);
                if (!marked.isGood || !isGoodByAnotherMethod(evaluator)) {
                    (this->*pass)(marked, index, evaluator);
                }
            }
        }
        rank();
        return std::move(m_all);
    }

private:
    [[nodiscard]] bool satisfiesTarget(Evaluator& evaluator) const {
        return m_target == nullptr || evaluator.evaluate(*m_target).satisfied;
    }

    [[nodiscard]] bool isGoodByAnotherMethod(Evaluator& evaluator) const {
        const auto isSatisfied = [&](const Reference& reference) { return evaluator.evaluate(reference).satisfied; };
        return (m_target == nullptr || !satisfiesTarget(evaluator)) && std::ranges::any_of(m_references, isSatisfied);
    }

    void gather(const MarkedRun& marked, const FootprintIndex& index, Evaluator& evaluator) {
        if (!marked.isGood) {
            for (Candidate& candidate : prohibitionsFrom(index)) {
                if (m_prohibitions.insert(candidate.source).second) {
                    m_weighed.push_back({std::move(candidate)});
                }
            }
        } else if (!m_hasModel && passesItsTests(index.footprint())) {
            // Whatever all good runs have, any one of them has.
            m_hasModel = true;
            for (Candidate& candidate : requirementsFrom(index, marked.submission.value_or(""), m_stop)) {
                addRequirement(std::move(candidate), marked.submission.has_value());
            }
        } else if (passesItsTests(index.footprint())) {
            trimOrders(evaluator);
        }
    }

    void addRequirement(Candidate candidate, bool keepsOrigin) {
        if (!keepsOrigin) {
            candidate.annotation.origin.reset();
        }
        m_weighed.push_back({candidate});
        // What is left of a run of numbers is met by chance.
        if (!candidate.annotation.children.empty() && candidate.sort != Candidate::Sort::Numbers) {
            candidate.annotation.origin.reset(); // A refresh would bring the other states back.
            candidate.place = "some of " + candidate.place;
            m_weighed.push_back({.candidate = std::move(candidate), .isTrimmed = true});
        }
    }

    void trimOrders(Evaluator& evaluator) {
        std::erase_if(m_weighed, [&](Weighed& each) {
            std::vector<Annotation>& states = each.candidate.annotation.children;
            if (each.isTrimmed) {
                std::erase_if(states, [&](const Annotation& state) { return !evaluator.nextMatch(state); });
            }
            return each.isTrimmed && states.size() < 2;
        });
    }

    void weigh(const MarkedRun& marked, const FootprintIndex& index, Evaluator& evaluator) {
        const bool isUncaught = !marked.isGood && passesItsTests(index.footprint()) && satisfiesTarget(evaluator);
        ++(marked.isGood ? m_all.goodRuns : m_all.badRuns);
        m_all.uncaughtRuns += isUncaught ? 1 : 0;
        for (Weighed& each : m_weighed) {
            const Verdict verdict = evaluator.evaluate(each.candidate.annotation).verdict;
            if (marked.isGood && verdict != Verdict::Met) {
                each.result.goodFailing.push_back(marked.name);
            } else if (!marked.isGood && verdict == Verdict::Unmet) {
                each.result.badFailing.push_back(marked.name);
                each.result.newlyCaught += isUncaught ? 1 : 0;
            }
        }
    }

    /// From 0 to 2: the shares that it fails of the bad runs, and of those that pass as things are.
    [[nodiscard]] double catchRate(const Suggestion& result) const {
        const auto share = [](std::size_t part, std::size_t whole) {
            return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
        };
        return share(result.badFailing.size(), m_all.badRuns) + share(result.newlyCaught, m_all.uncaughtRuns);
    }

    [[nodiscard]] bool isWorthShowing(const Weighed& each) const {
        const Suggestion& result = each.result;
        const auto coversIt = [&](const Annotation& known) { return covers(known, each.candidate.annotation); };
        // It must fail a larger share of the bad runs than of the good.
        const bool separates =
            m_all.badRuns == 0 ? result.goodFailing.empty()
                               : result.badFailing.size() * m_all.goodRuns > result.goodFailing.size() * m_all.badRuns;
        return separates && (m_target == nullptr || std::ranges::none_of(m_target->annotations, coversIt));
    }

    /// To fail a good student is worse than to pass a bad one, so fairness comes before all else.
    void rank() {
        std::ranges::stable_sort(m_weighed, {}, [this](const Weighed& each) {
            const std::size_t states = each.candidate.annotation.children.size();
            const bool isDoubtful = each.candidate.isDetail && (m_all.goodRuns < goodRunsThatVouch ||
                                                                each.candidate.sort == Candidate::Sort::Numbers);
            return std::tuple(each.result.goodFailing.size(), isDoubtful, -catchRate(each.result), each.candidate.sort,
                              each.isTrimmed, std::max(states, idealOrderStates) - std::min(states, idealOrderStates));
        });
        std::set<std::string> sources;
        std::map<Candidate::Sort, std::size_t> ofSort;
        for (Weighed& each : m_weighed) {
            const auto isSame = [&](const Suggestion& other) {
                return repeats(other, each.candidate.annotation, each.result.badFailing);
            };
            // If the best variant of an idea is in the reference, the others would only repeat it.
            if (sources.insert(each.candidate.source).second && isWorthShowing(each) &&
                std::ranges::none_of(m_all.ranked, isSame) && ++ofSort[each.candidate.sort] <= maxSuggestionsOfASort) {
                each.result.annotation = std::move(each.candidate.annotation);
                each.result.place = std::move(each.candidate.place);
                m_all.ranked.push_back(std::move(each.result));
            }
        }
    }

    std::span<const Reference> m_references;
    const Reference* m_target;
    const CodeRunner& m_runner;
    const std::stop_token& m_stop;
    bool m_hasModel = false;
    std::set<std::string> m_prohibitions;
    std::vector<Weighed> m_weighed;
    Suggestions m_all;
};

} // namespace

std::optional<Suggestions> suggest(std::span<const MarkedRun> runs, std::span<const Reference> references,
                                   std::optional<std::size_t> target, const CodeRunner& runner,
                                   const std::stop_token& stop) {
    return Suggester(references, target, runner, stop).run(runs);
}

} // namespace waymark
