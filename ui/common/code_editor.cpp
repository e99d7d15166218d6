#include "ui/common/code_editor.h"

#include "core/footprint/cells.h"
#include "core/notebook/notebook.h"
#include "ui/common/find_bar.h"
#include "ui/common/highlighter.h"
#include "ui/common/indentation.h"
#include "ui/common/text_change.h"

#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>

namespace waymark::ui {
namespace {

/// The standard key for this is the one that runs everything, on some desktops.
bool opensReplace(const QKeyEvent& key) {
    return key.keyCombination() == (Qt::CTRL | Qt::Key_H);
}

/// Covers the heading's own text.
void paintCellHeading(QPainter& painter, const QRectF& band, const QString& title, const QPalette& palette) {
    painter.save();
    painter.fillRect(band, wash(color(Tone::Muted, palette), palette, 0.12F));
    QFont font = QGuiApplication::font();
    font.setPixelSize(qRound(band.height() * 0.78));
    painter.setFont(font);
    painter.setPen(color(Tone::Muted, palette));
    painter.drawText(band.adjusted(4, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, title);
    painter.restore();
}

} // namespace

QBrush CodeEditor::Shade::brush(const QPalette& palette) const {
    QColor tint = color(tone, palette);
    tint.setAlphaF(pattern == Qt::SolidPattern ? 0.12F : 0.33F); // Clearly fainter than a selection.
    return {tint, pattern};
}

class CodeEditor::Gutter : public QWidget {
public:
    explicit Gutter(CodeEditor* editor) : QWidget(editor), m_editor(editor) {}

protected:
    void paintEvent(QPaintEvent* event) override { m_editor->paintGutter(event->rect()); }

    void mousePressEvent(QMouseEvent* event) override {
        const int line = m_editor->lineAt(event->pos());
        if (line > 0 && event->button() == Qt::LeftButton) {
            Q_EMIT m_editor->gutterClicked(line);
        }
    }

private:
    CodeEditor* m_editor;
};

CodeEditor::CodeEditor(QWidget* parent) : QPlainTextEdit(parent), m_gutter(new Gutter(this)) {
    setAccessibleName(tr("Source"));
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setFont(codeFont());
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::updateMargins);
    connect(this, &QPlainTextEdit::textChanged, this, [this] { m_linesInCells.reset(); });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEditor::updateSelections);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    updateMargins();
}

QString CodeEditor::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

QTextCursor CodeEditor::replaceText(const QString& wanted) {
    const TextChange change = TextChange::between(text(), wanted);
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(change.start));
    cursor.setPosition(static_cast<int>(change.start + change.removed), QTextCursor::KeepAnchor);
    cursor.insertText(wanted.sliced(change.start, change.added));
    return cursor;
}

bool CodeEditor::mayChange(const QTextCursor& /*selection*/) const {
    return !isReadOnly();
}

void CodeEditor::setFileName(const QString& name) {
    m_fileName = name;
    m_linesInCells.reset();
    if (m_highlighter != nullptr) {
        updateHighlighter();
    }
}

void CodeEditor::setHighlights(const QList<QTextEdit::ExtraSelection>& highlights) {
    m_highlights = highlights;
    updateSelections();
}

QTextEdit::ExtraSelection CodeEditor::lineHighlight(int line, const QColor& background) const {
    QTextEdit::ExtraSelection highlight{QTextCursor(document()->findBlockByNumber(line - 1)), {}};
    highlight.format.setBackground(background);
    highlight.format.setProperty(QTextFormat::FullWidthSelection, true);
    return highlight;
}

void CodeEditor::setNotes(const QMap<int, Note>& notes) {
    m_notes = notes;
    viewport()->update();
}

void CodeEditor::setShades(const QList<Shade>& shades) {
    m_shades = shades;
    viewport()->update();
}

void CodeEditor::setGutterMarks(const QMap<int, QIcon>& marks) {
    m_marks = marks;
    m_gutter->update();
}

int CodeEditor::currentLine() const {
    return textCursor().blockNumber() + 1;
}

int CodeEditor::lineOf(qsizetype position) const {
    return document()->findBlock(static_cast<int>(position)).blockNumber() + 1;
}

int CodeEditor::lineAt(const QPoint& position) const {
    const QTextBlock block = cursorForPosition(position).block();
    return position.y() <= blockBoundingGeometry(block).bottom() + contentOffset().y() ? block.blockNumber() + 1 : 0;
}

void CodeEditor::goToLine(int line) {
    revealLine(line);
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
}

void CodeEditor::revealLine(int line) {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    const int rows = viewport()->height() / fontMetrics().lineSpacing();
    const int row = block.firstLineNumber() - verticalScrollBar()->value();
    if (block.isValid() && (row < 0 || row >= rows - 1)) {
        verticalScrollBar()->setValue(block.firstLineNumber() - (rows / 2));
    }
}

