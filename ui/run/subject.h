#pragma once

#include "ui/run/loaded_run.h"

#include <QMimeData>

#include <variant>

namespace waymark::ui {

/// The value that was observed at a step, or a part of it.
struct PointedValue {
    Step step = 0;
    Value value;  ///< The whole value or the part. It lives as long as the run.
    QString path; ///< From the whole to the part, as in `[2].next`. Empty for the whole.
    bool operator==(const PointedValue&) const = default;
};

/// A call of one of the student's functions. A call of anything else is a PointedValue at a Called step.
struct PointedCall {
    CallId call = 0;
    bool operator==(const PointedCall&) const = default;
};

/// A lane's name. `run->lanes()[lane]` has its function, variable and steps.
struct PointedLane {
    LaneId lane = 0;
    bool operator==(const PointedLane&) const = default;
};

/// The brushed steps, and the lane in which they were pointed at, if any.
struct PointedRange {
    StepRange steps;
    std::optional<LaneId> lane;
    bool operator==(const PointedRange&) const = default;
};

struct PointedLine {
    std::uint32_t file = 0; ///< An index into Footprint::files.
    std::uint32_t line = 0;
    bool operator==(const PointedLine&) const = default;
};

/// What the user points at in a run, which may be the compared one.
struct Subject {
    SharedRun run;
    std::variant<std::monostate, PointedValue, PointedCall, PointedLane, PointedRange, PointedLine> what;

    /// The whole value at `step`.
    [[nodiscard]] static Subject valueAt(const SharedRun& run, Step step);

    explicit operator bool() const { return run && what.index() != 0; }
    bool operator==(const Subject&) const = default;
};

/// Carries a subject that is dragged within the application. Other applications get a value as text.
class SubjectMimeData : public QMimeData {
    Q_OBJECT

public:
    static constexpr const char* mimeType = "application/x-waymark-subject";

    explicit SubjectMimeData(Subject subject);

    /// What `data` carries, or an empty subject.
    [[nodiscard]] static Subject subjectOf(const QMimeData* data);

private:
    Subject m_subject;
};

} // namespace waymark::ui
