#pragma once

#include "ui/run/loaded_run.h"

#include <QWidget>

namespace waymark::ui {

class RunCursor;
class TimelinePanel;

/// Source, variables, output and timeline together, for a script or a saved footprint that is opened without a task.
class RunViewer : public QWidget {
    Q_OBJECT

public:
    explicit RunViewer(QWidget* parent = nullptr);

    void setRun(SharedRun run);
    /// What is said while there is no run: that it is under way, or why there is none.
    void setPlaceholder(const QString& title, const QString& hint);

    [[nodiscard]] RunCursor* runCursor() const { return m_cursor; }
    [[nodiscard]] TimelinePanel* timeline() const { return m_timeline; }

private:
    RunCursor* m_cursor;
    TimelinePanel* m_timeline;
};

} // namespace waymark::ui
