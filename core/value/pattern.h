#pragma once

#include "core/value/invariants.h"

namespace waymark {

/// What an expected object stands for.
enum class Likeness : std::uint8_t {
    /// Its fields are values that a match has as attributes, among any others. Its class counts only with
    /// `enforceType`.
    Attributes,
    /// The same at any depth, and classes count unless they are `Any`. The field `contains_` lists elements, and `has_`
    /// the values of attributes of any name. `Value(value=…, atol=…, rtol=…, invariants=[…])` is no pattern, but that
    /// value with those options.
    Pattern,
};

/// How near a value comes to an expected object.
struct Resemblance {
    /// The count of wrong or missing parts, or nothing for a value of another sort altogether.
    std::optional<std::size_t> misses;
    /// The first of them, if asked for: `.size is 3, expected 2`.
    std::string difference;
};

/// Compares one expected object with many values, part by part.
class PatternMatcher {
public:
    PatternMatcher(Value expected, Likeness likeness, Invariants invariants, const MatchOptions& options);

    [[nodiscard]] bool matches(Value observed) { return compare(observed, false).misses == 0U; }
    [[nodiscard]] Resemblance compare(Value observed, bool describes);

private:
    class Comparison;

    Value m_expected;
    Likeness m_likeness;
    Invariants m_invariants;
    MatchOptions m_options;
    ValueStore m_scratch;
};

/// Whether the value's type has that simple name, or is known to derive from a type that has. Only the last part of a
/// dotted name counts.
[[nodiscard]] bool isOfType(Value value, std::string_view type);

/// The words for the invariants in reference files and patterns, which are PyBryt's.
[[nodiscard]] std::vector<std::string_view> invariantNames();

} // namespace waymark
