#pragma once

#include "ui/common/code_editor.h"

namespace waymark::ui {

class Document;

/// Edits one text file of the task through the document's undo stack. The file keeps its kind of line end and its byte
/// order mark.
class FileEditor : public CodeEditor {
    Q_OBJECT

public:
    explicit FileEditor(Document& document, QWidget* parent = nullptr);

    /// Whether `content` is UTF-8 text of a size that an editor copes with.
    [[nodiscard]] static bool canEdit(const QByteArray& content);

    /// The editor is empty and read-only while there is nothing at `location` that it can edit.
    void open(const QString& location);

protected:
    /// Leaves dropped files to the page, which adds them to the task.
    [[nodiscard]] bool canInsertFromMimeData(const QMimeData* source) const override;

private:
    [[nodiscard]] QString text() const;
    [[nodiscard]] QString readText();
    void followDocument();
    void commit();

    Document& m_document;
    QString m_location;
    QByteArray m_content;
    /// The text that `m_content` stands for.
    QString m_text;
    bool m_isFollowing = false;
};

} // namespace waymark::ui
