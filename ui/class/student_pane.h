#pragma once

#include <QWidget>

class QStackedWidget;
class QTextEdit;

namespace waymark::ui {

class Banner;
class ClassModel;
class Label;
class StudentActions;

/// One student: what the instructor should know, and the feedback exactly as the student gets it.
class StudentPane : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the pane.
    StudentPane(const ClassModel& results, const StudentActions& actions, QWidget* parent = nullptr);

    /// A row of the model, or -1.
    void setStudent(int student);

private:
    void reload();

    const ClassModel& m_results;
    int m_student = -1;
    QStackedWidget* m_pages;
    Label* m_name;
    Banner* m_notes;
    QWidget* m_offer;
    QTextEdit* m_report;
};

} // namespace waymark::ui
