#include "core/footprint/run_comparison.h"

#include "core/footprint/navigation.h"
#include "core/value/family.h"
#include "core/value/summary.h"

#include <map>

namespace waymark {

namespace {

/// Which values count as states. Each level includes those before it.
enum class StateLevel : std::uint8_t { ChangedContainers, Containers, Everything };

/// From the first to the last step of each test, by name. A script is one test without a name.
std::map<std::string_view, StepRange> stepsOfTests(const Footprint& footprint) {
    std::map<std::string_view, StepRange> tests;
    if (footprint.phases.empty() && footprint.stepCount() > 0) {
        tests[{}] = {0, footprint.stepCount()};
    }
    for (std::size_t phase = 0; phase < footprint.phases.size(); ++phase) {
        const TestId test = footprint.phases[phase].test;
        if (const StepRange steps = stepsOfPhase(footprint, phase); test != whileLoading && !steps.empty()) {
            const std::string_view name =
                test < footprint.tests.size() ? footprint.tests[test].name : std::string_view();
            tests.try_emplace(name, steps).first->second.end = steps.end;
        }
    }
    return tests;
}

/// What one run did in one test.
class TestStates {
public:
    TestStates(ComparedRun run, const StoreLoci& loci, StepRange steps)
        : m_run(run), m_footprint(run.lanes.footprint()), m_loci(loci), m_steps(steps) {
        std::vector<ValueId> values;
        for (Step step = steps.begin; step < steps.end; ++step) {
            if (run.lanes.laneAt(step)) {
                values.push_back(m_footprint.observations[step].value);
            }
        }
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        m_seen.reserve(values.size());
        std::ranges::transform(values, std::back_inserter(m_seen), [&](ValueId id) { return loci[id]; });
        std::ranges::sort(m_seen);
    }

    /// The first state that `other` never has. Absence needs a whole record.
    [[nodiscard]] std::optional<Step> firstAbsentFrom(const TestStates& other, StateLevel level) const {
        const TestId test = other.m_footprint.testAt(other.m_steps.begin);
        if (std::ranges::count(other.m_footprint.gaps, test, &Gap::test) > 0) {
            return std::nullopt;
        }
        return find([&](Step step) { return isState(step, level) && !other.has(*this, step); });
    }

