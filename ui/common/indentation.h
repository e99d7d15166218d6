#pragma once

#include <QTextCursor>

namespace waymark::ui {

inline constexpr int indentWidth = 4;

[[nodiscard]] QString leadingSpace(const QString& line);

/// Starts a new line at the indentation of the present one, or deeper after a line that opens a block.
void breakLine(QTextCursor cursor);

/// Indents the selected lines, or without a selection fills up to the next stop.
void indent(QTextCursor cursor);

void unindent(QTextCursor cursor);

/// Erases back to the previous stop, if only spaces precede the cursor. Returns whether it did.
bool eraseIndent(QTextCursor cursor);

} // namespace waymark::ui
