#pragma once

#include "core/regions/regions.h"
#include "ui/common/code_editor.h"
#include "ui/document/student_draft.h"

#include <QTimer>
#include <QUndoStack>

namespace waymark::ui {

/// A copy of a template in which only the gaps between its read-only ranges can be changed.
///
/// A text widget has more ways of editing than can be listed, so none is trusted: each change is checked once it has
/// been made, and one that touched locked text is taken back before it is painted or enters the history.
class StudentEditor : public CodeEditor {
    Q_OBJECT

public:
    /// The cursor starts in the first gap that there is for students to fill.
    explicit StudentEditor(const TemplateRegions& file, QWidget* parent = nullptr);

    /// The text with every change that was allowed, and no other.
    [[nodiscard]] QString draft() const;
    /// The history of this copy. The undo keys go to the window.
    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }
    /// Puts the template's text back, as a step that can be undone.
    void startAgain();

    /// All that restoring this copy takes, but for its path.
    [[nodiscard]] StudentDraft toDraft() const { return {{}, m_locked, m_start.gaps, m_state.gaps}; }
    /// Puts a draft's typing into the gaps, as a step that can be undone. It must have been made from the same text.
    void recover(const StudentDraft& draft);

    [[nodiscard]] bool mayChange(const QTextCursor& selection) const override;

Q_SIGNALS:
    /// An edit would have changed locked text.
    void refused();

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;

private:
    class Edit;

    /// All that an edit can change. There is a gap, perhaps empty, before and after each locked stretch.
    struct State {
        QStringList gaps;
        int anchor = 0;
        int position = 0;
    };

    /// Accepts or takes back what has changed since the last call.
    void settle();
    /// Nothing if locked text has changed.
    [[nodiscard]] std::optional<QStringList> readGaps() const;
    void restore(const State& state);
    void shadeLocks();
    void refuse();

    QStringList m_locked;
    /// Selects each of `m_locked` in the document. Text that is inserted at either edge lands outside.
    QList<QTextCursor> m_locks;
    State m_start;
    State m_state;
    bool m_isUnchecked = false;
    QTimer m_settleTimer;
    QUndoStack m_undoStack;
};

} // namespace waymark::ui
