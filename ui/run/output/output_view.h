#pragma once

#include "core/footprint/footprint.h"

#include <QPlainTextEdit>

namespace waymark::ui {

class RunCursor;

/// What the cursor's run printed, and its failures and tracebacks, test by test. A click on a line goes to its step.
class OutputView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit OutputView(RunCursor* cursor, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    /// Ties the text from `position` on to a step.
    struct Anchor {
        int position = 0;
        Step step = 0;
    };

    void invalidate();
    void rebuild();
    void followPlayhead();
    void visitCursor();

    RunCursor* m_cursor;
    std::vector<Anchor> m_anchors;
    bool m_stale = true;
};

} // namespace waymark::ui
