#pragma once

#include "core/footprint/run_comparison.h"
#include "ui/common/latest_job.h"
#include "ui/run/subject.h"

class QMenu;

namespace waymark::ui {

/// Where the user is in a run. The views share one, show what it says and change it, which keeps them in step.
class RunCursor : public QObject {
    Q_OBJECT

public:
    explicit RunCursor(QObject* parent = nullptr);

    /// Null while there is nothing to show.
    [[nodiscard]] const SharedRun& run() const { return m_run; }
    /// A new run of the same name keeps the playhead and the lane. Another opens at its failure or its longest test.
    void setRun(SharedRun run);

    /// The run that is shown beside run(), usually the solution's. Null for none.
    [[nodiscard]] const SharedRun& comparedRun() const { return m_compared; }
    void setComparedRun(SharedRun run);
    /// How the two runs line up and where they part. Null until it has been worked out in the background.
    [[nodiscard]] const RunComparison* comparison() const { return m_comparison ? &*m_comparison : nullptr; }

    /// The step whose observation has just been made. There is none if the run has no steps.
    [[nodiscard]] std::optional<Step> playhead() const { return m_playhead; }
    /// Also makes the value there the subject, and has the views scroll to it.
    void setPlayhead(Step step);

    [[nodiscard]] std::optional<StepRange> brush() const { return m_brush; }
    /// Also makes the range the subject.
    void setBrush(std::optional<StepRange> brush);

    /// The lane of run() in which "next change" looks.
    [[nodiscard]] std::optional<LaneId> lane() const { return m_lane; }
    void setLane(std::optional<LaneId> lane);

    /// What the user last pointed at in any view: what toolbar buttons and shortcuts act on.
    [[nodiscard]] const Subject& subject() const { return m_subject; }
    void setSubject(Subject subject);

    /// For views: makes `subject` current, and fills their context menu with what anyone offers for it.
    void populateMenu(QMenu* menu, const Subject& subject);

Q_SIGNALS:
    /// The playhead, brush and lane have their new values too, but no signals of their own come for them.
    void runChanged();
    /// Of comparedRun() or comparison().
    void comparisonChanged();
    /// Also comes when the playhead is set to where it is.
    void playheadMoved();
    void brushChanged();
    void laneChanged();
    void subjectChanged();
    /// A view is about to show `menu`, by mouse or Menu key. Actions added now come first; parent them to the menu.
    void menuRequested(QMenu* menu, const waymark::ui::Subject& subject);

private:
    void compare();

    SharedRun m_run;
    SharedRun m_compared;
    std::optional<RunComparison> m_comparison;
    std::optional<Step> m_playhead;
    std::optional<StepRange> m_brush;
    std::optional<LaneId> m_lane;
    Subject m_subject;
    LatestJob m_comparing;
};

} // namespace waymark::ui
