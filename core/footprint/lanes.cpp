#include "core/footprint/lanes.h"

#include <map>

namespace waymark {

namespace {

/// How often a site was reached, and when first.
struct SiteUse {
    std::size_t count = 0;
    Step first = 0;
};

std::vector<SiteUse> countSiteUses(const Footprint& footprint) {
    std::vector<SiteUse> uses(footprint.sites.size());
    for (Step step = footprint.stepCount(); step-- > 0;) {
        SiteUse& use = uses[footprint.observations[step].site];
        ++use.count;
        use.first = step;
    }
    return uses;
}

/// A site of the function whose variable the site `id` sets. That is `id` itself, unless the variable is a global or
/// belongs to a function around it that is under way at `step`. A closure that has outlived its maker keeps its own.
SiteId homeOf(const CallIndex& calls, SiteId id, Step step) {
    const Footprint& footprint = calls.footprint();
    const std::optional<std::string>& owner = footprint.sites[id].owner;
    if (!owner) {
        return id;
    }
    const auto isOwners = [&](const Site& site) {
        return site.file == footprint.sites[id].file && site.function == *owner;
    };
    if (owner->empty()) {
        const auto found = std::ranges::find_if(footprint.sites, isOwners);
        return found != footprint.sites.end() ? static_cast<SiteId>(found - footprint.sites.begin()) : id;
    }
    for (const CallId call : calls.stackAt(step)) {
        if (const SiteId heading = footprint.calls[call].site; isOwners(footprint.sites[heading])) {
            return heading;
        }
    }
    return id;
}

/// A lane before it is filled.
struct LanePlan {
    Lane lane;
    std::vector<SiteId> sites;
    bool isSetFromWithin = false;
    SiteUse use{.first = std::numeric_limits<Step>::max()};
};

Lane::Role roleOf(const Site& site) {
    if (site.kind == ObservationKind::Returned) {
        return Lane::Role::Returns;
    }
    const bool isRead = site.kind == ObservationKind::Read || site.kind == ObservationKind::Computed;
    return site.variable.empty() || isRead ? Lane::Role::Results : Lane::Role::Variable;
}

std::vector<LanePlan> planLanes(const CallIndex& calls) {
    const Footprint& footprint = calls.footprint();
    const std::vector<SiteUse> uses = countSiteUses(footprint);

    std::map<std::tuple<FunctionId, Lane::Role, std::string_view>, LanePlan> byName;
    std::vector<Step> firstOfFunction(calls.functionCount(), std::numeric_limits<Step>::max());
    for (SiteId id = 0; id < footprint.sites.size(); ++id) {
        const Site& site = footprint.sites[id];
        if (uses[id].count == 0 || !isValueKind(site.kind)) {
            continue;
        }
        const Lane::Role role = roleOf(site);
        const SiteId home = role == Lane::Role::Variable ? homeOf(calls, id, uses[id].first) : id;
        const FunctionId function = calls.functionOf(home);
        const std::string_view variable = role == Lane::Role::Variable ? site.variable : std::string_view();
        LanePlan& plan = byName[{function, role, variable}];
        plan.lane = {role, function, footprint.sites[home].function, std::string(variable)};
        plan.sites.push_back(id);
        plan.isSetFromWithin = plan.isSetFromWithin || (home != id && !plan.lane.function.empty());
        plan.use = {plan.use.count + uses[id].count, std::min(plan.use.first, uses[id].first)};
        firstOfFunction[function] = std::min(firstOfFunction[function], uses[id].first);
    }

    std::vector<LanePlan> plans;
    plans.reserve(byName.size());
    for (auto& [name, plan] : byName) {
        plans.push_back(std::move(plan));
    }
    std::ranges::sort(plans, {}, [&](const LanePlan& plan) {
        const Lane& lane = plan.lane;
        return std::tuple(firstOfFunction[lane.functionId], lane.role, isPath(lane.variable), plan.use.first);
    });
    return plans;
}

/// Follows the calls along the steps, which is quicker than searching for the call of each.
class CallSweep {
public:
    explicit CallSweep(const CallIndex& calls) : m_calls(calls), m_open(calls.functionCount()) {}

