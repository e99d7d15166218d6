#pragma once

#include "core/value/match.h"

#include <limits>
#include <string>

namespace waymark {

/// How unlike `expected` the observed value is, for choosing the nearest of several: 0 if it matches, below 1 if it is
/// the same sort of value, and 1 if it is not. Once the result is known to reach `bound`, any such number may be given.
[[nodiscard]] double distance(Value expected, Value observed, const MatchOptions& options = {},
                              double bound = std::numeric_limits<double>::infinity());

/// One line on how `observed` differs, whose subject is the observed value: `[2] is 9, expected 5; 2 of 4 elements
/// differ`, `has 3 elements, expected 4`, `key 'a' is missing`, `is a str, expected a number`. Empty if it matches.
[[nodiscard]] std::string describeDifference(Value expected, Value observed, const MatchOptions& options = {});

} // namespace waymark
