#pragma once

#include "ui/reference/sample_grades.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QToolButton;

namespace waymark::ui {

/// Chooses the run on show, tells at a glance whether each sample comes out as it is filed, and adds samples.
class RunPicker : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the picker.
    RunPicker(Document& document, Runs& runs, QWidget* parent = nullptr);

    /// A key of Runs.
    [[nodiscard]] const QString& current() const { return m_current; }
    /// A key that Runs does not have picks the solution.
    void setCurrent(const QString& key);

    /// Takes files, folders and zips from outside the task, and shows the last.
    void tryPaths(const QStringList& paths);

Q_SIGNALS:
    /// Also comes when the current run is picked again.
    void picked();
    void editRequested(const QString& location);
    void failed(const QString& message);

private:
    [[nodiscard]] QMenu* createMenu();
    void reload();
    void relabel();
    void summarise();
    void showNextMisfiled();
    void writeSample();
    void fileAs(bool shouldPass);
    /// Shows the sample whose location `edit` returns, or reports what it throws.
    void attempt(const std::function<QString()>& edit);
    [[nodiscard]] std::optional<Sample> currentSample() const;

    Document& m_document;
    Runs& m_runs;
    SampleGrades m_grades;
    QComboBox* m_box;
    QToolButton* m_summary;
    QAction* m_edit = nullptr;
    /// One edit changes the state of every run, and they are relabelled together.
    QTimer m_relabelSoon;
    QString m_current = Runs::solutionKey;
};

} // namespace waymark::ui
