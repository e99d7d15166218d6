#pragma once

#include <QActionGroup>
#include <QUndoGroup>

namespace waymark::ui {

/// The window's actions that act on whatever it shows. They outlast the task or script on show, which enables and
/// connects those that it serves.
class Actions : public QObject {
    Q_OBJECT

public:
    explicit Actions(QObject* parent = nullptr);

    /// The state for a window that shows nothing.
    void disableAll();

    QUndoGroup* const undoGroup;
    QAction* const undo;
    QAction* const redo;
    QAction* const save;
    QAction* const saveAs;
    QAction* const exportTask;
    QAction* const close;
    /// In the order of Workspace::Page.
    QActionGroup* const pages;
    QAction* const problems;
    QAction* const runAll;
    QAction* const stop;

private:
    QAction* make(const QString& text, const QKeySequence& shortcut, const QIcon& icon = {});
};

} // namespace waymark::ui
