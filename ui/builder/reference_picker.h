#pragma once

#include "ui/document/reference_entry.h"

#include <QWidget>

class QComboBox;

namespace waymark::ui {

class Document;

/// Chooses among the task's references, and adds, renames, duplicates and removes them.
class ReferencePicker : public QWidget {
    Q_OBJECT

public:
    explicit ReferencePicker(Document& document, QWidget* parent = nullptr);

    /// 0 only while the task has none.
    [[nodiscard]] ReferenceId current() const { return m_current; }
    void setCurrent(ReferenceId reference);

Q_SIGNALS:
    void currentChanged();
    void failed(const QString& message);

private:
    void reload();
    void chooseImport();
    void rename();

    Document& m_document;
    QComboBox* m_box;
    QAction* m_rename;
    QAction* m_duplicate;
    QAction* m_remove;
    ReferenceId m_current = 0;
};

} // namespace waymark::ui
