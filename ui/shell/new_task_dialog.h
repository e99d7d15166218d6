#pragma once

#include "ui/shell/loose_files.h"

#include <QDialog>

class QLineEdit;
class QStackedWidget;
class QTreeWidget;

namespace waymark::ui {

/// Gathers an existing solution and its tests, and lets the user correct which file is which.
class NewTaskDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewTaskDialog(LooseFiles files, QWidget* parent = nullptr);

    [[nodiscard]] const LooseFiles& files() const { return m_files; }
    [[nodiscard]] QString taskName() const;

private:
    void addPaths(const QStringList& paths);
    void listFiles();
    void updateReadiness();

    LooseFiles m_files;
    QLineEdit* m_name;
    QStackedWidget* m_stack;
    QTreeWidget* m_list;
    QPushButton* m_create = nullptr;
};

} // namespace waymark::ui
