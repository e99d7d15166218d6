#pragma once

#include "ui/common/theme.h"

#include <QMap>
#include <QPlainTextEdit>

#include <optional>

namespace waymark::ui {

class FindBar;
class Highlighter;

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

    /// A tint over the text from `start` up to `end`.
    struct Shade {
        qsizetype start = 0;
        qsizetype end = 0;
        Tone tone = Tone::Muted;
        Qt::BrushStyle pattern = Qt::SolidPattern;

        [[nodiscard]] QBrush brush(const QPalette& palette) const;
    };

    explicit CodeEditor(QWidget* parent = nullptr);

    /// Unlike toPlainText(), this keeps no-break spaces.
    [[nodiscard]] QString text() const;
    /// Replaces only what differs, which keeps the scroll position. Returns a cursor at the end of the change.
    QTextCursor replaceText(const QString& wanted);
    /// Whether the user may replace that text.
    [[nodiscard]] virtual bool mayChange(const QTextCursor& selection) const;

    /// Picks the highlighting by the name's extension. Definitions load only once an editor has been shown. For a
    /// notebook's name the text is a cell text: its headings are shaded, and each cell's lines are numbered from 1.
    void setFileName(const QString& name);

    /// Use this instead of setExtraSelections: the editor adds the current line and the matches of find.
    void setHighlights(const QList<QTextEdit::ExtraSelection>& highlights);
    /// A highlight across the whole width of `line`.
    [[nodiscard]] QTextEdit::ExtraSelection lineHighlight(int line, const QColor& background) const;
    void setNotes(const QMap<int, Note>& notes);
    /// They stay where they are as the text changes. Thousands cost little, unlike highlights.
    void setShades(const QList<Shade>& shades);
    [[nodiscard]] const QList<Shade>& shades() const { return m_shades; }
    /// Icons beside the line numbers.
    void setGutterMarks(const QMap<int, QIcon>& marks);

    [[nodiscard]] int currentLine() const;
    [[nodiscard]] int lineOf(qsizetype position) const;
    /// The line at the height of `position` in the viewport, or 0 below the text.
    [[nodiscard]] int lineAt(const QPoint& position) const;
    /// Moves the cursor to `line` and shows it.
    void goToLine(int line);
    /// Scrolls `line` to the middle unless it is in view. The cursor stays.
    void revealLine(int line);

    /// Opens the find bar, as Ctrl+F does, or with a field to replace with, as Ctrl+H does.
    void startFind(bool replaces = false);

Q_SIGNALS:
    void gutterClicked(int line);

protected:
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void insertFromMimeData(const QMimeData* source) override;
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
    void paintShades(QPainter& painter) const;
    /// What the gutter shows: 0 for a cell's heading, and less for nothing.
    [[nodiscard]] int shownNumber(const QTextBlock& block);
    void paintGutter(const QRect& area);
    /// Calls `visit` with each line in view and its rectangle in the viewport.
    void forVisibleLines(const std::function<void(const QTextBlock&, const QRectF&)>& visit) const;

    Gutter* m_gutter;
    FindBar* m_findBar = nullptr;
    Highlighter* m_highlighter = nullptr;
    QString m_fileName;
    std::optional<QList<int>> m_linesInCells; ///< Worked out when it is next painted.
    QList<QTextEdit::ExtraSelection> m_highlights;
    QList<Shade> m_shades;
    QMap<int, Note> m_notes;
    QMap<int, QIcon> m_marks;
};

} // namespace waymark::ui