    /// The latest call of `function` that spans `step`, or noCall. Steps must not decrease from one use to the next.
    CallId callAt(FunctionId function, Step step) {
        const Column<Call>& calls = m_calls.footprint().calls;
        for (; m_next < calls.size() && calls[m_next].begin <= step; ++m_next) {
            openCalls(m_calls.functionOf(calls[m_next].site), calls[m_next].begin).push_back(m_next);
        }
        const std::vector<CallId>& open = openCalls(function, step);
        return open.empty() ? noCall : open.back();
    }

private:
    std::vector<CallId>& openCalls(FunctionId function, Step step) {
        std::vector<CallId>& open = m_open[function];
        while (!open.empty() && m_calls.footprint().calls[open.back()].end <= step) {
            open.pop_back();
        }
        return open;
    }

    const CallIndex& m_calls;
    std::vector<std::vector<CallId>> m_open;
    CallId m_next = 0;
};

} // namespace

std::span<const Step> Lane::stepsIn(StepRange range) const {
    const auto first = std::ranges::lower_bound(steps, range.begin);
    return {first, std::lower_bound(first, steps.end(), range.end)};
}

Lanes::Lanes(const CallIndex& calls)
    : m_calls(&calls), m_laneOfSite(calls.footprint().sites.size()), m_lanesOfFunction(calls.functionCount()) {
    std::vector<char> isSetFromWithin;
    for (LanePlan& plan : planLanes(calls)) {
        isSetFromWithin.push_back(plan.isSetFromWithin ? 1 : 0);
        const auto id = static_cast<LaneId>(m_lanes.size());
        for (const SiteId site : plan.sites) {
            m_laneOfSite[site] = id;
        }
        auto& [first, last] = m_lanesOfFunction[plan.lane.functionId];
        first = last == 0 ? id : first;
        last = id + 1;
        m_lanes.emplace_back(std::move(plan.lane)).steps.reserve(plan.use.count);
    }

    CallSweep sweep(calls);
    std::vector<std::pair<ValueId, CallId>> latest(m_lanes.size(), {noValue, noCall});
    for (Step step = 0; step < footprint().stepCount(); ++step) {
        const Observation& observation = footprint().observations[step];
        const auto id = m_laneOfSite[observation.site];
        if (!id) {
            continue;
        }
        Lane& lane = m_lanes[*id];
        if (lane.role == Lane::Role::Variable) {
            const CallId call = sweep.callAt(lane.functionId, step);
            const std::pair state(observation.value, call);
            // A scope without calls of its own, such as a generator expression's, may have been left in between.
            if (std::exchange(latest[*id], state) == state && (call != noCall || lane.function.empty())) {
                continue;
            }
            if (call != noCall && calls.isReentered(lane.functionId)) {
                lane.stepsByCall.emplace_back(calls.originOf(call), step);
            }
            if (isSetFromWithin[*id] != 0) {
                lane.owners.push_back(call);
            }
        }
        lane.steps.push_back(step);
    }

    for (Lane& lane : m_lanes) {
        if (!std::ranges::is_sorted(lane.stepsByCall)) {
            std::ranges::stable_sort(lane.stepsByCall);
        }
        if (lane.role == Lane::Role::Variable) {
            lane.numbers = Extremes::of(footprint(), lane.steps);
        }
    }
}

std::span<const Lane> Lanes::of(FunctionId function) const {
    const auto [first, last] = m_lanesOfFunction[function];
    return all().subspan(first, last - first);
}

std::optional<LaneId> Lanes::laneAt(Step step) const {
    return m_laneOfSite[footprint().observations[step].site];
}

std::optional<LaneId> Lanes::findLike(const Lane& other) const {
    const auto found = std::ranges::find_if(m_lanes, [&](const Lane& lane) {
        return lane.role == other.role && lane.function == other.function && lane.variable == other.variable;
    });
    return found == m_lanes.end() ? std::nullopt : std::optional(idOf(*found));
}

std::optional<CallId> Lanes::ownerOf(const Lane& lane, std::size_t index) const {
    if (!lane.owners.empty() && lane.owners[index] != noCall) {
        return lane.owners[index];
    }
    return lane.function.empty() ? std::nullopt : m_calls->callAt(lane.steps[index]);
}

StepRange Lanes::lifetime(const Lane& lane, std::size_t index) const {
    StepRange range{lane.steps[index], index + 1 < lane.steps.size() ? lane.steps[index + 1] : footprint().stepCount()};
    if (const auto call = ownerOf(lane, index)) {
        range.end = std::min(range.end, m_calls->steps(*call).end);
    }
    return range;
}

bool isPath(std::string_view variable) {
    return rootOf(variable).size() != variable.size();
}

std::string_view rootOf(std::string_view variable) {
    return variable.substr(0, variable.find_first_of(".[("));
}

} // namespace waymark
