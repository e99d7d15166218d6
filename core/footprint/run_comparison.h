#pragma once

#include "core/footprint/footprint_index.h"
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

/// How a run lines up with the solution's, and where they part.
struct RunComparison {
    /// In order of their own steps. Tests are paired by name, and a divergence starts a new stretch.
    std::vector<Stretch> stretches;
    /// At most one for each test, in order of their own steps.
    std::vector<Divergence> divergences;

    /// The step of the other run that is as far through the same stretch.
    [[nodiscard]] std::optional<Step> solutionStep(Step own) const;
    [[nodiscard]] std::optional<Step> ownStep(Step solution) const;
};

/// One side of a comparison: the lanes and the index of one footprint.
struct ComparedRun {
    const Lanes& lanes;
    const FootprintIndex& index;
};

/// Compares the states of two runs test by test, blind to the names of variables and functions. Containers that are
/// changed in place tell most about a method. Other containers decide only if no test differs in those, and counters
/// and other plain values last. After a stop the result is incomplete.
[[nodiscard]] RunComparison compareRuns(ComparedRun own, ComparedRun solution, const std::stop_token& stop = {});

} // namespace waymark
