#pragma once

#include "core/value/value.h"

#include <optional>

namespace waymark {

/// How closely an observed value must agree with an expected one.
struct MatchOptions {
    /// Numbers at any depth match when |observed - expected| <= atol + rtol * |expected|. If one is given, the other
    /// is 0. If neither is, only comparisons that involve a float have a tolerance, which covers rounding.
    std::optional<double> atol;
    std::optional<double> rtol;
    /// The outermost values must have the same concrete type too.
    bool enforceType = false;
    /// The row labels of a Series or Frame do not count.
    bool ignoreIndex = false;
    /// A Frame's columns are paired by label.
    bool ignoreColumnOrder = false;

    bool operator==(const MatchOptions&) const = default;
};

/// Whether `observed` counts as `expected`. Both are outermost values, in any stores.
/// No value, however deep, large or damaged, makes it throw or hang. One with an Opaque part matches nothing.
[[nodiscard]] bool matches(Value expected, Value observed, const MatchOptions& options = {});

} // namespace waymark
