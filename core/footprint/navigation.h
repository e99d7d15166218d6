#pragma once

#include "core/footprint/lanes.h"

namespace waymark {

/// The nearest of the ascending `steps` that lies strictly to one side of `from`.
[[nodiscard]] std::optional<Step> neighbour(std::span<const Step> steps, Step from, Direction direction);

/// The neighbouring step that has something to show, which the start of a loop's pass has not.
[[nodiscard]] std::optional<Step> nextStep(const Footprint& footprint, Step from, Direction direction);

/// The neighbouring step at which `lane` gets a value or, without a lane, at which any variable does.
[[nodiscard]] std::optional<Step> nextChange(const Lanes& lanes, std::optional<LaneId> lane, Step from,
                                             Direction direction);

/// Every step whose site starts on a source line.
[[nodiscard]] std::vector<Step> stepsOfLine(const Footprint& footprint, std::uint32_t file, std::uint32_t line);

/// The last step of the neighbouring time that a line ran, going round at the ends of the run.
[[nodiscard]] std::optional<Step> nextVisit(const Footprint& footprint, std::uint32_t file, std::uint32_t line,
                                            Step from, Direction direction);

/// The steps of Footprint::phases[phase].
[[nodiscard]] StepRange stepsOfPhase(const Footprint& footprint, std::size_t phase);

} // namespace waymark
