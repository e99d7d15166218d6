#pragma once

#include "ui/class/class_filter.h"
#include "ui/class/class_session.h"

#include <QWidget>

class QStackedWidget;

namespace waymark::ui {

class Banner;
class ClassGrid;
class EmptyState;
class StudentActions;

/// The Class screen: a download's students against the tests and annotations, with the spread of scores, the groups
/// that fail alike, each student's feedback, suggestions and the grade files.
class ClassPage : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the page.
    ClassPage(Document& document, Runs& runs, QWidget* parent = nullptr);
    ~ClassPage() override;

    [[nodiscard]] ClassSession& session() { return m_session; }

Q_SIGNALS:
    /// The user wants to see the run with that key of Runs, at a test or an annotation if one is given.
    void runRequested(const QString& key, const QString& test, waymark::AnnotationId annotation);

private:
    [[nodiscard]] QWidget* createTop();
    [[nodiscard]] QWidget* createSide();
    void createWelcome();
    void chooseZip();
    void chooseFolder();
    void openPaths(const QStringList& paths);
    void showStatus();
    void report(const QString& message, const QStringList& warnings);
    void complain(const QString& message);

    Document& m_document;
    Runs& m_runs;
    ClassSession m_session;
    ClassFilter m_filter;
    ClassGrid* m_grid;
    StudentActions* m_actions;
    QStackedWidget* m_pages;
    EmptyState* m_welcome;
    Banner* m_notice;
    Banner* m_holdUp;
};

} // namespace waymark::ui
