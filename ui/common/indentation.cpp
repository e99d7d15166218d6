#include "ui/common/indentation.h"

#include <QTextBlock>

#include <algorithm>

namespace waymark::ui {
namespace {

/// Python refuses a mix of tabs and spaces, so follow the line.
QString oneLevel(const QString& line) {
    return line.startsWith(u'\t') ? QStringLiteral("\t") : QString(indentWidth, u' ');
}

QString textBefore(const QTextCursor& cursor) {
    const QTextBlock block = cursor.document()->findBlock(cursor.selectionStart());
    return block.text().left(cursor.selectionStart() - block.position());
}

/// Calls `edit` with a cursor at the start of each selected line, as one change.
template <typename Edit>
void editSelectedLines(QTextCursor& cursor, Edit edit) {
    const QTextDocument* document = cursor.document();
    const int last = document->findBlock(cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0)).blockNumber();
    cursor.beginEditBlock();
    for (QTextBlock block = document->findBlock(cursor.selectionStart());
         block.isValid() && block.blockNumber() <= last; block = block.next()) {
        edit(QTextCursor(block), block.text());
    }
    cursor.endEditBlock();
}

} // namespace

QString leadingSpace(const QString& line) {
    return line.left(std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin());
}

void breakLine(QTextCursor cursor) {
    const QString before = textBefore(cursor);
    const QString code = before.trimmed();
    const bool opensBlock = !code.isEmpty() && !code.startsWith(u'#') && !code.startsWith("//") &&
                            QStringView(u":([{").contains(code.back());
    cursor.insertText(u'\n' + leadingSpace(before) + (opensBlock ? oneLevel(before) : QString()));
}

void indent(QTextCursor cursor) {
    if (!cursor.hasSelection()) {
        const QString level = oneLevel(cursor.block().text());
        cursor.insertText(level.mid(cursor.positionInBlock() % level.size()));
        return;
    }
    editSelectedLines(cursor, [](QTextCursor start, const QString& line) {
        if (!line.isEmpty()) {
            start.insertText(oneLevel(line));
        }
    });
}

void unindent(QTextCursor cursor) {
    editSelectedLines(cursor, [](QTextCursor start, const QString& line) {
        const auto width = static_cast<int>(std::min(leadingSpace(line).size(), oneLevel(line).size()));
        start.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor, width);
        start.removeSelectedText();
    });
}

bool eraseIndent(QTextCursor cursor) {
    const QString before = textBefore(cursor);
    if (cursor.hasSelection() || before.isEmpty() || before.count(u' ') != before.size()) {
        return false;
    }
    cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, ((cursor.positionInBlock() - 1) % indentWidth) + 1);
    cursor.removeSelectedText();
    return true;
}

} // namespace waymark::ui
