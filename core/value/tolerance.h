#pragma once

#include "core/value/match.h"

namespace waymark {

/// How far a number may be from the expected one: `absolute + relative * |expected|`.
struct Tolerance {
    double absolute = 0;
    double relative = 0;

    /// What `options` allow where a float is involved, which is the most that they ever allow.
    [[nodiscard]] static Tolerance forFloats(const MatchOptions& options, bool singlePrecision);
};

/// Compares two numbers of any kinds, rounding neither.
[[nodiscard]] bool numbersMatch(Value expected, Value observed, const MatchOptions& options);

} // namespace waymark
