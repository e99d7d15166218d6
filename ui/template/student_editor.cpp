#include "ui/template/student_editor.h"

#include "ui/template/region_looks.h"

#include <QAccessible>
#include <QDeadlineTimer>
#include <QScrollBar>
#include <QTextBlock>

namespace waymark::ui {
namespace {

bool isFreeIn(const TemplateRegions& file, qsizetype position) {
    return std::ranges::none_of(file.readOnly,
                                [&](const TextRange& range) { return range.start < position && position < range.end; });
}

/// The first body of a method or components of a record that is free, or else the first room between locked text.
qsizetype firstGap(const TemplateRegions& file) {
    for (const Element& element : file.elements) {
        const bool isCode = element.kind == ElementKind::Method || element.kind == ElementKind::Constructor;
        const auto gap = element.options.enableComponents       ? element.components
                         : isCode && element.options.enableBody ? element.body
                                                                : std::nullopt;
        if (element.isProtected() && gap && isFreeIn(file, gap->start)) {
            const QStringView inside = QStringView(file.text).sliced(gap->start, gap->end - gap->start);
            return inside.trimmed().isEmpty() ? gap->start : inside.trimmed().data() - file.text.data();
        }
    }
    return file.readOnly.size() > 1 ? file.readOnly.first().end : 0;
}

/// Only these events edit, and none of them is sent in the middle of an edit, as a resize can be.
bool isUserInput(const QEvent* event) {
    return event->isInputEvent() || event->type() == QEvent::InputMethod || event->type() == QEvent::Drop;
}

} // namespace

class StudentEditor::Edit : public QUndoCommand {
public:
    Edit(const QString& action, StudentEditor& editor, State after)
        : QUndoCommand(action), m_editor(editor), m_before(editor.m_state), m_after(std::move(after)) {}

    void undo() override { apply(m_before); }
    void redo() override { apply(m_after); }

    [[nodiscard]] int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Edit*>(command);
        const bool goesOn = next->m_before.position == m_after.position && next->m_before.anchor == m_after.position;
        if (!goesOn || next->text() != text() || m_pause.hasExpired()) {
            return false;
        }
        m_after = next->m_after;
        m_pause = next->m_pause;
        return true;
    }

private:
    void apply(const State& state) {
        m_editor.restore(state);
        m_editor.ensureCursorVisible();
    }

    StudentEditor& m_editor;
    State m_before;
    State m_after;
    QDeadlineTimer m_pause{std::chrono::seconds(2)};
};

StudentEditor::StudentEditor(const TemplateRegions& file, QWidget* parent) : CodeEditor(parent) {
    setUndoRedoEnabled(false);
    setFileName(file.path);
    setAccessibleName(tr("Student’s copy of %1").arg(file.path));
    setPlainText(file.text);

    const QString whole = text();
    qsizetype free = 0;
    for (const TextRange& range : file.readOnly) {
        m_start.gaps.append(whole.sliced(free, range.start - free));
        m_locked.append(whole.sliced(range.start, range.end - range.start));
        free = range.end;
    }
    m_start.gaps.append(whole.sliced(free));
    m_start.anchor = m_start.position = static_cast<int>(firstGap(file));
    restore(m_start);

    // A menu, the find bar or a screen reader edits without an event of ours.
    m_settleTimer.setSingleShot(true);
    connect(&m_settleTimer, &QTimer::timeout, this, &StudentEditor::settle);
    connect(document(), &QTextDocument::contentsChange, this, [this] {
        m_isUnchecked = true;
        m_settleTimer.start(0);
    });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        setNotes({});
        m_settleTimer.start(0);
    });
}

QString StudentEditor::draft() const {
    QString whole = m_state.gaps.first();
    for (qsizetype index = 0; index < m_locked.size(); ++index) {
        whole += m_locked[index] + m_state.gaps[index + 1];
    }
    return whole;
}

void StudentEditor::startAgain() {
    if (m_state.gaps != m_start.gaps) {
        m_undoStack.push(new Edit(tr("Start Again"), *this, m_start));
    }
}

void StudentEditor::recover(const StudentDraft& draft) {
    m_undoStack.push(new Edit(tr("Recover Typing"), *this, {draft.typed}));
}

