#pragma once

#include "ui/run/timeline/canvas.h"

namespace waymark::ui {

/// Paints a frame, or only the rows that reach into `exposed`. The work, and the number of things drawn, follow the
/// scene's size and not its run's.
void paintScene(QPainter& painter, const Scene& scene, const std::optional<QRect>& exposed = {});

// The parts of a frame. `band` is a row's place right of the gutter, with x counted as the scene's scale does.

void paintOverview(const Canvas& canvas, const QRect& band);
void paintRuler(const Canvas& canvas, const QRect& band);
void paintTests(const Canvas& canvas, const QRect& band);
void paintCalls(const Canvas& canvas, const Row& row, const QRect& band);
void paintMarks(const Canvas& canvas, const QRect& band);
void paintLane(const Canvas& canvas, const Row& row, const QRect& band);

/// The calls under way at the playhead, in the shown run and at the matching step of the compared one.
struct Stacks {
    std::vector<CallId> own;
    std::optional<Step> comparedStep;
    std::vector<CallId> compared;
};

/// `box` is the row's place in the gutter.
void paintGutter(const Canvas& canvas, const Row& row, const QRect& box, const Stacks& stacks);

} // namespace waymark::ui
