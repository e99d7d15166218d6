#pragma once

#include "core/footprint/lanes.h"

namespace waymark {

/// A variable as it stands at some step.
struct Variable {
    LaneId lane = 0;
    Step step = 0; ///< Where it got its value, which may be in a call that it was handed to.
    bool operator==(const Variable&) const = default;
};

/// The step, up to `step`, at which a variable last got a value in `call` itself: not in a recursive call, but also
/// before the generator was resumed. Without a call, its last value anywhere.
[[nodiscard]] std::optional<Step> latestIn(const Lanes& lanes, const Lane& lane, std::optional<CallId> call, Step step);

/// The step of the value that a lane has at `step`, seen from the innermost call of its function. `stack` is
/// CallIndex::stackAt(step). A local has none outside of its function.
[[nodiscard]] std::optional<Step> currentValue(const Lanes& lanes, const Lane& lane, std::span<const CallId> stack,
                                               Step step);

/// What the variable that gets a value at `step` had until then in the same call. There may be no value.
[[nodiscard]] Value valueBefore(const Lanes& lanes, Step step);

/// The variables that `call` has at `step` or, without a call, the globals. A path such as `grid[i]` is left out where
/// `grid` is there.
[[nodiscard]] std::vector<Variable> variablesAt(const Lanes& lanes, std::optional<CallId> call, Step step);

} // namespace waymark
