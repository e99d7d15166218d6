#pragma once

#include "core/annotation/growth.h"
#include "core/annotation/origin.h"
#include "core/annotation/scope.h"
#include "core/value/literal.h"
#include "core/value/pattern.h"

#include <span>
#include <variant>

namespace waymark {

/// An instructor's function, as Python source whose last statement is a lambda, a definition or another expression that
/// gives it. It is empty for none. It is only ever run by a CodeRunner.
struct Code {
    std::string source;
    bool operator==(const Code&) const = default;
};

/// What the kinds that look for a value have in common.
struct ValueQuery {
    Literal expected;
    MatchOptions options;
    Scope scope;
    /// The objects in `expected` are patterns: see Likeness.
    bool isPattern = false;
    Invariants invariants;
    /// From a list of values to the list of their variants. It applies after the built-in invariants.
    Code customInvariant;
    /// Takes the expected and an observed value, and decides in the place of matching.
    Code comparison;
    /// If there are any, `expected` does not count: the formula makes it of the run's initial conditions of these
    /// names.
    std::vector<std::string> conditions;
    /// Without one, the first condition is expected as it is.
    Code formula;
    bool operator==(const ValueQuery&) const = default;
};

/// What the kinds that look for a call have in common. The scope's function is the caller; its variable and kinds have
/// no meaning here.
struct CallQuery {
    std::string callee; ///< See calleeMatches().
    Scope scope;
    bool operator==(const CallQuery&) const = default;
};

/// What the kinds that look for an import statement have in common.
struct ImportQuery {
    std::string module; ///< Covers what is inside it: `os` covers `os.path`.
    bool operator==(const ImportQuery&) const = default;
};

/// An instructor's own class of growth.
struct CustomGrowth {
    std::string name;
    /// From a list of sizes and a list of amounts of work to a pair: a row of terms for each size, and the work on the
    /// scale on which it is a weighted sum of them.
    Code code;
    /// It is only there to be told apart from the classes that are asked for.
    bool isRival = false;
    bool operator==(const CustomGrowth&) const = default;
};

/// Which of its matches a leaf offers to the nearest order around it.
enum class Occurrences : std::uint8_t { First, Any };

/// Met when an observation matches.
struct ValueAnnotation : ValueQuery {};
/// Met when a returned value matches.
struct ReturnValueAnnotation : ValueQuery {};
/// Met when one object has all the fields of the expected object as attributes.
struct AttributeAnnotation : ValueQuery {};
/// Met when student code makes the call.
struct RequireCallAnnotation : CallQuery {};
/// Met when student code never makes the call.
struct ForbidCallAnnotation : CallQuery {};
/// Met when student code imports the module.
struct RequireImportAnnotation : ImportQuery {};
/// Met when student code never imports the module.
struct ForbidImportAnnotation : ImportQuery {};

/// Met when no value of the type is observed. A test's input counts only if the scope lists that kind.
struct ForbidTypeAnnotation {
    std::string type; ///< See isOfType().
    Scope scope;
    bool operator==(const ForbidTypeAnnotation&) const = default;
};

/// Met when the measured work grows as one of the classes does.
struct TimeComplexityAnnotation {
    /// The name of `check_time_complexity` blocks or, if there are none, of a function that the tests call.
    std::string measured;
    std::set<Growth> classes;
    std::vector<CustomGrowth> customClasses;
    /// Slower growth will do too.
    bool atMost = false;
    /// Which of the function's arguments gives the size, from 1 and without `self`. By default, the one that varies.
    std::optional<std::uint32_t> argument;
    /// Only its test has a meaning here.
    Scope scope;
    bool operator==(const TimeComplexityAnnotation&) const = default;
};

/// Met when all children are met, at steps that never decrease.
struct BeforeAnnotation {
    Occurrences occurrences = Occurrences::First;
    bool operator==(const BeforeAnnotation&) const = default;
};

/// Met when all children are met.
struct AndAnnotation {
    bool operator==(const AndAnnotation&) const = default;
};

/// Met when at least one child is met.
struct OrAnnotation {
    bool operator==(const OrAnnotation&) const = default;
};

/// Met when exactly one child is met.
struct XorAnnotation {
    bool operator==(const XorAnnotation&) const = default;
};

/// Met when its child is not.
struct NotAnnotation {
    bool operator==(const NotAnnotation&) const = default;
};

/// PyBryt's group: an And or, if ordered, a Before on any occurrences.
struct CollectionAnnotation {
    bool ordered = false;
    bool operator==(const CollectionAnnotation&) const = default;
};

using AnnotationKind = std::variant<ValueAnnotation, ReturnValueAnnotation, AttributeAnnotation, RequireCallAnnotation,
                                    ForbidCallAnnotation, RequireImportAnnotation, ForbidImportAnnotation,
                                    ForbidTypeAnnotation, TimeComplexityAnnotation, BeforeAnnotation, AndAnnotation,
                                    OrAnnotation, XorAnnotation, NotAnnotation, CollectionAnnotation>;

/// Tells an annotation from all others in this process, through edits and copies. It is never 0, and is not saved.
using AnnotationId = std::uint64_t;
[[nodiscard]] AnnotationId newAnnotationId();

/// The most levels that a tree of annotations may have.
inline constexpr std::size_t maxAnnotationDepth = 200;

/// One demand on a run, with its feedback. An empty string stands for an option that is not set.
struct Annotation {
    AnnotationKind kind;
    std::vector<Annotation> children;