void CodeEditor::startFind(bool replaces) {
    if (m_findBar == nullptr) {
        m_findBar = new FindBar(this);
        connect(m_findBar, &FindBar::changed, this, &CodeEditor::updateMargins);
        connect(m_findBar, &FindBar::changed, this, &CodeEditor::updateSelections);
    }
    m_findBar->open(replaces && !isReadOnly());
}

bool CodeEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool undoes = key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
        if (key->matches(QKeySequence::Find) || opensReplace(*key) || (undoes && !isUndoRedoEnabled())) {
            event->setAccepted(!undoes);
            return true;
        }
    }
    return QPlainTextEdit::event(event);
}

void CodeEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        setTabStopDistance(QFontMetricsF(font()).horizontalAdvance(u' ') * indentWidth);
        updateMargins();
    } else if (event->type() == QEvent::ReadOnlyChange && isReadOnly()) {
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    } else if (event->type() == QEvent::PaletteChange && m_highlighter != nullptr) {
        updateHighlighter();
        updateSelections();
    }
}

void CodeEditor::insertFromMimeData(const QMimeData* source) {
    // Qt's own scrolls to the cursor at once. In a drop the lines are not laid out yet, and Qt 6.4 can crash on that.
    if (!isReadOnly() && source != nullptr && source->hasText()) {
        textCursor().insertText(source->text());
        QTimer::singleShot(0, this, &QPlainTextEdit::ensureCursorVisible);
    }
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Find) || opensReplace(*event)) {
        startFind(opensReplace(*event));
    } else if (event->key() == Qt::Key_F3 && m_findBar != nullptr) {
        m_findBar->findNext(event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->key() == Qt::Key_Escape && !isReadOnly()) {
        // Tab indents here, so the keyboard needs another way out.
        QWidget::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call): QPlainTextEdit's would refuse.
    } else if (!isReadOnly() && indentBy(*event)) {
        ensureCursorVisible();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

bool CodeEditor::indentBy(const QKeyEvent& key) {
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    switch (key.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: breakLine(textCursor()); return true;
    case Qt::Key_Tab: indent(textCursor()); return true;
    case Qt::Key_Backtab: unindent(textCursor()); return true;
    case Qt::Key_Backspace: return eraseIndent(textCursor());
    default: return false;
    }
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    paintShades(painter);
    QFont italic = font();
    italic.setItalic(true);
    painter.setFont(italic);
    const QFontMetrics metrics = painter.fontMetrics();
    const int right = viewport()->width() - spacing(this);
    QList<std::pair<QRectF, Note>> callouts;
    forVisibleLines([&](const QTextBlock& block, const QRectF& rect) {
        if (shownNumber(block) == 0) {
            const QString title = block.text().section(u' ', 2);
            paintCellHeading(painter, QRectF(0, rect.top(), viewport()->width(), rect.height()), title, palette());
        }
        const auto note = m_notes.constFind(block.blockNumber() + 1);
        if (note == m_notes.cend() || block.layout()->lineCount() == 0) {
            return;
        }
        const QTextLine last = block.layout()->lineAt(block.layout()->lineCount() - 1);
        QRectF room = last.naturalTextRect().translated(rect.topLeft());
        room.setLeft(room.right() + (3 * fontMetrics().averageCharWidth()));
        room.setRight(right);
        constexpr int fewestLetters = 16;
        if (note->tone != Tone::Muted && room.width() < metrics.horizontalAdvance(note->text.left(fewestLetters))) {
            callouts.append({room, *note});
            return;
        }
        painter.setPen(color(note->tone, palette()));
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.elidedText(note->text, Qt::ElideRight, static_cast<int>(room.width())));
    });
    // A note that matters and has no room after its line hangs below it, where it hides nothing of that line.
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [line, note] : std::as_const(callouts)) {
        const QString text = metrics.elidedText(note.text, Qt::ElideRight, right * 2 / 3);
        QRectF box(0, line.bottom(), metrics.horizontalAdvance(text) + spacing(this), line.height() + 2);
        box.moveRight(right);
        if (box.bottom() > viewport()->height()) {
            box.moveBottom(line.top());
        }
        painter.setPen(color(note.tone, palette()));
        painter.setBrush(wash(color(note.tone, palette()), palette(), 0.1F));
        painter.drawRoundedRect(box.translated(0.5, 0.5), 3, 3);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
    }
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    updateMargins();
}

void CodeEditor::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    if (m_highlighter == nullptr) {
        QTimer::singleShot(0, this, &CodeEditor::updateHighlighter);
    }
}

int CodeEditor::shownNumber(const QTextBlock& block) {
    if (!m_linesInCells) {
        m_linesInCells.emplace();
        for (const CellLine& place : cellLines(isNotebook(m_fileName) ? toPlainText().toStdString() : std::string())) {
            m_linesInCells->append(static_cast<int>(place.line));
        }
    }
    return m_linesInCells->isEmpty() ? block.blockNumber() + 1 : m_linesInCells->value(block.blockNumber(), -1);
}

