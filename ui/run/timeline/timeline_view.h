#pragma once

#include "ui/run/timeline/scene.h"

#include <QAbstractScrollArea>

namespace waymark::ui {

class TimelineActions;

/// The scroll area in which the timeline is painted. It keeps the scene in step with the cursor; TimelineMouse and
/// TimelineActions turn input into calls of its functions.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(RunCursor* cursor, QWidget* parent = nullptr);

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] RunCursor* runCursor() const { return m_cursor; }
    [[nodiscard]] TimelineActions* commands() const { return m_commands; }
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

    void setScale(const StepScale& scale);
    /// Fills the view with `steps` and a little margin.
    void zoomTo(StepRange steps);
    void setMarks(Marks marks);
    void setFound(std::vector<Step> steps);
    void setPointer(std::optional<QPoint> position);

    /// Rows are named by their keys, which outlive a change of layout.
    void setCurrentRow(const QString& key);
    void setFilter(const QString& filter);
    void togglePinned(const QString& key);
    void toggleFolded(const QString& key);

    /// Moves the playhead to a mark and tells of it.
    void activate(const Mark& mark);

Q_SIGNALS:
    void markActivated(quint64 id);
    void findRequested(const QString& text);

protected:
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void showRun();
    void followPlayhead();
    void followLane();
    void layOut();
    void reveal(const Row* row);
    void announce();

    RunCursor* m_cursor;
    Scene m_scene;
    RowOptions m_options;
    TimelineActions* m_commands;
    /// Of the run that was shown last, to tell when it has only run again.
    std::optional<QString> m_runName;
    /// Marks for a new run may come before the view has heard of that run.
    std::weak_ptr<const LoadedRun> m_markedRun;
};

} // namespace waymark::ui
