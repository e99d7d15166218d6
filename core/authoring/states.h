#pragma once

#include "core/annotation/origin.h"
#include "core/footprint/lanes.h"

namespace waymark {

/// Something in a run that goes through states: a lane, an expression, or a variable from pass to pass of a loop.
struct StateSource {
    Origin::Pointing pointing = Origin::Pointing::States;
    /// Any step of the lane or the expression, or one at which a pass of the loop begins.
    Step example = 0;
    /// For passes only.
    std::string variable;

    bool operator==(const StateSource&) const = default;
};

/// The stretches of a run that belong to a test.
[[nodiscard]] std::vector<StepRange> stepsOfTest(const Footprint& footprint, TestId test);

/// The ascending steps of the source's states in a test. It may stop once it has `enough`.
[[nodiscard]] std::vector<Step> statesOf(const Lanes& lanes, const StateSource& source, TestId test,
                                         std::size_t enough = std::numeric_limits<std::size_t>::max());

/// The variables that the loop with a pass at `pass` sets. Those that say most about a method come first: containers
/// that it changes, then what its body assigns, then its own counter.
[[nodiscard]] std::vector<std::string> variablesOfLoop(const Footprint& footprint, Step pass);

/// What can be pointed at on a line of source.
struct LineSources {
    /// The likeliest first: what the line sets, from pass to pass of the innermost loop around it.
    std::vector<StateSource> states;
    /// One step for each call that the line makes.
    std::vector<Step> calls;
};

[[nodiscard]] LineSources sourcesOnLine(const Footprint& footprint, std::uint32_t file, std::uint32_t line);

} // namespace waymark
