#pragma once

#include "ui/common/theme.h"

#include <QMap>
#include <QPlainTextEdit>

namespace KSyntaxHighlighting {
class SyntaxHighlighter;
}

namespace waymark::ui {

class FindBar;

/// Shows or edits source, with highlighting that follows the theme, line numbers, find and automatic indentation.
/// `setReadOnly(true)` leaves the cursor and selection working by keyboard. Lines count from 1.
/// With `setUndoRedoEnabled(false)`, the undo and redo keys go to the window.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    /// A remark drawn after the end of a line, such as the value that a variable has there. Unless it is
    /// muted, it moves below a line that leaves it no room.
    struct Note {
        QString text;
        Tone tone = Tone::Muted;
        bool operator==(const Note&) const = default;
    };

    explicit CodeEditor(QWidget* parent = nullptr);

    /// Picks the highlighting by the name's extension. Definitions load only once an editor has been shown.
    void setFileName(const QString& name);

    /// Use this instead of setExtraSelections: the editor adds the current line and the matches of find.
    void setHighlights(const QList<QTextEdit::ExtraSelection>& highlights);
    /// A highlight across the whole width of `line`.
    [[nodiscard]] QTextEdit::ExtraSelection lineHighlight(int line, const QColor& background) const;
    void setNotes(const QMap<int, Note>& notes);
    /// Icons beside the line numbers.
    void setGutterMarks(const QMap<int, QIcon>& marks);

    [[nodiscard]] int currentLine() const;
    /// The line at the height of `position` in the viewport, or 0 below the text.
    [[nodiscard]] int lineAt(const QPoint& position) const;
    /// Moves the cursor to `line` and shows it.
    void goToLine(int line);
    /// Scrolls `line` to the middle unless it is in view. The cursor stays.
    void revealLine(int line);

    /// Opens the find bar, as Ctrl+F does.
    void startFind();

Q_SIGNALS:
    void gutterClicked(int line);

protected:
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    class Gutter;

    /// Returns whether the key was one that indents.
    bool indentBy(const QKeyEvent& key);
    void updateHighlighter();
    void updateMargins();
    void updateSelections();
    void paintGutter(const QRect& area);
    /// Calls `visit` with each line in view and its rectangle in the viewport.
    void forVisibleLines(const std::function<void(const QTextBlock&, const QRectF&)>& visit) const;

    Gutter* m_gutter;
    FindBar* m_findBar = nullptr;
    KSyntaxHighlighting::SyntaxHighlighter* m_highlighter = nullptr;
    QString m_fileName;
    QList<QTextEdit::ExtraSelection> m_highlights;
    QMap<int, Note> m_notes;
    QMap<int, QIcon> m_marks;
};

} // namespace waymark::ui
