#include "ui/task/content_pane.h"

#include "core/notebook/notebook.h"
#include "ui/common/empty_state.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/task/details_form.h"
#include "ui/task/file_editor.h"
#include "ui/task/folders.h"
#include "ui/task/statement_preview.h"

#include <QBoxLayout>
#include <QLocale>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

namespace waymark::ui {

ContentPane::ContentPane(Document& document, Runs& runs, const QList<QAction*>& adding, const QList<QWidget*>& header,
                         QWidget* parent)
    : QWidget(parent), m_document(document), m_title(Label::heading({})), m_stack(new QStackedWidget),
      m_details(centredPage(new DetailsForm(document, runs), 90)), m_statement(new QSplitter),
      m_statementEditor(new FileEditor(document)), m_editor(new FileEditor(document)),
      m_folder(new EmptyState("folder", {}, {})), m_binary(new EmptyState("file", {}, {})) {
    m_statementEditor->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_statementEditor->setPlaceholderText(tr("Say what students are to do, in Markdown."));
    m_statement->addWidget(m_statementEditor);
    m_statement->addWidget(new StatementPreview(document));
    m_statement->setChildrenCollapsible(false);
    m_statement->setSizes({width(), width()});
    rememberSizes(m_statement, "statement");

    for (QAction* action : adding) {
        QPushButton* button = m_folder->addButton(action->text());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::changed, button, [button, action] { button->setText(action->text()); });
    }
    m_stack->setAutoFillBackground(true);
    m_stack->setBackgroundRole(QPalette::Base);
    for (QWidget* view : std::initializer_list<QWidget*>{m_details, m_statement, m_editor, m_folder, m_binary}) {
        m_stack->addWidget(view);
    }

    m_title->setMinimumWidth(1);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(headerStrip(QList<QWidget*>{m_title, nullptr} + header));
    column->addWidget(m_stack, 1);
}

void ContentPane::display(OutlineModel::Kind kind, const QString& location) {
    m_title->setText(location);
    switch (kind) {
    case OutlineModel::Kind::Details: m_stack->setCurrentWidget(m_details); break;
    case OutlineModel::Kind::Statement: displayFile(location, m_statementEditor, m_statement); break;
    case OutlineModel::Kind::Folder: displayFolder(location); break;
    case OutlineModel::Kind::Sample:
    case OutlineModel::Kind::File: displayFile(location, m_editor, m_editor); break;
    }
}

void ContentPane::focusLine(int line) {
    FileEditor* editor = m_stack->currentWidget() == m_statement ? m_statementEditor : m_editor;
    if (editor->isVisibleTo(this)) {
        if (line > 0) {
            editor->goToLine(line);
        }
        editor->setFocus();
    }
}

void ContentPane::displayFile(const QString& location, FileEditor* editor, QWidget* view) {
    const QByteArray content = contentAt(m_document.task(), location).value_or(QByteArray());
    if (isNotebook(location)) {
        m_title->setText(tr("%1 (read-only: edit it in Jupyter)").arg(location));
    }
    if (isNotebook(location) || editor->isEditing(location) || FileEditor::canEdit(content)) {
        editor->open(location);
        m_stack->setCurrentWidget(view);
        return;
    }
    m_binary->setText(tr("This file cannot be edited here"),
                      tr("It has %1. %2").arg(locale().formattedDataSize(content.size()), FileEditor::describeLimit()));
    m_stack->setCurrentWidget(m_binary);
}

void ContentPane::displayFolder(const QString& location) {
    const Folder folder = taskFolderAt(location).value_or(Folder());
    m_folder->setText(folder.title, folder.purpose + "\n" + tr("You can also drop files here."));
    m_stack->setCurrentWidget(m_folder);
}

} // namespace waymark::ui
