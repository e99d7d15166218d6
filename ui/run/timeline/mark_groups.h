#pragma once

#include "ui/run/timeline/scene.h"

namespace waymark::ui {

/// Marks that are too close to draw apart.
struct MarkGroup {
    std::span<const Mark> marks;
    const Mark* leader = nullptr; ///< Stands for them: a selected one, else one that is not met, else the first.
    int x = 0;
};

/// The marks in view, from left to right.
[[nodiscard]] std::vector<MarkGroup> groupMarks(const Scene& scene);

} // namespace waymark::ui
