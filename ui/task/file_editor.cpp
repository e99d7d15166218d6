#include "ui/task/file_editor.h"

#include "core/notebook/notebook.h"
#include "core/task/source_text.h"
#include "ui/common/drops.h"
#include "ui/common/text_change.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"

#include <QScopedValueRollback>

namespace waymark::ui {

namespace {

/// Qt takes half a kilobyte for each line, and lays a line out whole at every key.
bool hasModestLines(const QByteArray& content) {
    constexpr qsizetype most = 100'000;
    qsizetype lines = 1;
    qsizetype length = 0;
    for (qsizetype at = 0; at < content.size() && lines <= most && length <= most; ++at) {
        const bool endsLine = content[at] == '\n' || (content[at] == '\r' && content.constData()[at + 1] != '\n');
        lines += endsLine && at + 1 < content.size() ? 1 : 0;
        length = endsLine ? 0 : length + 1;
    }
    return lines <= most && length <= most;
}

} // namespace

FileEditor::FileEditor(Document& document, QWidget* parent) : CodeEditor(parent), m_document(document) {
    setUndoRedoEnabled(false);
    connect(&document, &Document::taskChanged, this, &FileEditor::followDocument);
    connect(this, &QPlainTextEdit::textChanged, this, &FileEditor::commit);
}

bool FileEditor::canEdit(const QByteArray& content) {
    constexpr qsizetype mostBytes = qsizetype{2} << 20;
    return content.size() <= mostBytes && hasModestLines(content) &&
           (!content.contains('\0') || !decodeSource(content).contains(u'\0'));
}

QString FileEditor::describeLimit() {
    return tr("The editor takes text of up to 2 MiB, in up to 100,000 lines of up to 100,000 bytes. The file is saved "
              "and exported as it is.");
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
    read();
    setPlainText(m_source);
    m_text = text();
}

bool FileEditor::canInsertFromMimeData(const QMimeData* source) const {
    return localPaths(source).isEmpty() && CodeEditor::canInsertFromMimeData(source);
}

void FileEditor::read() {
    const std::optional<QByteArray> content = contentAt(m_document.task(), m_location);
    m_content = m_original = content.value_or(QByteArray());
    if (content && isNotebook(m_location)) {
        setReadOnly(true);
        m_source = QString::fromUtf8(withCellTexts({{m_location, m_content}}).first());
        return;
    }
    setReadOnly(!content || !canEdit(m_content));
    m_source = isReadOnly() ? QString() : decodeSource(m_content);
}

void FileEditor::followDocument() {
    if ((!isReadOnly() || !m_text.isEmpty()) && contentAt(m_document.task(), m_location) == m_content) {
        return;
    }
    {
        const QScopedValueRollback following(m_isFollowing, true);
        read();
        setTextCursor(replaceText(m_source));
        m_text = text();
    }
    Q_EMIT followed();
}

void FileEditor::commit() {
    if (m_isFollowing) {
        return;
    }
    // Highlighting counts as a change of the text, too.
    const QString edited = text();
    if (edited == m_text) {
        return;
    }
    const TextChange change = TextChange::between(std::exchange(m_text, edited), edited);
    m_source.replace(change.start, change.removed, edited.sliced(change.start, change.added));
    // Edits may have removed, for now, all that told the file's encoding or its kind of line end.
    const bool stillTells = m_content.contains('\n') && m_content.isValidUtf8() == m_original.isValidUtf8();
    m_content = encodeSource(m_source, stillTells ? m_content : m_original);
    setContent(m_document, m_location, m_content);
}

} // namespace waymark::ui
