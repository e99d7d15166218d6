#pragma once

#include "core/annotation/annotation.h"

#include <QWidget>

class QPlainTextEdit;
class QStackedWidget;
class QTabWidget;

namespace waymark::ui {

class AnnotationPanel;
class Banner;
class BuilderPanel;
class Document;
class EmptyState;
class Reviewer;
class RunCursor;
class RunPicker;
class Runs;
class SuggestionPanel;
class TimelinePanel;
class VerdictStrip;

/// The Reference screen: the builder, the run on show with its source and variables, and the timeline, kept in step.
class ReferencePage : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the page.
    ReferencePage(Document& document, Runs& runs, QWidget* parent = nullptr);

    /// Shows the reference of that name, and selects the annotation with that id if there is one.
    void reveal(const QString& reference, AnnotationId annotation = 0);
    /// Shows the run with that key of Runs, at the place where it fails if it does.
    void showRun(const QString& key);
    /// The same, at the test of that name or the annotation with that id, if one is given.
    void showRunAt(const QString& key, const QString& test, AnnotationId annotation);

Q_SIGNALS:
    /// The user wants to edit a file: `solution/sort.py`, `samples/fail/slow/sort.py`.
    void editRequested(const QString& location);

private:
    /// What is to happen once the review of the present viewpoint is in.
    enum class Errand : std::uint8_t { None, GoToSelection, ZoomToSelection, GoToFailure, GoToTest };

    [[nodiscard]] QWidget* createRunPane();
    [[nodiscard]] QWidget* createTabs();
    [[nodiscard]] QWidget* createSidePane();
    void createLayout();
    void createTimelineTools();
    void connectBuilder();
    void connectRun();

    void followSelection();
    void followRun();
    void followPlayhead();
    void showReview();
    void send(Errand errand);
    void runErrand();
    void zoomToTestAt(Step step);
    void goToTest();
    void goTo(Step step);
    void writeFailureMessage();

    Document& m_document;
    Runs& m_runs;
    RunCursor* m_cursor;
    Reviewer* m_reviewer;
    BuilderPanel* m_builder;
    RunPicker* m_picker;
    VerdictStrip* m_verdict;
    Banner* m_notice;
    Banner* m_outdated;
    QStackedWidget* m_source;
    EmptyState* m_noRun;
    QTabWidget* m_tabs;
    AnnotationPanel* m_annotation;
    QWidget* m_output;
    QPlainTextEdit* m_feedback;
    TimelinePanel* m_timeline;
    QAction* m_compare;
    QAction* m_suggest;
    SuggestionPanel* m_suggestions;
    /// For Errand::GoToTest.
    QString m_wantedTest;
    Errand m_errand = Errand::None;
    bool m_isMovingPlayhead = false;
};

} // namespace waymark::ui
