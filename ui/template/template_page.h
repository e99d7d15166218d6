#pragma once

#include "ui/document/student_draft.h"

#include <QWidget>

class QComboBox;
class QStackedWidget;
class QUndoStack;

namespace waymark::ui {

class AuthorView;
class Banner;
class Document;
class EmptyState;
class IconLabel;
class Label;
class LiveRegions;
class Runs;
class StudentView;

/// The Template screen: the files that students start from and their protected regions, as the instructor or as a
/// student sees them.
class TemplatePage : public QWidget {
    Q_OBJECT

public:
    /// All three must outlive the page.
    TemplatePage(Document& document, LiveRegions& regions, Runs& runs, QWidget* parent = nullptr);

    /// Shows a template at `line`, in the instructor's view.
    void reveal(const QString& path, int line = 0);

    [[nodiscard]] bool isStudentView() const;
    /// What Undo should act on while this page is on show. Null for nothing.
    [[nodiscard]] QUndoStack* undoStack() const;
    /// Asks before what was typed as a student is lost, and returns whether to go on. If not, it turns to that view.
    [[nodiscard]] bool confirmClose();
    /// Turns to the student's view with what a crash left of its copies. Call it before the page is first shown.
    void recover(const QList<StudentDraft>& drafts);

Q_SIGNALS:
    /// isStudentView() or undoStack() may have changed.
    void viewChanged();
    /// What was typed as a student and is in no sample.
    void draftsChanged(const QList<waymark::ui::StudentDraft>& drafts);
    /// The user wants to see the run with this key.
    void runRequested(const QString& key);

private:
    [[nodiscard]] QWidget* createHeader();
    void followTask();
    void showView();
    void showState();
    void addTemplates();

    Document& m_document;
    LiveRegions& m_regions;
    IconLabel* m_viewerMark;
    Label* m_viewer;
    QComboBox* m_files;
    Label* m_modeCaption;
    QComboBox* m_mode;
    QAction* m_asStudent;
    Banner* m_banner;
    QStackedWidget* m_views;
    AuthorView* m_author;
    StudentView* m_student;
    EmptyState* m_noTemplate;
    EmptyState* m_notText;
    QStringList m_paths;
    /// The message that the banner was last given.
    QString m_state;
};

} // namespace waymark::ui
