#pragma once

#include "core/value/cycle_targets.h"
#include "core/value/pairing.h"
#include "core/value/summary.h"
#include "core/value/value_store.h"

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

namespace waymark {

/// Compares parts of two outermost values, and remembers what it has found out. It is what matches() is made of.
///
/// A comparison is a claim that gives rise to claims about parts. These wait on a stack, so depth costs no recursion.
/// A claim that was made before is taken as true, which ends cycles and spares repeated parts. Only where a member of
/// an unordered value has several candidates is a claim tried on its own, and withdrawn with all it led to if it fails.
class Matcher {
public:
    /// Labels and dimensions identify rather than measure, so a tolerance that was asked for does not reach them.
    /// In the cells of a Series or Frame, all the ways to say that a value is missing are one.
    enum class Role : std::uint8_t { Content, Label, Cell };

    /// A member of an expected value and its counterpart. One of them is null if there is none.
    using Couple = std::pair<Value, Value>;

    Matcher(Value expected, Value observed, const MatchOptions& options);

    [[nodiscard]] const MatchOptions& options() const { return m_options; }
    /// The outermost values, with their concrete types if these are enforced.
    [[nodiscard]] bool matchesWhole();
    [[nodiscard]] bool matches(Value expected, Value observed, Role role = Role::Content);
    /// Replaces each Cycle with its target, if it has one.
    [[nodiscard]] Couple resolved(Value expected, Value observed);
    /// Pairs as many members of two Sets as match, or Entries of two Dicts or Objects as have matching keys, in the
    /// expected value's order. Empty if there are too many.
    [[nodiscard]] std::vector<Couple> coupleMembers(Value expected, Value observed, Role role = Role::Content);
    /// The same for the columns of two sound Frames, by label. The results are indexes, or Pairing::nobody.
    [[nodiscard]] std::vector<std::size_t> coupleColumns(Value expected, Value observed);

private:
    /// That two nodes agree. For pieces of lists and texts, that is where they overlap when the observed one starts at
    /// `shift` in the expected one.
    struct Claim {
        ValueId expected = noValue;
        ValueId observed = noValue;
        std::int64_t shift = 0;
        Role role = Role::Content;

        bool operator==(const Claim&) const = default;
        template <typename Hash>
        friend Hash AbslHashValue(Hash hash, const Claim& claim) { // NOLINT(readability-identifier-naming)
            return Hash::combine(std::move(hash), claim.expected, claim.observed, claim.shift, claim.role);
        }
    };
    struct Goal {
        Claim claim;
        bool isExpanded = false;
    };
    struct Side {
        explicit Side(Value value) : outermost(value), store(value.store()), summarizer(value.store()) {}
        Value resolve(Value part);

        Value outermost;
        const ValueStore& store;
        Summarizer summarizer;
        std::optional<CycleTargets> targets;
    };
    /// Which members of two unordered values could be partners, going by their keys.
    struct Lineup {
        /// The members' indexes, in the order in which the pairing knows them.
        std::vector<std::size_t> expected;
        std::vector<std::size_t> observed;
        Pairing pairing;
    };
    /// Makes the claims that pair two members, given by index.
    using MemberClaim = std::function<bool(std::size_t, std::size_t)>;

    // These return false if the claim is already seen to be wrong.
    bool claim(Value expected, Value observed, Role role);
    bool postpone(const Claim& claim);
    bool expand(const Claim& claim);
    bool expandPieces(const Claim& claim);
    bool expandLeaves(const Claim& claim);
    bool expandMembers(Value expected, Value observed, Role role);
    bool expandFrames(Value expected, Value observed, Role role);
    bool claimPairing(Lineup lineup, const MemberClaim& claimMembers);

    /// Runs `makeClaims` and settles all that it claims.
    template <typename MakeClaims>
    bool prove(const MakeClaims& makeClaims);
    bool spend(std::size_t work);
    [[nodiscard]] bool affordsLineup(Value expected, Value observed);
    Lineup lineUp(Value expected, Value observed, Role role);
    std::vector<std::size_t> couple(Value expected, Value observed, Role role);

    Side m_expected;
    Side m_observed;
    MatchOptions m_options;
    /// If so, a part with Cycles may match one without.
    bool m_isEitherLinked;
    absl::InlinedVector<Goal, 32> m_goals;
    absl::flat_hash_set<Claim> m_assumed;
    std::vector<Claim> m_assumedInOrder;
    absl::flat_hash_set<Claim> m_refuted;
    std::size_t m_expansions = 0;
    std::size_t m_nesting = 0;
    /// The work left, in about the time of comparing two numbers. Values that use it up do not match.
    std::ptrdiff_t m_allowance;
};

} // namespace waymark
