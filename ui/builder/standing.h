#pragma once

#include "core/annotation/result.h"
#include "ui/common/theme.h"

#include <QHash>
#include <QIcon>

namespace waymark::ui {

/// An annotation's verdict as the builder shows it.
struct Standing {
    enum class State : std::uint8_t {
        Met,
        Unmet,
        Undecided,
        OutOfOrder, ///< Met, but too early for an order around it.
        NotCounted, ///< Past its limit.
    };

    State state = State::Met;
    /// Whether its being met is not the good news that it looks like, or its being unmet the bad: inside a Not, or as
    /// an alternative that was not needed.
    bool isMoot = false;

    [[nodiscard]] Tone tone() const;
    [[nodiscard]] QIcon icon() const;
    [[nodiscard]] QString text() const;
    bool operator==(const Standing&) const = default;
};

using Standings = QHash<AnnotationId, Standing>;

[[nodiscard]] Standings standingsOf(std::span<const Annotation> annotations, std::span<const AnnotationResult> results);

} // namespace waymark::ui