    /// What this run has in place of the state that `other` has at `step`.
    [[nodiscard]] Step counterpart(const TestStates& other, Step step) const {
        const auto isOwn = [&](Step own) { return !other.has(*this, own); };
        if (const auto shared = lastSharedState(other, step)) {
            const auto later = m_run.lanes[*m_run.lanes.laneAt(*shared)].stepsIn({*shared + 1, m_steps.end});
            const auto parting = std::ranges::find_if(later, isOwn);
            return parting != later.end() ? *parting : later.empty() ? *shared : later.front();
        }
        const Family family = familyOf(other.m_footprint.valueAt(step).kind());
        const auto isAlike = [&](Step own) {
            return isState(own, StateLevel::Everything) && areAlike(familyOf(m_footprint.valueAt(own).kind()), family);
        };
        const auto parting = find([&](Step own) { return isAlike(own) && isOwn(own); });
        return parting ? *parting : find(isAlike).value_or(m_steps.end - 1);
    }

private:
    template <typename Predicate>
    [[nodiscard]] std::optional<Step> find(Predicate isWanted) const {
        for (Step step = m_steps.begin; step < m_steps.end; ++step) {
            if (isWanted(step) && m_footprint.testAt(step) != whileLoading) {
                return step;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Locus locusAt(Step step) const { return m_loci[m_footprint.observations[step].value]; }

    [[nodiscard]] bool isState(Step step, StateLevel level) const {
        const auto lane = m_run.lanes.laneAt(step);
        if (!lane || m_run.lanes[*lane].role == Lane::Role::Results) {
            return false;
        }
        const Site& site = m_footprint.siteAt(step);
        if (site.kind == ObservationKind::Input ||
            (level == StateLevel::ChangedContainers && site.kind != ObservationKind::Changed)) {
            return false;
        }
        // The names of an object's own fields are as free as those of locals, and the fields have their own lanes.
        const Value value = m_footprint.valueAt(step);
        const Kind kind = value.kind();
        return kind != Kind::Opaque && !value.linkTable() && site.variable != "self" && site.variable != "this" &&
               (level == StateLevel::Everything || isContainer(familyOf(kind)));
    }

    /// The margin within which equal values have the same locus, whatever way they are cut into pieces.
    static std::pair<Locus, Locus> around(Locus locus) {
        const double margin = std::isfinite(locus.position) ? 1e-10 * std::abs(locus.position) + 1e-12 : 0;
        return {{locus.shape, locus.position - margin}, {locus.shape, locus.position + margin}};
    }

    /// Whether this test has the value that `other` has at `step`. A shared locus is taken for a yes, since comparing
    /// each of a long list's states in full would be quadratic. A no is made sure of.
    [[nodiscard]] bool has(const TestStates& other, Step step) const {
        const auto [low, high] = around(other.locusAt(step));
        if (const auto next = std::ranges::lower_bound(m_seen, low); next != m_seen.end() && *next <= high) {
            return true;
        }
        return std::ranges::any_of(m_run.index.matching(other.m_footprint.valueAt(step)), [&](ValueId value) {
            const std::span<const Step> steps = m_run.index.steps(value);
            const auto next = std::ranges::lower_bound(steps, m_steps.begin);
            return next != steps.end() && *next < m_steps.end;
        });
    }

    /// Where a variable of this run holds the container that `other` had before its state at `step`.
    [[nodiscard]] std::optional<Step> lastSharedState(const TestStates& other, Step step) const {
        const Lane& lane = other.m_run.lanes[*other.m_run.lanes.laneAt(step)];
        const auto earlier = lane.stepsIn({other.m_steps.begin, step});
        if (earlier.empty() || !isContainer(familyOf(other.m_footprint.valueAt(earlier.back()).kind()))) {
            return std::nullopt;
        }
        const auto window = around(other.locusAt(earlier.back()));
        return find([&](Step own) {
            const auto ownLane = m_run.lanes.laneAt(own);
            return ownLane && m_run.lanes[*ownLane].role == Lane::Role::Variable && locusAt(own) >= window.first &&
                   locusAt(own) <= window.second;
        });
    }

    ComparedRun m_run;
    const Footprint& m_footprint;
    const StoreLoci& m_loci;
    StepRange m_steps;
    std::vector<Locus> m_seen;
};

std::optional<Divergence> findDivergence(const TestStates& own, const TestStates& solution, StateLevel level) {
    if (const auto extra = own.firstAbsentFrom(solution, level)) {
        return Divergence{Divergence::Cause::ExtraState, *extra, solution.counterpart(own, *extra)};
    }
    if (const auto missing = solution.firstAbsentFrom(own, level)) {
        return Divergence{Divergence::Cause::MissingState, own.counterpart(solution, *missing), *missing};
    }
    return std::nullopt;
}

/// Cuts each test in two at its divergence, so that the two states that differ lie one above the other.
std::vector<Stretch> cutAtDivergences(const std::vector<Stretch>& tests, const std::vector<Divergence>& divergences) {
    std::vector<Stretch> stretches;
    for (Stretch test : tests) {
        const auto cut = std::ranges::lower_bound(divergences, test.own.begin, {}, &Divergence::own);
        if (cut != divergences.end() && cut->own < test.own.end && cut->own > test.own.begin &&
            test.solution.contains(cut->solution) && cut->solution > test.solution.begin) {
            stretches.push_back({{test.own.begin, cut->own}, {test.solution.begin, cut->solution}});
            test.own.begin = cut->own;
            test.solution.begin = cut->solution;
        }
        stretches.push_back(test);
    }
    return stretches;
}

std::optional<Step> carryOver(const std::vector<Stretch>& stretches, Step step, StepRange Stretch::* from,
                              StepRange Stretch::* to, bool roundUp) {
    const auto found =
        std::ranges::find_if(stretches, [&](const Stretch& each) { return (each.*from).contains(step); });
    if (found == stretches.end()) {
        return std::nullopt;
    }
    const StepRange source = (*found).*from;
    const StepRange target = (*found).*to;
    const std::uint64_t scaled = std::uint64_t{step - source.begin} * target.size() + (roundUp ? source.size() - 1 : 0);
    return std::min(target.begin + static_cast<Step>(scaled / source.size()), target.end - 1);
}

} // namespace

std::optional<Step> RunComparison::solutionStep(Step own) const {
    return carryOver(stretches, own, &Stretch::own, &Stretch::solution, false);
}

std::optional<Step> RunComparison::ownStep(Step solution) const {
    return carryOver(stretches, solution, &Stretch::solution, &Stretch::own, true);
}

RunComparison compareRuns(ComparedRun own, ComparedRun solution, const std::stop_token& stop) {
    std::vector<Stretch> tests;
    const auto solutionTests = stepsOfTests(solution.lanes.footprint());
    for (const auto& [name, steps] : stepsOfTests(own.lanes.footprint())) {
        if (const auto paired = solutionTests.find(name); paired != solutionTests.end()) {
            tests.push_back({steps, paired->second});
        }
    }
    std::ranges::sort(tests, {}, [](const Stretch& test) { return test.own.begin; });

    const StoreLoci ownLoci(own.lanes.footprint().values);
    const StoreLoci solutionLoci(solution.lanes.footprint().values);
    std::vector<std::pair<TestStates, TestStates>> states;
    for (const Stretch& test : tests) {
        if (!stop.stop_requested()) {
            states.emplace_back(TestStates(own, ownLoci, test.own), TestStates(solution, solutionLoci, test.solution));
        }
    }

    RunComparison comparison;
    for (const StateLevel level : {StateLevel::ChangedContainers, StateLevel::Containers, StateLevel::Everything}) {
        for (const auto& [ownStates, solutionStates] : states) {
            if (const auto found =
                    stop.stop_requested() ? std::nullopt : findDivergence(ownStates, solutionStates, level)) {
                comparison.divergences.push_back(*found);
            }
        }
        if (!comparison.divergences.empty()) {
            break;
        }
    }
    comparison.stretches = cutAtDivergences(tests, comparison.divergences);
    return comparison;
}

} // namespace waymark
