#include "core/footprint/variables.h"

#include "core/footprint/navigation.h"

#include <set>

namespace waymark {

namespace {

FunctionId functionOfCall(const Lanes& lanes, CallId call) {
    return lanes.calls().functionOf(lanes.footprint().calls[call].site);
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
    const auto earlier =
        latestIn(lanes, lane, lane.function.empty() ? std::nullopt : lanes.calls().callAt(step), step - 1);
    return earlier ? lanes.footprint().valueAt(*earlier) : Value();
}

std::vector<Variable> variablesAt(const Lanes& lanes, std::optional<CallId> call, Step step) {
    std::vector<Variable> variables;
    std::set<std::string_view> names;
    for (const Lane& lane : call ? lanes.of(functionOfCall(lanes, *call)) : lanes.all()) {
        if (lane.role != Lane::Role::Variable || (!call && !lane.function.empty()) ||
            (isPath(lane.variable) && names.contains(rootOf(lane.variable)))) {
            continue;
        }
        if (const auto latest = latestIn(lanes, lane, call, step)) {
            variables.push_back({lanes.idOf(lane), *latest});
            names.insert(lane.variable);
        }
    }
    return variables;
}

} // namespace waymark
