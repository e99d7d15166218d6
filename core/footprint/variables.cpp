#include "core/footprint/variables.h"

#include "core/footprint/navigation.h"

#include <set>

namespace waymark {

namespace {

FunctionId functionOfCall(const Lanes& lanes, CallId call) {
    return lanes.calls().functionOf(lanes.footprint().calls[call].site);
}

/// The variable of `callee` that stands for a caller's, which `before` and `after` show on either side of the call.
/// A footprint does not say which objects are the same, so it is the one that starts and ends as the caller's does.
const Lane* aliasIn(const Lanes& lanes, CallId callee, ValueId before, ValueId after) {
    const StepRange steps = lanes.calls().steps(callee);
    const auto valueAt = [&](Step step) { return lanes.footprint().observations[step].value; };
    for (const Lane& lane : lanes.of(functionOfCall(lanes, callee))) {
        const std::span<const Step> own = lane.stepsIn(steps);
        if (lane.role == Lane::Role::Variable && !own.empty() && valueAt(own.front()) == before) {
            if (const auto last = latestIn(lanes, lane, callee, steps.end - 1); last && valueAt(*last) == after) {
                return &lane;
            }
        }
    }
    return nullptr;
}

/// Where a caller's variable, last seen at `seen`, has been changed since by the calls that it was handed down to.
Step throughCallees(const Lanes& lanes, const Lane* lane, Step seen, std::span<const CallId> callees, Step step) {
    const Footprint& footprint = lanes.footprint();
    Step latest = seen;
    for (const CallId callee : callees) {
        // The caller sees the change as soon as the callee has returned.
        const auto next = neighbour(lane->steps, lanes.calls().steps(callee).end - 1, Direction::Forward);
        if (!next || footprint.siteAt(*next).kind != ObservationKind::Changed) {
            break;
        }
        lane = aliasIn(lanes, callee, footprint.observations[seen].value, footprint.observations[*next].value);
        const auto inside = lane != nullptr ? latestIn(lanes, *lane, callee, step) : std::nullopt;
        if (!inside) {
            break;
        }
        seen = *inside;
        latest = footprint.siteAt(seen).kind == ObservationKind::Changed ? seen : latest;
    }
    return latest;
}

} // namespace

std::optional<Step> latestIn(const Lanes& lanes, const Lane& lane, std::optional<CallId> call, Step step) {
    if (call && !lane.stepsByCall.empty()) {
        const CallId origin = lanes.calls().originOf(*call);
        const auto next = std::ranges::upper_bound(lane.stepsByCall, std::pair(origin, step));
        const bool isOwn = next != lane.stepsByCall.begin() && std::prev(next)->first == origin;
        return isOwn ? std::optional(std::prev(next)->second) : std::nullopt;
    }
    const auto found = neighbour(lane.steps, step + 1, Direction::Backward);
    return !call || (found && lanes.calls().steps(*call).contains(*found)) ? found : std::nullopt;
}

std::optional<Step> currentValue(const Lanes& lanes, const Lane& lane, std::span<const CallId> stack, Step step) {
    const auto call = std::find_if(stack.rbegin(), stack.rend(),
                                   [&](CallId id) { return functionOfCall(lanes, id) == lane.functionId; });
    if (call != stack.rend() && lane.role == Lane::Role::Variable) {
        return latestIn(lanes, lane, *call, step);
    }
    const std::size_t count = lane.stepsIn({0, step + 1}).size();
    if (count == 0 || !lanes.lifetime(lane, count - 1).contains(step)) {
        return std::nullopt;
    }
    return lane.steps[count - 1];
}

Value valueBefore(const Lanes& lanes, Step step) {
    const auto id = lanes.laneAt(step);
    if (!id || step == 0 || lanes[*id].role != Lane::Role::Variable) {
        return {};
    }
    const Lane& lane = lanes[*id];
    const std::size_t count = lane.stepsIn({0, step + 1}).size();
    const auto earlier = latestIn(lanes, lane, lanes.ownerOf(lane, count - 1), step - 1);
    return earlier ? lanes.footprint().valueAt(*earlier) : Value();
}

std::vector<Variable> variablesAt(const Lanes& lanes, std::optional<CallId> call, Step step) {
    std::vector<Variable> variables;
    std::set<std::string_view> names;
    const std::vector<CallId> stack = lanes.calls().stackAt(step);
    const std::span<const CallId> callees(call ? std::ranges::upper_bound(stack, *call) : stack.begin(), stack.end());
    for (const Lane& lane : call ? lanes.of(functionOfCall(lanes, *call)) : lanes.all()) {
        if (lane.role != Lane::Role::Variable || (!call && !lane.function.empty()) ||
            (isPath(lane.variable) && names.contains(rootOf(lane.variable)))) {
            continue;
        }
        if (const auto latest = latestIn(lanes, lane, call, step)) {
            variables.push_back({lanes.idOf(lane), throughCallees(lanes, &lane, *latest, callees, step)});
            names.insert(lane.variable);
        }
    }
    return variables;
}

} // namespace waymark
