#pragma once

#include "core/authoring/pointing.h"

#include <functional>

namespace waymark {

/// One thing that a refresh does, or cannot do.
struct RefreshChange {
    enum class Kind : std::uint8_t {
        Changed,
        Added,
        Removed,
        Lost, ///< Its place is no longer in the run, so it stays as it is. `after` says why.
    };

    Kind kind = Kind::Changed;
    /// The annotation whose origin was followed.
    AnnotationId annotation = 0;
    /// See describe(Origin).
    std::string place;
    std::string before;
    std::string after;

    bool operator==(const RefreshChange&) const = default;
};

/// Annotations with their values taken again.
struct Refresh {
    /// One for each that was given. Whatever stays keeps its id, messages and options.
    std::vector<Annotation> annotations;
    std::vector<RefreshChange> changes;

    /// Whether any change is more than a loss.
    [[nodiscard]] bool changesAnything() const;
};

/// Gives the run for an Origin::submission, or null if it is not at hand: what came from it is then left alone. For a
/// sample it may instead throw an Error, to have that reported as a loss.
using PointerFinder = std::function<Pointer*(const std::string& submission)>;

/// Whether values may be taken from this run of an Origin::submission. A solution that is half edited would empty the
/// references, so it must pass its tests. A sample need only run to its end.
[[nodiscard]] bool canRefreshFrom(const Footprint& run, const std::string& submission);

/// Follows every origin into today's runs. What was edited by hand stays so until the run itself changes there.
[[nodiscard]] Refresh refresh(std::span<const Annotation> annotations, const PointerFinder& pointerFor);

/// Calls `visit` for each annotation at any depth, parents first.
template <typename Annotations, typename Visit>
void forEachAnnotation(Annotations& annotations, const Visit& visit) {
    for (auto& annotation : annotations) {
        visit(annotation);
        forEachAnnotation(annotation.children, visit);
    }
}

/// `mid after each pass of the loop on line 4, in test_left`.
[[nodiscard]] std::string describe(const Origin& origin);

} // namespace waymark
