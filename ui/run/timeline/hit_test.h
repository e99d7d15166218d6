#pragma once

#include "core/footprint/level_of_detail.h"
#include "ui/run/timeline/mark_groups.h"

namespace waymark::ui {

/// What lies at a point of the timeline. It is valid until the scene changes.
struct Hit {
    enum class Area { Button, Gutter, Track };

    const Row* row = nullptr; ///< Null below the last.
    Area area = Area::Track;
    /// Where a click puts the playhead.
    Step step = 0;
    /// The value, call or lane there.
    Subject subject;
    /// What a double click zooms to: the test, call or block there.
    StepRange extent;
    /// If several values or calls are drawn as one there.
    std::optional<Block> folded;
    std::optional<MarkGroup> marks;
};

[[nodiscard]] Hit hitTest(const Scene& scene, QPoint position);

/// What a menu or a drag at `hit` is about: the brushed range if it lies in that, and otherwise its own subject.
[[nodiscard]] Subject subjectOf(const Scene& scene, const Hit& hit);

/// Plain text, or nothing.
[[nodiscard]] QString toolTipAt(const Scene& scene, QPoint position);

/// A sentence on how the runs part.
[[nodiscard]] QString describe(const RunCursor& cursor, const Divergence& divergence);

} // namespace waymark::ui
