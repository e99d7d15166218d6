#pragma once

#include "core/regions/regions.h"
#include "ui/document/student_draft.h"

#include <QWidget>

class QStackedWidget;
class QUndoStack;

namespace waymark::ui {

class Banner;
class Document;
class EmptyState;
class LiveRegions;
class Runs;
class StudentEditor;

/// The templates as a student gets them, to type in. What is typed is no part of the task unless it is kept as a
/// sample.
class StudentView : public QWidget {
    Q_OBJECT

public:
    /// All three must outlive the view.
    StudentView(Document& document, LiveRegions& regions, Runs& runs, QWidget* parent = nullptr);

    void open(const QString& path);
    /// The history of the copy on show, or null while there is none.
    [[nodiscard]] QUndoStack* undoStack() const;
    /// Whether something was typed here that no sample holds.
    [[nodiscard]] bool hasUnkeptWork() const;
    /// That work, for the recovery copy.
    [[nodiscard]] QList<StudentDraft> drafts() const;
    /// Call it before the view is first shown.
    void recover(const StudentDraft& draft);

Q_SIGNALS:
    void undoStackChanged();
    /// drafts() may have changed.
    void draftsChanged();
    /// The user wants to see the run with this key.
    void runRequested(const QString& key);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Copy {
        /// The template when the copy was made.
        TemplateRegions source;
        StudentEditor* editor = nullptr;
    };

    [[nodiscard]] QWidget* createHeader();
    [[nodiscard]] StudentEditor* editor() const;
    [[nodiscard]] TemplateRegions source() const;
    [[nodiscard]] bool isOutdated(const Copy& copy) const;
    /// What the student would hand in.
    [[nodiscard]] FileMap files() const;
    [[nodiscard]] Copy createCopy(const TemplateRegions& source);
    void showCopy();
    void display(QWidget* view);
    void startAgain();
    void keep(bool shouldPass);

    Document& m_document;
    LiveRegions& m_regions;
    Runs& m_runs;
    QString m_path;
    QMap<QString, Copy> m_copies;
    QList<QAction*> m_actions;
    QWidget* m_legend;
    Banner* m_banner;
    QStackedWidget* m_stack;
    EmptyState* m_waiting;
};

} // namespace waymark::ui
