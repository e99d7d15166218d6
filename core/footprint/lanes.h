#pragma once

#include "core/footprint/call_index.h"
#include "core/footprint/extremes.h"

namespace waymark {

/// An index into Lanes::all().
using LaneId = std::uint32_t;

/// The history of one variable of a function, of what the function returned, or of its unnamed results.
struct Lane {
    enum class Role : std::uint8_t { Variable, Returns, Results };

    Role role = Role::Variable;
    FunctionId functionId = 0;
    std::string function; ///< Empty at the top level.
    std::string variable; ///< Empty unless the role is Variable.
    /// Ascending, and never empty. A variable's lane leaves out what only repeats its value within one call.
    std::vector<Step> steps;
    /// Only for a variable whose values are all real numbers.
    std::optional<Extremes> numbers;
    /// Only for a variable of a function that is reentered: each of `steps` after the origin of its call, ascending.
    std::vector<std::pair<CallId, Step>> stepsByCall;
    /// Only for a variable that functions inside its own set: for each of `steps`, the call that has it, or noCall.
    std::vector<CallId> owners;

    /// The part of `steps` that lies in `range`.
    [[nodiscard]] std::span<const Step> stepsIn(StepRange range) const;
};

/// Sorts a footprint's values into lanes. The index of calls must outlive it and not move.
class Lanes {
public:
    explicit Lanes(const CallIndex& calls);
    explicit Lanes(CallIndex&&) = delete;

    [[nodiscard]] const CallIndex& calls() const { return *m_calls; }
    [[nodiscard]] const Footprint& footprint() const { return m_calls->footprint(); }

    /// Function by function as they first ran. In each come its variables as they first appeared, then paths such as
    /// `grid[i]`, then its returns and its results.
    [[nodiscard]] std::span<const Lane> all() const { return m_lanes; }
    const Lane& operator[](LaneId lane) const { return m_lanes[lane]; }
    /// The lanes of a function, which are neighbours in all().
    [[nodiscard]] std::span<const Lane> of(FunctionId function) const;
    [[nodiscard]] LaneId idOf(const Lane& lane) const { return static_cast<LaneId>(&lane - m_lanes.data()); }

    /// The lane of the observation at `step`, unless that is no value. What a function does to a global, or to a
    /// variable of a function around it, is in the owner's lane.
    [[nodiscard]] std::optional<LaneId> laneAt(Step step) const;
    /// The lane with the role and names of one from another run.
    [[nodiscard]] std::optional<LaneId> findLike(const Lane& other) const;

    /// The call that has a lane's value number `index`. There is none at the top level.
    [[nodiscard]] std::optional<CallId> ownerOf(const Lane& lane, std::size_t index) const;
    /// The steps for which a lane keeps its value number `index`: until the next one, or until its call ends.
    [[nodiscard]] StepRange lifetime(const Lane& lane, std::size_t index) const;

private:
    const CallIndex* m_calls;
    std::vector<Lane> m_lanes;
    std::vector<std::optional<LaneId>> m_laneOfSite;
    std::vector<std::pair<LaneId, LaneId>> m_lanesOfFunction;
};

/// Whether a variable is reached through another, as `self.items` and `grid[i]` are.
[[nodiscard]] bool isPath(std::string_view variable);
/// The name that such a path starts with.
[[nodiscard]] std::string_view rootOf(std::string_view variable);

} // namespace waymark
