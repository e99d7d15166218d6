#pragma once

#include <QTextCursor>
#include <QWidget>

class QLineEdit;

namespace waymark::ui {

class CodeEditor;
class Label;

/// Finds text in an editor as it is typed, and replaces it where the editor allows.
/// Letter case counts only once the text has a capital.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(CodeEditor* editor);

    /// Shows the bar, and takes the editor's selection as the text to find.
    void open(bool replaces);
    void findNext(bool backwards = false);

    /// Empty while the bar is closed.
    [[nodiscard]] const QList<QTextCursor>& matches() const { return m_matches; }

Q_SIGNALS:
    /// The matches changed, or the bar opened or closed.
    void changed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QWidget* createReplacing();
    void replaceOne();
    void replaceAll();
    void dismiss();
    void updateMatches();
    [[nodiscard]] QTextCursor find(const QTextCursor& from, bool backwards) const;

    CodeEditor* m_editor;
    QLineEdit* m_text;
    Label* m_count;
    QLineEdit* m_replacement;
    QWidget* m_replacing;
    QList<QTextCursor> m_matches;
};

} // namespace waymark::ui
