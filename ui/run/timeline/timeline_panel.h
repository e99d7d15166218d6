#pragma once

#include "ui/run/marks.h"

#include <QWidget>

class QStackedLayout;

namespace waymark::ui {

class EmptyState;
class RunCursor;
class TimelineToolBar;
class TimelineView;

/// The timeline of the cursor's run, under its toolbar.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePanel(RunCursor* cursor, QWidget* parent = nullptr);

    /// The annotation row appears with the first call. Marks are for the run on show, and go when it changes.
    void setMarks(Marks marks);
    /// What is said in place of the timeline while the cursor has no run.
    void setPlaceholder(const QString& title, const QString& hint);
    /// Puts a control, such as a Require button, in the middle of the toolbar.
    void addToolWidget(QWidget* widget);

    [[nodiscard]] TimelineView* view() const { return m_view; }

Q_SIGNALS:
    /// By mouse or keyboard. The playhead is already on the mark.
    void markClicked(quint64 id);

private:
    void updatePage();

    RunCursor* m_cursor;
    TimelineView* m_view;
    TimelineToolBar* m_toolBar;
    EmptyState* m_empty;
    QStackedLayout* m_pages;
    QString m_placeholderTitle;
    QString m_placeholderHint;
};

} // namespace waymark::ui
