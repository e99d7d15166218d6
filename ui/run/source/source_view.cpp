#include "ui/run/source/source_view.h"

#include "core/footprint/navigation.h"
#include "core/footprint/variables.h"
#include "ui/common/code_editor.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/run/run_cursor.h"
#include "ui/run/wording.h"

#include <QMenu>
#include <QMouseEvent>
#include <QTabBar>
#include <QTextBlock>
#include <QVBoxLayout>

namespace waymark::ui {

namespace {

constexpr std::size_t noteLength = 48;

/// Sites count columns in UTF-8 bytes, and documents in UTF-16 units.
int documentPosition(const QTextDocument& document, std::uint32_t line, std::uint32_t column) {
    const QTextBlock block = document.findBlockByNumber(static_cast<int>(line) - 1);
    if (!block.isValid()) {
        return document.characterCount() - 1;
    }
    return block.position() + static_cast<int>(QString::fromUtf8(block.text().toUtf8().left(column)).size());
}

/// Each variable of the innermost call, on the line where it last got its value.
QMap<int, CodeEditor::Note> variableNotes(const LoadedRun& run, std::uint32_t file, Step playhead) {
    QMap<int, CodeEditor::Note> notes;
    for (const Variable& variable : variablesAt(run.lanes(), run.calls().callAt(playhead), playhead)) {
        if (const Site& site = run.footprint().siteAt(variable.step); site.file == file) {
            QString& text = notes[static_cast<int>(site.line)].text;
            text += (text.isEmpty() ? QString() : QStringLiteral(", ")) +
                    Wording::change(run.lanes(), variable.step, noteLength / 2);
        }
    }
    return notes;
}

} // namespace

SourceView::SourceView(RunCursor* cursor, QWidget* parent)
    : QWidget(parent), m_cursor(cursor), m_tabs(new QTabBar), m_editor(new CodeEditor) {
    m_tabs->setAccessibleName(tr("Source files"));
    m_tabs->setDocumentMode(true);
    m_tabs->setExpanding(false);
    m_tabs->setAutoHide(true);
    m_editor->setReadOnly(true);
    m_editor->setPlaceholderText(tr("The source of the run shows here."));
    m_editor->setAccessibleDescription(tr("Enter moves the playhead to the next time that the line runs."));
    m_editor->installEventFilter(this);
    m_editor->viewport()->installEventFilter(this);
    setFocusProxy(m_editor);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_tabs);
    layout->addWidget(m_editor);

    connect(m_tabs, &QTabBar::currentChanged, this, &SourceView::showFile);
    connect(m_editor, &CodeEditor::gutterClicked, this, [this](int line) { visitLine(line, false); });
    connect(m_editor, &CodeEditor::cursorPositionChanged, this, [this] {
        if (m_editor->hasFocus() && m_file) {
            m_cursor->setSubject(
                {m_cursor->run(), PointedLine{*m_file, static_cast<std::uint32_t>(m_editor->currentLine())}});
        }
    });
    connect(cursor, &RunCursor::runChanged, this, &SourceView::showRun);
    connect(cursor, &RunCursor::playheadMoved, this, &SourceView::followPlayhead);
    showRun();
}

void SourceView::showRun() {
    const SharedRun& run = m_cursor->run();
    m_shown = run;
    int first = 0;
    {
        const QSignalBlocker blocker(m_tabs);
        while (m_tabs->count() > 0) {
            m_tabs->removeTab(0);
        }
        for (const SourceFile& file : run ? std::span(run->footprint().files) : std::span<const SourceFile>()) {
            const int tab = m_tabs->addTab(plainMenuText(toQString(file.path)));
            if (std::ranges::count(run->footprint().failures, file.path, &Failure::file) > 0) {
                m_tabs->setTabIcon(tab, icon(QStringLiteral("error"), Tone::Unmet));
                first = tab;
            }
        }
        m_tabs->setCurrentIndex(first);
    }
    showFile(m_tabs->currentIndex());
    followPlayhead();
}

void SourceView::showFile(int file) {
    m_file.reset();
    m_editor->setHighlights({});
    if (file < 0) {
        m_editor->clear();
    } else {
        const SourceFile& source = m_cursor->run()->footprint().files[file];
        // The document would start a line at this character, and Python does not.
        const QString text = toQString(source.text).replace(QChar::ParagraphSeparator, QChar::ReplacementCharacter);
        m_editor->setFileName(toQString(source.path));
        if (text != m_editor->toPlainText()) {
            m_editor->setPlainText(text);
        }
        m_file = file;
    }
    decorate();
}

void SourceView::followPlayhead() {
    // Whoever hears of a new run first may move the playhead at once.
    if (!m_file || m_shown.lock() != m_cursor->run()) {
        return;
    }
    const Footprint& footprint = m_cursor->run()->footprint();
    if (const auto playhead = m_cursor->playhead()) {
        if (const Site& site = footprint.siteAt(*playhead); site.line != 0 && site.file < footprint.files.size()) {
            m_tabs->setCurrentIndex(static_cast<int>(site.file));
            m_editor->revealLine(static_cast<int>(site.line));
        }
    } else if (!footprint.failures.empty()) {
        m_editor->revealLine(static_cast<int>(footprint.failures.front().line));
    }
    decorate();
}

