#pragma once

#include "ui/common/code_editor.h"

namespace waymark::ui {

class Document;

/// Edits one text file of the task through the document's undo stack. The file keeps its encoding, its line ends
/// and its byte order mark.
class FileEditor : public CodeEditor {
    Q_OBJECT

public:
    explicit FileEditor(Document& document, QWidget* parent = nullptr);

    /// Whether `content` is text of a size that an editor copes with.
    [[nodiscard]] static bool canEdit(const QByteArray& content);
    /// For the user, about a file that is past it.
    [[nodiscard]] static QString describeLimit();
    /// Typing may take a file past the limit, and it then stays open.
    [[nodiscard]] bool isEditing(const QString& location) const { return location == m_location && !isReadOnly(); }

    /// The editor is empty and read-only while there is nothing at `location` that it can edit.
    void open(const QString& location);

Q_SIGNALS:
    /// The text has followed an edit that was made elsewhere, such as an undo.
    void followed();

protected:
    /// Leaves dropped files to the page, which adds them to the task.
    [[nodiscard]] bool canInsertFromMimeData(const QMimeData* source) const override;

private:
    void read();
    void followDocument();
    void commit();

    Document& m_document;
    QString m_location;
    QByteArray m_content;
    /// The content before the typing here began.
    QByteArray m_original;
    /// What `m_content` decodes to, and the same as the editor holds it, where a paragraph separator is a line end.
    QString m_source;
    QString m_text;
    bool m_isFollowing = false;
};

} // namespace waymark::ui
