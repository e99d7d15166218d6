#include "ui/common/find_bar.h"

#include "ui/common/code_editor.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace waymark::ui {

FindBar::FindBar(CodeEditor* editor)
    : QWidget(editor), m_editor(editor), m_text(new QLineEdit), m_count(new Label({}, Tone::Muted)),
      m_replacement(new QLineEdit), m_replacing(createReplacing()) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Window);
    setFont(QApplication::font());
    m_text->setPlaceholderText(tr("Find"));
    m_text->setAccessibleName(tr("Text to find"));

    const int gap = spacing(this) / 2;
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(gap, gap, gap, gap);
    row->setSpacing(gap);
    row->addWidget(m_text, 1);
    row->addWidget(m_count);
    const auto addButton = [&](const QString& iconName, const QString& name, auto action) {
        auto* button = new QToolButton;
        button->setIcon(icon(iconName));
        button->setAutoRaise(true);
        button->setAccessibleName(name);
        button->setToolTip(name);
        connect(button, &QToolButton::clicked, this, action);
        row->addWidget(button);
    };
    addButton("chevron-up", tr("Previous match (Shift+Enter)"), [this] { findNext(true); });
    addButton("chevron-down", tr("Next match (Enter)"), [this] { findNext(); });
    row->addWidget(m_replacing, 1);
    addButton("close", tr("Close find (Esc)"), [this] { dismiss(); });

    connect(m_text, &QLineEdit::textEdited, this, [this] {
        QTextCursor cursor = m_editor->textCursor();
        cursor.setPosition(cursor.selectionStart());
        m_editor->setTextCursor(cursor);
        findNext();
        updateMatches();
    });
    connect(editor, &QPlainTextEdit::textChanged, this, [this] {
        if (isVisible()) {
            updateMatches();
        }
    });
}

QWidget* FindBar::createReplacing() {
    m_replacement->setPlaceholderText(tr("Replace with"));
    m_replacement->setAccessibleName(m_replacement->placeholderText());
    auto* part = new QWidget;
    auto* row = new QHBoxLayout(part);
    row->setContentsMargins({});
    row->addWidget(m_replacement, 1);
    for (const auto& [name, slot] :
         {std::pair(tr("Replace"), &FindBar::replaceOne), std::pair(tr("Replace All"), &FindBar::replaceAll)}) {
        auto* button = new QToolButton;
        button->setText(name);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, slot);
        row->addWidget(button);
    }
    return part;
}

void FindBar::open(bool replaces) {
    m_replacing->setVisible(replaces);
    const QString selected = m_editor->textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) {
        m_text->setText(selected);
    }
    show();
    m_text->setFocus();
    m_text->selectAll();
    updateMatches();
}

void FindBar::findNext(bool backwards) {
    QTextCursor found = find(m_editor->textCursor(), backwards);
    if (found.isNull()) {
        QTextCursor edge(m_editor->document());
        edge.movePosition(backwards ? QTextCursor::End : QTextCursor::Start);
        found = find(edge, backwards);
    }
    if (!found.isNull()) {
        m_editor->setTextCursor(found);
    }
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    // Every key stops here, or what the line edit leaves would edit the source.
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (isEnter && m_replacement->hasFocus()) {
        event->modifiers().testFlag(Qt::AltModifier) ? replaceAll() : replaceOne();
    } else if (isEnter || event->key() == Qt::Key_F3) {
        findNext(event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab) {
        (m_replacing->isVisible() && m_text->hasFocus() ? static_cast<QWidget*>(m_replacement) : m_editor)->setFocus();
    }
}

void FindBar::replaceOne() {
    QTextCursor selection = m_editor->textCursor();
    QTextCursor start = selection;
    start.setPosition(selection.selectionStart());
    const QTextCursor match = find(start, false);
    const bool isSelected = !match.isNull() && match.selectionStart() == selection.selectionStart() &&
                            match.selectionEnd() == selection.selectionEnd();
    if (isSelected && m_editor->mayChange(selection)) {
        selection.insertText(m_replacement->text());
    }
    findNext();
}

void FindBar::replaceAll() {
    int replaced = 0;
    int locked = 0;
    QTextCursor whole(m_editor->document());
    whole.beginEditBlock();
    for (QTextCursor match = find(whole, false); !match.isNull(); match = find(match, false)) {
        if (m_editor->mayChange(match)) {
            match.insertText(m_replacement->text());
            ++replaced;
        } else {
            ++locked;
        }
    }
    whole.endEditBlock();
    m_count->setTone(Tone::Muted);
    m_count->setText(locked == 0 ? tr("%1 replaced").arg(replaced)
                                 : tr("%1 replaced, %2 locked").arg(replaced).arg(locked));
}

void FindBar::dismiss() {
    m_editor->setFocus();
    hide();
    m_matches.clear();
    Q_EMIT changed();
}

void FindBar::updateMatches() {
    constexpr int mostMatches = 1000;
    m_matches.clear();
    QTextCursor found = find(QTextCursor(m_editor->document()), false);
    for (; !found.isNull() && m_matches.size() < mostMatches; found = find(found, false)) {
        m_matches.append(found);
    }
    const QString count = QString::number(m_matches.size()) + (found.isNull() ? "" : "+");
    m_count->setText(m_text->text().isEmpty() ? QString() : tr("%1 found").arg(count));
    m_count->setTone(m_matches.isEmpty() ? Tone::Unmet : Tone::Muted);
    Q_EMIT changed();
}

QTextCursor FindBar::find(const QTextCursor& from, bool backwards) const {
    const QString text = m_text->text();
    QTextDocument::FindFlags flags;
    flags.setFlag(QTextDocument::FindBackward, backwards);
    flags.setFlag(QTextDocument::FindCaseSensitively, text != text.toLower());
    return m_editor->document()->find(text, from, flags);
}

} // namespace waymark::ui