void SourceView::decorate() {
    QList<QTextEdit::ExtraSelection> highlights;
    QMap<int, CodeEditor::Note> notes;
    QMap<int, QIcon> marks;
    const auto playhead = m_cursor->playhead();
    if (m_file) {
        const Footprint& footprint = m_cursor->run()->footprint();
        if (playhead) {
            notes = variableNotes(*m_cursor->run(), *m_file, *playhead);
        }
        for (const Failure& failure : footprint.failures) {
            if (const auto line = static_cast<int>(failure.line);
                failure.file == footprint.files[*m_file].path && line > 0 && !marks.contains(line)) {
                highlights << m_editor->lineHighlight(line, wash(color(Tone::Unmet, palette()), palette(), 0.12F));
                notes[line] = {toQString(failure.message).left(200), Tone::Unmet};
                marks[line] = icon(QStringLiteral("error"), Tone::Unmet);
            }
        }
        if (const Site* site = playhead ? &footprint.siteAt(*playhead) : nullptr;
            site && site->file == m_file && site->line != 0) {
            const auto line = static_cast<int>(site->line);
            const QColor accent = color(Tone::Accent, palette());
            const QString failure = marks.contains(line) ? notes[line].text + QStringLiteral("   ") : QString();
            if (failure.isEmpty()) {
                highlights << m_editor->lineHighlight(line, wash(accent, palette(), 0.1F));
            }
            if (site->kind != ObservationKind::Pass) {
                QTextEdit::ExtraSelection expression{QTextCursor(m_editor->document()), {}};
                expression.cursor.setPosition(documentPosition(*m_editor->document(), site->line, site->column));
                expression.cursor.setPosition(documentPosition(*m_editor->document(), site->endLine, site->endColumn),
                                              QTextCursor::KeepAnchor);
                expression.format.setBackground(wash(accent, palette(), 0.3F));
                highlights << expression;
            }
            notes[line] = {failure + Wording::change(m_cursor->run()->lanes(), *playhead, noteLength),
                           failure.isEmpty() ? Tone::Accent : Tone::Unmet};
            marks[line] = icon(QStringLiteral("play"), Tone::Accent);
        }
    }
    m_editor->setHighlights(highlights);
    m_editor->setNotes(notes);
    m_editor->setGutterMarks(marks);
}

void SourceView::visitLine(int line, bool backward) {
    const auto playhead = m_cursor->playhead();
    if (!m_file || !playhead || line == 0) {
        return;
    }
    const PointedLine pointed{*m_file, static_cast<std::uint32_t>(line)};
    if (const auto step = nextVisit(m_cursor->run()->footprint(), pointed.file, pointed.line, *playhead,
                                    backward ? Direction::Backward : Direction::Forward)) {
        m_cursor->setPlayhead(*step);
    }
    m_cursor->setSubject({m_cursor->run(), pointed});
}

void SourceView::showMenu(int line, const QPoint& globalPosition) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_file && line > 0) {
        const PointedLine pointed{*m_file, static_cast<std::uint32_t>(line)};
        m_cursor->populateMenu(menu, {m_cursor->run(), pointed});
        const bool hasRun = !stepsOfLine(m_cursor->run()->footprint(), pointed.file, pointed.line).empty();
        menu->addAction(tr("&Next Time This Line Runs"), this, [this, line] { visitLine(line, false); })
            ->setEnabled(hasRun);
        menu->addAction(tr("&Previous Time This Line Ran"), this, [this, line] { visitLine(line, true); })
            ->setEnabled(hasRun);
        menu->addSeparator();
    }
    menu->addAction(tr("&Copy"), m_editor, &CodeEditor::copy)->setEnabled(m_editor->textCursor().hasSelection());
    menu->addAction(tr("&Find…"), m_editor, &CodeEditor::startFind);
    menu->popup(globalPosition);
}

void SourceView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    // How far to scroll is known only once the layout has given the editor its size.
    QMetaObject::invokeMethod(this, &SourceView::followPlayhead, Qt::QueuedConnection);
}

void SourceView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        decorate();
    }
}

bool SourceView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ContextMenu) {
        const auto* request = static_cast<QContextMenuEvent*>(event);
        if (request->reason() == QContextMenuEvent::Mouse) {
            showMenu(m_editor->lineAt(m_editor->viewport()->mapFromGlobal(request->globalPos())), request->globalPos());
        } else {
            showMenu(m_editor->currentLine(), m_editor->viewport()->mapToGlobal(m_editor->cursorRect().bottomLeft()));
        }
        return true;
    }
    if (event->type() == QEvent::MouseButtonRelease && watched == m_editor->viewport()) {
        if (const auto* mouse = static_cast<QMouseEvent*>(event);
            mouse->button() == Qt::LeftButton && !m_editor->textCursor().hasSelection()) {
            visitLine(m_editor->lineAt(mouse->pos()), false);
        }
    } else if (event->type() == QEvent::KeyPress && m_editor->hasFocus()) {
        if (const auto* key = static_cast<QKeyEvent*>(event);
            key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) {
            visitLine(m_editor->currentLine(), key->modifiers().testFlag(Qt::ShiftModifier));
            return true;
        }
    }
    return false;
}

} // namespace waymark::ui