void CodeEditor::updateHighlighter() {
    if (m_highlighter == nullptr) {
        m_highlighter = new Highlighter(this);
    }
    m_highlighter->follow(document(), isNotebook(m_fileName) ? otherForm(m_fileName) : m_fileName, palette());
}

void CodeEditor::updateMargins() {
    const auto digits = static_cast<int>(QString::number(std::max(blockCount(), 10)).size());
    const int left = fontMetrics().height() + (fontMetrics().horizontalAdvance(u'9') * (digits + 1));
    const bool finding = m_findBar != nullptr && !m_findBar->isHidden();
    const QMargins margins(left, finding ? m_findBar->sizeHint().height() : 0, 0, 0);
    if (margins != viewportMargins()) {
        setViewportMargins(margins);
    }
    const QRect view = viewport()->geometry();
    m_gutter->setGeometry(view.left() - left, view.top(), left, view.height());
    if (finding) {
        m_findBar->setGeometry(view.left() - left, view.top() - margins.top(), left + view.width(), margins.top());
    }
}

void CodeEditor::updateSelections() {
    QList<QTextEdit::ExtraSelection> selections;
    if (!isReadOnly()) {
        selections.append(lineHighlight(currentLine(), palette().color(QPalette::AlternateBase)));
        selections.last().cursor.setPosition(textCursor().position());
    }
    selections += m_highlights;
    if (m_findBar != nullptr) {
        QTextCharFormat found;
        found.setBackground(wash(color(Tone::Undecided, palette()), palette(), 0.3F));
        for (const QTextCursor& match : m_findBar->matches()) {
            selections.append({match, found});
        }
    }
    setExtraSelections(selections);
}

void CodeEditor::paintShades(QPainter& painter) const {
    if (m_shades.isEmpty()) {
        return;
    }
    const int first = firstVisibleBlock().position();
    const QTextBlock bottom = cursorForPosition(viewport()->rect().bottomLeft()).block();
    const int last = bottom.position() + bottom.length();
    QList<Shade> inView;
    std::ranges::copy_if(m_shades, std::back_inserter(inView),
                         [&](const Shade& shade) { return shade.end > first && shade.start < last; });
    forVisibleLines([&](const QTextBlock& block, const QRectF& rect) {
        const QTextLine line = block.layout()->lineAt(0);
        const auto edge = [&](qsizetype position) {
            return qRound(rect.left() + line.cursorToX(static_cast<int>(position) - block.position()));
        };
        const int next = block.position() + block.length();
        const qsizetype indentation = leadingSpace(block.text()).size();
        for (const Shade& shade : std::as_const(inView)) {
            if (shade.end > block.position() && shade.start < next) {
                // Its later lines start no further left than its first. A hairline parts two that touch, since there
                // is room to type there.
                const qsizetype column = shade.start - document()->findBlock(static_cast<int>(shade.start)).position();
                const qsizetype start =
                    shade.start < block.position() ? block.position() + std::min(column, indentation) : shade.start;
                const int left = edge(start) + 1;
                const int right =
                    shade.end >= next ? edge(next - 1) + fontMetrics().averageCharWidth() : edge(shade.end);
                painter.fillRect(left, qRound(rect.top()), right - left, qRound(line.height()), shade.brush(palette()));
            }
        }
    });
}

void CodeEditor::paintGutter(const QRect& area) {
    QPainter painter(m_gutter);
    painter.fillRect(area, palette().base());
    painter.setFont(font());
    const int height = fontMetrics().height();
    const int width = m_gutter->width() - fontMetrics().horizontalAdvance(u'9');
    forVisibleLines([&](const QTextBlock& block, const QRectF& rect) {
        const int line = block.blockNumber() + 1;
        const int top = qRound(rect.top());
        painter.setPen(
            palette().color(line == currentLine() && hasFocus() ? QPalette::Text : QPalette::PlaceholderText));
        if (const int number = shownNumber(block); number > 0) {
            painter.drawText(0, top, width, height, Qt::AlignRight, QString::number(number));
        } else if (number == 0) {
            paintCellHeading(painter, QRectF(0, rect.top(), m_gutter->width(), rect.height()), {}, palette());
        }
        m_marks.value(line).paint(&painter, 1, top + 1, height - 2, height - 2);
    });
}

void CodeEditor::forVisibleLines(const std::function<void(const QTextBlock&, const QRectF&)>& visit) const {
    QPointF offset = contentOffset();
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && offset.y() < viewport()->height();
         block = block.next()) {
        const QRectF rect = blockBoundingRect(block).translated(offset);
        visit(block, rect);
        offset.ry() += rect.height();
    }
}

} // namespace waymark::ui
