#pragma once

#include "ui/task/outline_model.h"

#include <QWidget>

class QSplitter;
class QStackedWidget;

namespace waymark::ui {

class EmptyState;
class FileEditor;
class Label;
class Runs;

/// Shows whichever part of the task is selected in the outline.
class ContentPane : public QWidget {
    Q_OBJECT

public:
    /// `adding` are offered as buttons where a folder is shown, and `header` beside the title.
    ContentPane(Document& document, Runs& runs, const QList<QAction*>& adding, const QList<QWidget*>& header,
                QWidget* parent = nullptr);

    void display(OutlineModel::Kind kind, const QString& location);
    /// Gives the editor the focus, at `line` unless that is 0.
    void focusLine(int line);

private:
    void displayFile(const QString& location, FileEditor* editor, QWidget* view);
    void displayFolder(const QString& location);

    Document& m_document;
    Label* m_title;
    QStackedWidget* m_stack;
    QWidget* m_details;
    QSplitter* m_statement;
    FileEditor* m_statementEditor;
    FileEditor* m_editor;
    EmptyState* m_folder;
    EmptyState* m_binary;
};

} // namespace waymark::ui
