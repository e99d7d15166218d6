#pragma once

#include "core/authoring/suggestions.h"
#include "ui/class/class_model.h"
#include "ui/common/latest_job.h"

#include <QAction>

namespace waymark::ui {

class ClassGrid;
class ClassSession;
class Document;
class Runs;

/// The students whom the instructor has marked, and who have been graded.
[[nodiscard]] std::vector<MarkedRun> markedStudents(ClassSession& session);

/// What can be done with the students who are selected in the grid.
class StudentActions : public QObject {
    Q_OBJECT

public:
    /// All must outlive this.
    StudentActions(Document& document, Runs& runs, ClassSession& session, ClassGrid& grid, QObject* parent = nullptr);

    QAction* const openRun;
    QAction* const markGood;
    QAction* const markBad;
    QAction* const keepAsPassing;
    QAction* const keepAsFailing;
    /// For a student who passes every test but fits no reference.
    QAction* const startReference;
    QAction* const runAgain;

Q_SIGNALS:
    /// A student's run is now among Runs, and is to be shown at a test or an annotation if one is given.
    void runRequested(const QString& key, const QString& test, waymark::AnnotationId annotation);
    void succeeded(const QString& message);
    void failed(const QString& message);

private:
    struct Work;

    void update();
    void toggleMark(ClassModel::Mark mark);
    void openCurrent();
    void keepCurrent(bool shouldPass);
    void startReferenceFromCurrent();
    [[nodiscard]] QString addToRuns(Work work);

    Document& m_document;
    Runs& m_runs;
    ClassSession& m_session;
    ClassGrid& m_grid;
    /// The keys of the students who were last added to Runs, the oldest first.
    QStringList m_added;
    LatestJob m_job;
};

} // namespace waymark::ui
