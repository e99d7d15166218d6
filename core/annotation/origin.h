#pragma once

#include "core/footprint/footprint.h"

namespace waymark {

/// Where in the solution's run an annotation was taken from, so that it can be taken again once the solution has
/// changed. It is saved with the annotation, and plays no part in evaluation.
struct Origin {
    /// What was pointed at.
    enum class Pointing : std::uint8_t {
        Value,      ///< One observation.
        States,     ///< The successive states of a lane.
        Passes,     ///< The state at the end of each pass of a loop.
        Expression, ///< The successive values of one expression.
    };

    Pointing pointing = Pointing::Value;
    std::string submission; ///< The sample whose run it was, as `samples/pass/NAME`. Empty for the solution.
    std::string test;
    bool everyTest = false; ///< The annotation is a group with a child for each test.
    std::string file;
    std::string function;
    std::string variable;
    std::uint32_t line = 0;
    std::string cellPlace;  ///< In a notebook, `line` as users know it: `cell 3, line 2`.
    std::string lineText;   ///< Finds the line again after it has moved.
    std::string expression; ///< Tells the site from others on its line.
    std::optional<ObservationKind> kind;
    /// Which of the candidates were taken, counting from 0: `count` of them from `first` on, or all if it is 0.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool fromEnd = false; ///< `first` counts back from the last, so that a final value stays the final one.
    /// Of what was taken. It tells a change in the run from an edit that the instructor made on purpose.
    std::string digest;

    bool operator==(const Origin&) const = default;
};

} // namespace waymark
