#pragma once

#include "core/annotation/annotation.h"

namespace waymark {

enum class Verdict : std::uint8_t {
    Met,
    Unmet,
    Undecided, ///< The run cannot tell, as when an absence rests on a partial record. Counts as unmet.
};

/// `met`, `unmet` or `undecided`.
[[nodiscard]] std::string_view name(Verdict verdict);

/// Why an annotation is not met.
enum class Reason : std::uint8_t {
    None,
    NotSeen,       ///< A leaf has no match.
    Seen,          ///< What a Not or Forbid rules out happened.
    ChildUnmet,    ///< Of an And, Collection or Before.
    NoChildMet,    ///< Of an Or or Xor.
    SeveralMet,    ///< Of an Xor.
    OrderBroken,   ///< All children are met, but not in order.
    PartialRecord, ///< A part of the scope timed out, went unrecorded or did not run.
    OnlyAbsences,  ///< The run raised an exception, and nothing that the reference asks for was seen in it.
    WrongGrowth,   ///< The work grows as another class does.
    NotEnoughData, ///< Too few sizes were measured, or they are too alike.
    NotEvaluated,  ///< The instructor's code hung or is broken, or an initial condition was never set.
};

/// The pair that breaks an order: `earlier` should come first, but `later` was offered only before it.
struct ReversedPair {
    /// The leaves, which may lie deep inside the order's children.
    AnnotationId earlier = 0;
    AnnotationId later = 0;
    Step earlierStep = 0;
    Step laterStep = 0; ///< Less than `earlierStep`.
    bool operator==(const ReversedPair&) const = default;
};

/// An annotation's verdict on one run, with the evidence. Results form the same tree as their annotations.
struct AnnotationResult {
    AnnotationId id = 0;
    Verdict verdict = Verdict::Unmet;
    Reason reason = Reason::None;
    /// If met, the step by which it was: inside an order, the one that the order used. If Seen or SeveralMet, the
    /// offending step. If OrderBroken, the step that came too early. An absence has none.
    std::optional<Step> step;
    /// The first break in an order. It is given even if other children are unmet.
    std::optional<ReversedPair> reversed;
    /// False for a top-level annotation that is past its limit or outside the chosen group. It then has no part in the
    /// reference's verdict, points or messages.
    bool counts = true;
    std::vector<AnnotationResult> children;

    [[nodiscard]] bool isMet() const { return verdict == Verdict::Met; }
    bool operator==(const AnnotationResult&) const = default;
};

/// A line of feedback for the student.
struct Message {
    std::string text;
    bool isSuccess = false;
    AnnotationId source = 0;
    bool operator==(const Message&) const = default;
};

/// A reference's verdict on one run.
struct ReferenceResult {
    std::string name;
    std::string displayName; ///< The name, if the reference has no other.
    std::string group;       ///< The one that was chosen, if any.
    bool satisfied = false;
    double points = 0;
    double maxPoints = 0;
    std::vector<Message> messages;
    std::vector<AnnotationResult> results; ///< One for each top-level annotation.

    /// Of the points, from 0 to 1. A reference without points gives all or nothing.
    [[nodiscard]] double share() const;
    bool operator==(const ReferenceResult&) const = default;
};

/// The result for that annotation at any depth, or null.
[[nodiscard]] const AnnotationResult* findResult(std::span<const AnnotationResult> results, AnnotationId id);

/// The feedback that annotations give with these results, one for each.
[[nodiscard]] std::vector<Message> messagesFor(std::span<const Annotation> annotations,
                                               std::span<const AnnotationResult> results);

/// Adds up a reference's verdict, points and messages from its annotations' results.
[[nodiscard]] ReferenceResult summarise(const Reference& reference, std::vector<AnnotationResult> results);

/// What a student gets from a task's references.
struct ReferenceScore {
    /// The result with the highest share of points: of equals a satisfied one, then the first. None without references.
    std::optional<std::size_t> chosen;
    double points = 0;    ///< The chosen result's share of `maxPoints`.
    double maxPoints = 0; ///< The largest total of any reference.
};

[[nodiscard]] ReferenceScore scoreReferences(std::span<const ReferenceResult> results);

} // namespace waymark
