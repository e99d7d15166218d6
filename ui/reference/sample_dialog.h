#pragma once

#include "core/task/task.h"

#include <QDialog>

class QLineEdit;
class QRadioButton;

namespace waymark::ui {

class CodeEditor;

/// Asks for a submission to try the references on, typed or pasted.
class SampleDialog : public QDialog {
    Q_OBJECT

public:
    /// The editors start with `files`.
    explicit SampleDialog(const FileMap& files, QWidget* parent = nullptr);

    [[nodiscard]] Sample sample() const;

private:
    QLineEdit* m_name;
    QRadioButton* m_passes;
    FileMap m_files;
    QMap<QString, CodeEditor*> m_editors;
};

} // namespace waymark::ui
