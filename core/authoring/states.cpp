#include "core/authoring/states.h"

#include "core/authoring/sites.h"
#include "core/footprint/navigation.h"

#include <algorithm>
#include <map>

namespace waymark {
namespace {

bool setsVariable(const Site& site) {
    return !site.variable.empty() && (site.kind == ObservationKind::Assigned || site.kind == ObservationKind::Changed);
}

bool spansLine(const Site& pass, std::uint32_t file, std::uint32_t line) {
    return pass.file == file && pass.loopLine <= line && line <= pass.loopEndLine;
}

bool isSetInLoop(const Site& site, const Site& pass) {
    return setsVariable(site) && site.function == pass.function && spansLine(pass, site.file, site.line);
}

/// A pass ends in the state that it set last. Calls are kept apart, since a loop may call its own function.
void appendPassEnds(const Lanes& lanes, const StateSource& source, StepRange range, std::size_t enough,
                    std::vector<Step>& states) {
    const Footprint& footprint = lanes.footprint();
    const SiteId pass = footprint.observations[source.example].site;
    std::vector<bool> setsState;
    setsState.reserve(footprint.sites.size());
    for (const Site& site : footprint.sites) {
        setsState.push_back(site.variable == source.variable && isSetInLoop(site, footprint.sites[pass]));
    }
    std::map<std::optional<CallId>, Step> latest;
    for (Step step = range.begin; step < range.end; ++step) {
        const SiteId site = footprint.observations[step].site;
        if (setsState[site]) {
            latest[lanes.calls().callAt(step)] = step;
        } else if (site == pass) {
            if (auto ended = latest.extract(lanes.calls().callAt(step))) {
                states.push_back(ended.mapped());
            }
            if (states.size() + latest.size() >= enough) {
                break;
            }
        }
    }
    for (const auto& [call, step] : latest) {
        states.push_back(step);
    }
    std::ranges::sort(states);
}

void appendStepsOfSite(const Footprint& footprint, SiteId site, StepRange range, std::size_t enough,
                       std::vector<Step>& states) {
    for (Step step = range.begin; step < range.end && states.size() < enough; ++step) {
        if (footprint.observations[step].site == site) {
            states.push_back(step);
        }
    }
}

std::optional<Step> innermostPass(const Footprint& footprint, std::span<const std::optional<Step>> first,
                                  std::uint32_t file, std::uint32_t line) {
    std::optional<Step> innermost;
    for (SiteId id = 0; id < first.size(); ++id) {
        const Site& site = footprint.sites[id];
        if (first[id] && site.kind == ObservationKind::Pass && spansLine(site, file, line) &&
            (!innermost || site.loopLine > footprint.siteAt(*innermost).loopLine)) {
            innermost = first[id];
        }
    }
    return innermost;
}

} // namespace

std::vector<StepRange> stepsOfTest(const Footprint& footprint, TestId test) {
    std::vector<StepRange> ranges;
    if (test == noTest) {
        ranges.push_back({0, footprint.phases.empty() ? footprint.stepCount() : footprint.phases.front().begin});
    }
    for (std::size_t phase = 0; phase < footprint.phases.size(); ++phase) {
        if (footprint.phases[phase].test == test) {
            ranges.push_back(stepsOfPhase(footprint, phase));
        }
    }
    return ranges;
}

std::vector<Step> statesOf(const Lanes& lanes, const StateSource& source, TestId test, std::size_t enough) {
    const Footprint& footprint = lanes.footprint();
    std::vector<Step> states;
    for (const StepRange range : stepsOfTest(footprint, test)) {
        if (source.pointing == Origin::Pointing::Passes) {
            appendPassEnds(lanes, source, range, enough, states);
        } else if (source.pointing != Origin::Pointing::States) {
            appendStepsOfSite(footprint, footprint.observations[source.example].site, range, enough, states);
        } else if (const auto lane = lanes.laneAt(source.example)) {
            const auto steps = lanes[*lane].stepsIn(range);
            std::ranges::copy(steps.first(std::min(steps.size(), enough)), std::back_inserter(states));
        }
    }
    return states;
}

std::vector<std::string> variablesOfLoop(const Footprint& footprint, Step pass) {
    const Site& loop = footprint.siteAt(pass);
    std::vector<const Site*> sites;
    for (const Site& site : footprint.sites) {
        if (isSetInLoop(site, loop)) {
            sites.push_back(&site);
        }
    }
    std::ranges::stable_sort(sites, {}, [&](const Site* site) {
        // `self.items` holds only data, while `self` also brings in the names of a class and its fields.
        const bool isPart = site->variable.find('[') != std::string::npos;
        return std::tuple(site->line == loop.loopLine, site->kind != ObservationKind::Changed,
                          site->variable == "self" || site->variable == "this", isPart, site->line);
    });
    std::vector<std::string> variables;
    for (const Site* site : sites) {
        if (std::ranges::find(variables, site->variable) == variables.end()) {
            variables.push_back(site->variable);
        }
    }
    return variables;
}

LineSources sourcesOnLine(const Footprint& footprint, std::uint32_t file, std::uint32_t line) {
    const auto first = firstSteps(footprint);
    const std::optional<Step> pass = innermostPass(footprint, first, file, line);
    LineSources sources;
    std::vector<StateSource> expressions;
    std::vector<std::string> setHere;
    for (SiteId id = 0; id < first.size(); ++id) {
        const Site& site = footprint.sites[id];
        if (!first[id] || site.file != file || site.line != line) {
            continue;
        }
        if (site.kind == ObservationKind::Called) {
            sources.calls.push_back(*first[id]);
        } else if (setsVariable(site) && pass) {
            setHere.push_back(site.variable);
        } else if (setsVariable(site)) {
            sources.states.push_back({Origin::Pointing::States, *first[id]});
        } else if (site.kind == ObservationKind::Read || site.kind == ObservationKind::Returned) {
            expressions.push_back({Origin::Pointing::Expression, *first[id]});
        }
    }
    if (pass) {
        std::vector<std::string> variables = variablesOfLoop(footprint, *pass);
        if (line != footprint.siteAt(*pass).loopLine) {
            std::ranges::stable_partition(variables,
                                          [&](const auto& name) { return std::ranges::count(setHere, name); });
        }
        for (std::string& variable : variables) {
            sources.states.push_back({Origin::Pointing::Passes, *pass, std::move(variable)});
        }
    }
    sources.states.insert(sources.states.end(), expressions.begin(), expressions.end());
    return sources;
}

} // namespace waymark
