#pragma once

#include "core/footprint/lanes.h"

#include <stop_token>

namespace waymark {

/// Steps of a run, and those of the solution's run that did the same part of the work.
struct Stretch {
    StepRange own;
    StepRange solution;
    bool operator==(const Stretch&) const = default;
};

/// The place in one test at which a run and the solution's part.
struct Divergence {
    enum class Cause : std::uint8_t {
        ExtraState,   ///< The value at `own` is one that the solution never has.
        MissingState, ///< The value at `solution` is one that the run never has.
    };

    Cause cause = Cause::ExtraState;
    Step own = 0;
    /// Where the solution goes on from the last state that both had.
    Step solution = 0;
    bool operator==(const Divergence&) const = default;
};

struct RunComparison {
    /// In order of their own steps. Tests are paired by name, and a divergence starts a new stretch.
    std::vector<Stretch> stretches;
    /// At most one for each test, in order of their own steps.
    std::vector<Divergence> divergences;
};

/// Compares the states of two runs test by test, blind to the names of variables and functions. Containers and final
/// results tell most about a method, so counters and other plain values decide only where no test differs in those.
/// After a stop the result is incomplete.
[[nodiscard]] RunComparison compareRuns(const Lanes& own, const Lanes& solution, const std::stop_token& stop = {});

} // namespace waymark
