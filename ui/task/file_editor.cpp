#include "ui/task/file_editor.h"

#include "ui/common/drops.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"

#include <QScopedValueRollback>

#include <ranges>

namespace waymark::ui {
namespace {

constexpr QByteArrayView byteOrderMark = "\xEF\xBB\xBF";

} // namespace

FileEditor::FileEditor(Document& document, QWidget* parent) : CodeEditor(parent), m_document(document) {
    setUndoRedoEnabled(false);
    connect(&document, &Document::taskChanged, this, &FileEditor::followDocument);
    connect(this, &QPlainTextEdit::textChanged, this, &FileEditor::commit);
}

bool FileEditor::canEdit(const QByteArray& content) {
    constexpr qsizetype mostBytes = qsizetype{2} << 20;
    return content.size() <= mostBytes && content.isValidUtf8() && !content.contains('\0');
}

void FileEditor::open(const QString& location) {
    if (location == m_location) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    m_location = location;
    clear();
    setFileName(location.section(u'/', -1));
    setAccessibleName(tr("Text of %1").arg(location));
    setPlainText(readText());
    m_text = text();
}

bool FileEditor::canInsertFromMimeData(const QMimeData* source) const {
    return localPaths(source).isEmpty() && CodeEditor::canInsertFromMimeData(source);
}

QString FileEditor::text() const {
    // toPlainText() would turn no-break spaces into ordinary ones.
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

QString FileEditor::readText() {
    const std::optional<QByteArray> content = contentAt(m_document.task(), m_location);
    m_content = content.value_or(QByteArray());
    setReadOnly(!content || !canEdit(m_content));
    const QByteArrayView body =
        QByteArrayView(m_content).sliced(m_content.startsWith(byteOrderMark) ? byteOrderMark.size() : 0);
    return isReadOnly() ? QString() : QString::fromUtf8(body).replace("\r\n", "\n");
}

void FileEditor::followDocument() {
    if (!isReadOnly() && contentAt(m_document.task(), m_location) == m_content) {
        return;
    }
    // Only what differs is replaced, which keeps the scroll position and puts the cursor at the change.
    const QString wanted = readText();
    const auto common = [](const auto& a, const auto& b) {
        return std::ranges::mismatch(a, b).in1 - std::ranges::begin(a);
    };
    const qsizetype head = common(std::as_const(m_text), wanted);
    const qsizetype tail = common(std::views::reverse(QStringView(m_text).sliced(head)),
                                  std::views::reverse(QStringView(wanted).sliced(head)));
    const QScopedValueRollback following(m_isFollowing, true);
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(m_text.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(wanted.sliced(head, wanted.size() - tail - head));
    setTextCursor(cursor);
    m_text = text();
}

void FileEditor::commit() {
    // Highlighting counts as a change of the text, too.
    if (m_isFollowing || text() == m_text) {
        return;
    }
    m_text = text();
    QByteArray content = m_text.toUtf8();
    if (m_content.contains("\r\n")) {
        content.replace("\n", "\r\n");
    }
    m_content = m_content.startsWith(byteOrderMark) ? content.prepend(byteOrderMark) : content;
    setContent(m_document, m_location, m_content);
}

} // namespace waymark::ui
