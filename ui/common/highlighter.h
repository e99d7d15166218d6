#pragma once

#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <QTextCursor>
#include <QTimer>

namespace waymark::ui {

/// Colours source code to suit the palette. It takes a long text in slices, between which the window goes on.
class Highlighter : public KSyntaxHighlighting::SyntaxHighlighter {
public:
    explicit Highlighter(QObject* parent);

    /// Colours `text` in the language that the file's name tells. It does nothing if it already does that.
    void follow(QTextDocument* text, const QString& fileName, const QPalette& palette);

protected:
    bool event(QEvent* event) override;
    void highlightBlock(const QString& text) override;
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& style) override;

private:
    void postpone(const QTextBlock& block);
    void resume();

    /// In characters. A slice takes two or three milliseconds.
    static constexpr qsizetype sliceSize = 4000;
    /// The rest of a longer one stays plain.
    static constexpr qsizetype longestLine = 10'000;

    qsizetype m_leftOfSlice = sliceSize;
    /// In the first and the last line that are still to be done, or null.
    QTextCursor m_firstWaiting;
    QTextCursor m_lastWaiting;
    QTimer m_nextSlice;
};

} // namespace waymark::ui
