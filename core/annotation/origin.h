#pragma once

#include "core/footprint/footprint.h"

namespace waymark {

/// Where in the solution's run an annotation was taken from, so that it can be taken again once the solution has
/// changed. It is saved with the annotation, and plays no part in evaluation.
struct Origin {
    /// What was pointed at.
    enum class Pointing : std::uint8_t {
        Value,  ///< One observation.
        States, ///< The successive states of a lane.
        Passes, ///< The state at the end of each pass of a loop.
    };

    Pointing pointing = Pointing::Value;
    std::string test;
    std::string file;
    std::string function;
    std::string variable;
    std::uint32_t line = 0;
    std::string lineText; ///< Finds the line again after it has moved.
    std::optional<ObservationKind> kind;
    /// Which of the candidates were taken, counting from 0: `count` of them from `first` on, or all if it is 0.
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator==(const Origin&) const = default;
};

} // namespace waymark
