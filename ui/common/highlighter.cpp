#include "ui/common/highlighter.h"

#include "ui/common/theme.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/Theme>
#include <QEvent>
#include <QGuiApplication>
#include <QTextDocument>

namespace waymark::ui {
namespace {

KSyntaxHighlighting::Repository& syntaxRepository() {
    static KSyntaxHighlighting::Repository repository;
    return repository;
}

} // namespace

Highlighter::Highlighter(QObject* parent) : SyntaxHighlighter(parent) {
    m_nextSlice.setSingleShot(true);
    connect(&m_nextSlice, &QTimer::timeout, this, &Highlighter::resume);
}

void Highlighter::follow(QTextDocument* text, const QString& fileName, const QPalette& palette) {
    const auto wantedTheme = syntaxRepository().theme(isDark(palette) ? "GitHub Dark" : "GitHub Light");
    const auto wantedDefinition = syntaxRepository().definitionForFileName(fileName);
    if (document() != text || theme().name() != wantedTheme.name() || definition() != wantedDefinition) {
        m_firstWaiting = m_lastWaiting = {};
        setDocument(nullptr);
        setTheme(wantedTheme);
        setDefinition(wantedDefinition);
        setDocument(text);
    }
}

bool Highlighter::event(QEvent* event) {
    // An opened comment is followed line by line in queued calls. Each would pass for an edit, and cost as much.
    const QSignalBlocker quiet(event->type() == QEvent::MetaCall ? document() : nullptr);
    return SyntaxHighlighter::event(event);
}

void Highlighter::highlightBlock(const QString& text) {
    if (!m_nextSlice.isActive()) {
        m_nextSlice.start(0);
    }
    const QTextBlock block = currentBlock();
    if (m_leftOfSlice <= 0) {
        postpone(block);
        return;
    }
    m_leftOfSlice -= text.size() + 8;
    SyntaxHighlighter::highlightBlock(text.left(longestLine));
    if (m_firstWaiting.isNull() || m_firstWaiting.block() != block) {
        return;
    }
    if (block.next().isValid() && block.next().position() <= m_lastWaiting.position()) {
        m_firstWaiting = QTextCursor(block.next());
        m_firstWaiting.setKeepPositionOnInsert(true);
        setCurrentBlockState(currentBlockState() + 1); // Qt goes on to the next line if this one's state changes.
    } else {
        m_firstWaiting = m_lastWaiting = {};
    }
}

void Highlighter::postpone(const QTextBlock& block) {
    if (m_firstWaiting.isNull() || block.position() < m_firstWaiting.position()) {
        m_firstWaiting = QTextCursor(block);
        m_firstWaiting.setKeepPositionOnInsert(true);
    }
    if (m_lastWaiting.isNull() || block.position() > m_lastWaiting.position()) {
        m_lastWaiting = QTextCursor(block);
    }
}

void Highlighter::resume() {
    m_leftOfSlice = sliceSize;
    if (!m_firstWaiting.isNull()) {
        const QSignalBlocker quiet(document());
        rehighlightBlock(m_firstWaiting.block());
        m_leftOfSlice = sliceSize; // A line that is typed in meanwhile must not wait its turn.
    }
}

/// The themes' own comments are too faint to read on our background, and a TODO brings a dark one of its own.
void Highlighter::applyFormat(int offset, int length, const KSyntaxHighlighting::Format& style) {
    using KSyntaxHighlighting::Theme;
    SyntaxHighlighter::applyFormat(offset, length, style);
    if (style.textColor(theme()) == QColor::fromRgba(theme().textColor(Theme::Comment))) {
        QTextCharFormat muted = format(offset);
        muted.setForeground(color(Tone::Muted, QGuiApplication::palette()));
        setFormat(offset, length, muted);
    } else if (style.hasBackgroundColor(theme())) {
        QTextCharFormat alert = format(offset);
        alert.clearBackground();
        alert.setForeground(color(Tone::Undecided, QGuiApplication::palette()));
        setFormat(offset, length, alert);
    }
}

} // namespace waymark::ui
