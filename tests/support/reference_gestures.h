#pragma once

#include "tests/support/gestures.h"
#include "ui/common/code_editor.h"
#include "ui/run/source/source_view.h"

#include <QClipboard>
#include <QRadioButton>
#include <QTextBlock>

namespace waymark::test {

/// The widget that shows a line of the run's source, and the line's place in it.
inline std::pair<QWidget*, QPoint> sourceLine(const QWidget* page, int line) {
    ui::CodeEditor* editor = page->findChild<ui::SourceView*>()->editor();
    const QTextCursor place(editor->document()->findBlockByNumber(line - 1));
    return {editor->viewport(), editor->cursorRect(place).center()};
}

/// Through the Reference page's dialog.
inline void addSample(const QWidget* page, const QString& name, const QString& source, bool shouldPass) {
    press(page, "Add sample");
    QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
    QWidget* dialog = QApplication::activeModalWidget();
    QTest::keyClicks(control<QLineEdit>(dialog, "Name"), name);
    QTest::keyClick(dialog->findChildren<QRadioButton*>().at(shouldPass ? 0 : 1), Qt::Key_Space);
    QGuiApplication::clipboard()->setText(source);
    QTest::keySequence(dialog->findChild<ui::CodeEditor*>(), QKeySequence::SelectAll);
    QTest::keySequence(dialog->findChild<ui::CodeEditor*>(), QKeySequence::Paste);
    press(dialog, "Add and Run");
}

} // namespace waymark::test
