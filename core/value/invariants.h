#pragma once

#include "core/value/match.h"
#include "core/value/value_store.h"

#include <set>
#include <unordered_map>

namespace waymark {

/// A difference between two values that is to be overlooked. They apply in this order, and to the outermost value.
enum class Invariant : std::uint8_t {
    LetterCase,    ///< A text becomes lower case.
    Transposition, ///< An array or a rectangular list becomes an array, and its transpose.
    Permutation,   ///< A list or set becomes a sorted list, and an array is sorted along its last axis.
};
using Invariants = std::set<Invariant>;

/// What the invariants make of a value: itself, where they do not fit it, or new values in `scratch`.
[[nodiscard]] std::vector<Value> variantsOf(Value value, const Invariants& invariants, ValueStore& scratch);

/// An array with its axes reversed, made in `scratch`. Null if it is too large or not sound.
[[nodiscard]] Value transposed(Value array, ValueStore& scratch);

/// Compares one expected value with many from one store, under invariants.
class InvariantMatcher {
public:
    InvariantMatcher(Value expected, Invariants invariants, const MatchOptions& options);
    InvariantMatcher(const InvariantMatcher&) = delete;
    InvariantMatcher& operator=(const InvariantMatcher&) = delete;
    ~InvariantMatcher() = default;

    [[nodiscard]] bool matches(Value observed);

private:
    /// Rules most values out by their first few elements, before any variant is made.
    [[nodiscard]] bool startsLikeExpected(Value observed) const;
    [[nodiscard]] bool variantsMatch(Value observed);
    /// The same for sequences that hold the same stored elements in any order.
    [[nodiscard]] std::uint64_t bagOf(const ValueStore& store, ValueId sequence);

    Value m_expected;
    Invariants m_invariants;
    MatchOptions m_options;
    ValueStore m_expectedScratch;
    ValueStore m_scratch;
    std::vector<Value> m_variants;
    /// The elements in ascending order, if a list of finite real numbers is expected.
    std::vector<double> m_numbers;
    std::unordered_map<ValueId, std::uint64_t> m_bags;
    std::unordered_map<std::uint64_t, bool> m_verdictsByBag;
};

} // namespace waymark