bool StudentEditor::mayChange(const QTextCursor& selection) const {
    return std::ranges::none_of(m_locks, [&](const QTextCursor& lock) {
        return selection.selectionStart() < lock.selectionEnd() && lock.selectionStart() < selection.selectionEnd();
    });
}

bool StudentEditor::event(QEvent* event) {
    if (!isUserInput(event)) {
        return CodeEditor::event(event);
    }
    settle();
    const bool result = CodeEditor::event(event);
    settle();
    return result;
}

bool StudentEditor::viewportEvent(QEvent* event) {
    const bool result = CodeEditor::viewportEvent(event);
    if (isUserInput(event)) {
        settle();
    }
    return result;
}

void StudentEditor::inputMethodEvent(QInputMethodEvent* event) {
    // Text that is still being composed is not in the document, so no check would see it among the locked text.
    if (!event->preeditString().isEmpty() && !mayChange(textCursor())) {
        refuse();
    } else {
        CodeEditor::inputMethodEvent(event);
    }
}

void StudentEditor::settle() {
    // Highlighting counts as a change, too.
    const auto gaps = std::exchange(m_isUnchecked, false) ? readGaps() : m_state.gaps;
    if (!gaps) {
        const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
        restore(m_state);
        horizontalScrollBar()->setValue(scrolled.x());
        verticalScrollBar()->setValue(scrolled.y());
        refuse();
        return;
    }
    const State state{*gaps, textCursor().anchor(), textCursor().position()};
    if (state.gaps == m_state.gaps) {
        m_state = state;
    } else {
        m_undoStack.push(new Edit(tr("Student’s Typing"), *this, state));
    }
}

std::optional<QStringList> StudentEditor::readGaps() const {
    const QString whole = text();
    QStringList gaps = m_state.gaps; // Those that are the same stay shared with the history.
    qsizetype free = 0;
    for (qsizetype index = 0; index <= m_locks.size(); ++index) {
        const bool isLast = index == m_locks.size();
        const qsizetype start = isLast ? whole.size() : m_locks[index].anchor();
        const qsizetype end = isLast ? whole.size() : m_locks[index].position();
        if (start < free || end < start ||
            (!isLast && QStringView(whole).sliced(start, end - start) != m_locked[index])) {
            return std::nullopt;
        }
        if (const QStringView gap = QStringView(whole).sliced(free, start - free); gap != gaps.at(index)) {
            gaps[index] = gap.toString();
        }
        free = end;
    }
    return gaps;
}

void StudentEditor::restore(const State& state) {
    m_state = state;
    m_locks.clear();
    replaceText(draft());

    QTextCursor cursor(document());
    cursor.beginEditBlock(); // Outside one, placing a cursor lays its line out.
    int position = 0;
    for (qsizetype index = 0; index < m_locked.size(); ++index) {
        QTextCursor& lock = m_locks.emplace_back(document());
        lock.setPosition(position += static_cast<int>(m_state.gaps.at(index).size()));
        lock.setPosition(position += static_cast<int>(m_locked[index].size()), QTextCursor::KeepAnchor);
        lock.setKeepPositionOnInsert(true);
    }
    cursor.endEditBlock();
    m_isUnchecked = false;

    if (textCursor().anchor() != m_state.anchor || textCursor().position() != m_state.position) {
        cursor.setPosition(m_state.anchor);
        cursor.setPosition(m_state.position, QTextCursor::KeepAnchor);
        setTextCursor(cursor);
    }
    shadeLocks();
}

void StudentEditor::shadeLocks() {
    const RegionLook look = lockedLook();
    QList<Shade> shades;
    QMap<int, QIcon> marks;
    for (const QTextCursor& lock : std::as_const(m_locks)) {
        shades.append(look.shade({lock.anchor(), lock.position()}));
        const int last = lineOf(lock.position());
        for (int line = lineOf(lock.anchor()); line <= last; ++line) {
            marks.insert(line, look.mark);
        }
    }
    setShades(shades);
    setGutterMarks(marks);
}

void StudentEditor::refuse() {
    setNotes({{currentLine(), {tr("Locked text cannot be changed"), Tone::Unmet}}});
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
    Q_EMIT refused();
}

} // namespace waymark::ui
