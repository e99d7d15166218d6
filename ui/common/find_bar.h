#pragma once

#include <QTextCursor>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace waymark::ui {

class Label;

/// Finds text in an editor as it is typed. Letter case counts only once the text has a capital.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(QPlainTextEdit* editor);

    /// Shows the bar, and takes the editor's selection as the text to find.
    void open();
    void findNext(bool backwards = false);

    /// Empty while the bar is closed.
    [[nodiscard]] const QList<QTextCursor>& matches() const { return m_matches; }

Q_SIGNALS:
    /// The matches changed, or the bar opened or closed.
    void changed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void dismiss();
    void updateMatches();
    [[nodiscard]] QTextCursor find(const QTextCursor& from, bool backwards) const;

    QPlainTextEdit* m_editor;
    QLineEdit* m_text;
    Label* m_count;
    QList<QTextCursor> m_matches;
};

} // namespace waymark::ui
