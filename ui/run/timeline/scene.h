#pragma once

#include "core/footprint/step_scale.h"
#include "ui/run/marks.h"
#include "ui/run/run_cursor.h"
#include "ui/run/timeline/rows.h"

#include <QPalette>
#include <QRect>

namespace waymark::ui {

/// Steps of a row's run, and where they are drawn. The compared run has one for each of its stretches.
struct Track {
    StepRange steps;
    StepScale scale;
};

/// All that the timeline shows. The view changes it; painting and hit testing only read it.
struct Scene {
    const RunCursor* cursor = nullptr;
    Metrics metrics;
    QPalette palette;
    QSize size;
    /// Empty unless the cursor has a playhead.
    std::vector<Row> rows;
    /// Its pixels count from the right of the gutter.
    StepScale scale;
    /// For the overview, the depth of calls at every `outlineStride`th pixel. Nothing else on the timeline is sampled.
    std::vector<int> outline;
    static constexpr int outlineStride = 3;
    int scrollY = 0;
    Marks marks;             ///< Marks in order of their steps, and broken arrows last.
    std::vector<Step> found; ///< The ascending results of a search.
    QString currentRow;
    std::optional<QPoint> pointer;
    bool hasFocus = false;

    [[nodiscard]] const SharedRun& run() const { return cursor->run(); }
    [[nodiscard]] const SharedRun& runOf(const Row& row) const {
        return row.isCompared ? cursor->comparedRun() : cursor->run();
    }
    [[nodiscard]] const Lane& laneOf(const Row& row) const { return runOf(row)->lanes()[row.lane]; }
    [[nodiscard]] Step playhead() const { return cursor->playhead().value_or(0); }
    /// The scale of the overview.
    [[nodiscard]] StepScale wholeScale() const { return {run()->footprint().stepCount(), scale.width()}; }

    /// Fills in `outline`, which changes only with the run and the width.
    void sampleOutline();

    [[nodiscard]] const Row* findRow(const QString& key) const;
    [[nodiscard]] const Row* rowAt(int y) const;
    /// The top of a row in the view.
    [[nodiscard]] int topOf(const Row& row) const { return row.top - (row.isSticky ? 0 : scrollY); }
    [[nodiscard]] int stickyHeight() const;
    [[nodiscard]] int contentHeight() const { return rows.empty() ? 0 : rows.back().top + rows.back().height; }
    /// In the row of calls, the outermost keep a line of their own for their labels and the others share the rest.
    /// These map between an index into CallIndex::rows() and its top in the view.
    [[nodiscard]] int topOfCalls(const Row& row, std::size_t index) const;
    [[nodiscard]] std::size_t callsAt(const Row& row, int y) const;
    /// What of a row's run is in view. There are no more tracks than pixels.
    [[nodiscard]] std::vector<Track> tracksOf(const Row& row) const;
};

} // namespace waymark::ui