    /// Annotations of one name share a line of feedback and, at the top level, count once.
    std::string name;
    /// Lets a part of a reference be evaluated alone.
    std::string group;
    /// At the top level, the annotation counts only if fewer than so many before it have its name.
    std::optional<std::uint32_t> limit;
    /// Counts at the top level only.
    double points = 1;
    std::string successMessage;
    std::string failureMessage;
    std::optional<Origin> origin;

    AnnotationId id = newAnnotationId();

    /// Compares all but the ids.
    bool operator==(const Annotation& other) const;

    template <typename Kind>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Kind>(kind);
    }
};

/// One way to solve a task, as annotations that must all be met.
struct Reference {
    std::string name;
    std::string displayName; ///< Stands for the name in reports, if set.
    std::vector<Annotation> annotations;
    bool operator==(const Reference&) const = default;
};

/// How many children a kind takes.
enum class Arity : std::uint8_t { Leaf, One, Any };

/// The facts about one kind of annotation.
struct KindInfo {
    std::string_view key;   ///< In reference files: `return-value`.
    std::string_view title; ///< For people: `Return value`, `Exactly one`.
    Arity arity;
    AnnotationKind (*make)(); ///< With default options.
};

/// Every kind, in the order of AnnotationKind's alternatives.
[[nodiscard]] std::span<const KindInfo> annotationKinds();
[[nodiscard]] const KindInfo& kindInfo(const AnnotationKind& kind);
[[nodiscard]] Arity arity(const AnnotationKind& kind);
[[nodiscard]] bool allowsChildCount(const AnnotationKind& kind, std::size_t count);

/// The part that several kinds share, or null for a kind without it.
[[nodiscard]] const ValueQuery* valueQuery(const AnnotationKind& kind);
[[nodiscard]] ValueQuery* valueQuery(AnnotationKind& kind);
[[nodiscard]] const CallQuery* callQuery(const AnnotationKind& kind);
[[nodiscard]] CallQuery* callQuery(AnnotationKind& kind);
[[nodiscard]] const ImportQuery* importQuery(const AnnotationKind& kind);
[[nodiscard]] ImportQuery* importQuery(AnnotationKind& kind);
[[nodiscard]] const Scope* scopeOf(const AnnotationKind& kind);
[[nodiscard]] Scope* scopeOf(AnnotationKind& kind);

/// Whether it is a leaf that is met by what does not happen.
[[nodiscard]] bool forbids(const AnnotationKind& kind);
/// For a kind that looks for an object by some of its parts, what its expected object stands for.
[[nodiscard]] std::optional<Likeness> likenessOf(const AnnotationKind& kind);

/// For a kind that puts its children in order, the occurrences that it goes by.
[[nodiscard]] std::optional<Occurrences> orderOf(const AnnotationKind& kind);

/// The count of levels: 1 for a leaf.
[[nodiscard]] std::size_t depth(const Annotation& annotation);

/// Gives the whole tree new ids, as a duplicate needs.
void renewIds(Annotation& annotation);

/// The annotation with that id at any depth, or null.
[[nodiscard]] const Annotation* findAnnotation(std::span<const Annotation> annotations, AnnotationId id);

/// For each of a reference's top-level annotations, whether its `limit` lets it count.
[[nodiscard]] std::vector<bool> withinLimits(std::span<const Annotation> annotations);

} // namespace waymark
