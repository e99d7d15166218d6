#pragma once

#include "core/task/task.h"

#include <QDialog>

class QLineEdit;
class QRadioButton;
class QTabWidget;

namespace waymark::ui {

class Banner;
class CodeEditor;

/// Asks for a submission to try the references on, typed, pasted or read from a file.
class SampleDialog : public QDialog {
    Q_OBJECT

public:
    /// The editors start with the task's solution.
    explicit SampleDialog(Task task, QWidget* parent = nullptr);

    [[nodiscard]] Sample sample() const;

private:
    void setFiles(const FileMap& files);
    void load();

    Task m_task;
    Banner* m_problem;
    QTabWidget* m_tabs;
    QLineEdit* m_name;
    QRadioButton* m_passes;
    FileMap m_files;
    QMap<QString, CodeEditor*> m_editors;
};

} // namespace waymark::ui
