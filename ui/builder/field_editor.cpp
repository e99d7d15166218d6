#include "ui/builder/field_editor.h"

#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStringListModel>

namespace waymark::ui {
namespace {

class LineEditor : public FieldEditor {
public:
    explicit LineEditor(const Field& field) : FieldEditor(field) {
        m_line->setMaxLength(static_cast<int>(Literal::maxTextBytes));
        if (field.editor == Field::Editor::Code) {
            m_line->setFont(codeFont());
        }
        if (field.names != Field::Names::None) {
            offerNames();
        }
        connect(m_line, &QLineEdit::textChanged, this, &FieldEditor::edited);
        setControl(m_line);
    }

    void setNames(const QStringList& names) override { m_names->setStringList(names); }

    void startEditing() override {
        m_line->setFocus();
        m_line->selectAll();
    }

private:
    void offerNames() {
        auto* completer = new QCompleter(m_names, this);
        completer->setFilterMode(Qt::MatchContains);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_line->setCompleter(completer);
        QAction* list = m_line->addAction(icon("chevron-down", Tone::Muted), QLineEdit::TrailingPosition);
        list->setText(FieldEditor::tr("Names in the run"));
        m_line->findChild<QAbstractButton*>()->setAccessibleName(list->text());
        list->setShortcut(Qt::ALT | Qt::Key_Down);
        list->setShortcutContext(Qt::WidgetShortcut);
        connect(list, &QAction::triggered, this, [this, completer] {
            m_line->setFocus();
            completer->setCompletionPrefix({});
            completer->complete();
        });
    }

    void display(const QVariant& value) override {
        m_line->setPlaceholderText(placeholderFor(value));
        if (m_line->text() != value.toString()) {
            m_line->setText(value.toString());
            m_line->setCursorPosition(m_line->hasFocus() ? static_cast<int>(m_line->text().size()) : 0);
        }
    }

    QLineEdit* m_line = new QLineEdit;
    QStringListModel* m_names = new QStringListModel(this);
};

class ParagraphEditor : public FieldEditor {
public:
    explicit ParagraphEditor(const Field& field) : FieldEditor(field) {
        if (field.editor == Field::Editor::Source) {
            m_edit->setFont(codeFont());
        }
        m_edit->setTabChangesFocus(true);
        m_edit->setUndoRedoEnabled(false);
        connect(m_edit, &QPlainTextEdit::textChanged, this, [this] {
            fitHeight();
            Q_EMIT edited(m_edit->toPlainText());
        });
        setControl(m_edit);
        fitHeight();
    }

private:
    void resizeEvent(QResizeEvent* /*event*/) override { fitHeight(); }

    /// The control lays its text out only once it paints it, which is too late to say how tall it is.
    void fitHeight() {
        constexpr int maxLines = 6;
        const QFontMetrics metrics = m_edit->fontMetrics();
        const int margins = static_cast<int>(2 * m_edit->document()->documentMargin()) + 2 * m_edit->frameWidth() + 2;
        const QRect text =
            metrics.boundingRect(0, 0, width() - margins, 0, Qt::TextWordWrap, m_edit->toPlainText() + ' ');
        m_edit->setFixedHeight(std::min(text.height(), maxLines * metrics.lineSpacing()) + margins);
    }

    void display(const QVariant& value) override {
        m_edit->setPlaceholderText(placeholderFor(value));
        if (m_edit->toPlainText() != value.toString()) {
            m_edit->setPlainText(value.toString());
            m_edit->moveCursor(QTextCursor::End);
        }
    }

    QPlainTextEdit* m_edit = new QPlainTextEdit;
};

class CheckEditor : public FieldEditor {
public:
    explicit CheckEditor(const Field& field) : FieldEditor(field), m_box(new QCheckBox(field.text.label)) {
        connect(m_box, &QCheckBox::clicked, this, [this](bool checked) {
            m_box->setTristate(false);
            Q_EMIT edited(checked);
            Q_EMIT finished();
        });
        setControl(m_box);
    }

private:
    void display(const QVariant& value) override {
        m_box->setTristate(!value.isValid());
        const Qt::CheckState definite = value.toBool() ? Qt::Checked : Qt::Unchecked;
        m_box->setCheckState(value.isValid() ? definite : Qt::PartiallyChecked);
    }

    QCheckBox* m_box;
};

class ChoiceEditor : public FieldEditor {
public:
    explicit ChoiceEditor(const Field& field) : FieldEditor(field) {
        m_box->addItems(field.choices);
        m_box->setPlaceholderText(placeholderFor({}));
        m_box->setFocusPolicy(Qt::StrongFocus);
        connect(m_box, &QComboBox::activated, this, [this](int index) {
            Q_EMIT edited(index);
            Q_EMIT finished();
        });
        setControl(m_box);
    }

private:
    void display(const QVariant& value) override { m_box->setCurrentIndex(value.isValid() ? value.toInt() : -1); }

    QComboBox* m_box = new QComboBox;
};

class ChoicesEditor : public FieldEditor {
public:
    explicit ChoicesEditor(const Field& field) : FieldEditor(field) {
        const int columns = field.choices.size() > 6 ? 3 : 2;
        auto* control = new QWidget;
        auto* grid = new QGridLayout(control);
        grid->setContentsMargins(0, spacing(this) / 3, 0, 0);
        grid->setSpacing(spacing(this) / 4);
        for (const QString& choice : field.choices) {
            const auto index = static_cast<int>(m_boxes.size());
            m_boxes.append(new QCheckBox(choice));
            grid->addWidget(m_boxes.last(), index / columns, index % columns);
            connect(m_boxes.last(), &QCheckBox::clicked, this, [this] {
                Q_EMIT edited(bits());
                Q_EMIT finished();
            });
        }
        setControl(control);
    }

private:
    [[nodiscard]] int bits() const {
        int bits = 0;
        for (int i = 0; i < m_boxes.size(); ++i) {
            bits |= (m_boxes[i]->isChecked() ? 1 : 0) << i;
        }
        return bits;
    }

    void display(const QVariant& value) override {
        for (int i = 0; i < m_boxes.size(); ++i) {
            m_boxes[i]->setChecked(((value.toInt() >> i) & 1) != 0);
        }
    }

    QList<QCheckBox*> m_boxes;
};

} // namespace

FieldEditor* FieldEditor::create(const Field& field) {
    switch (field.editor) {
    case Field::Editor::Source:
    case Field::Editor::Paragraph: return new ParagraphEditor(field);
    case Field::Editor::Check: return new CheckEditor(field);
    case Field::Editor::Choice: return new ChoiceEditor(field);
    case Field::Editor::Choices: return new ChoicesEditor(field);
    case Field::Editor::Line:
    case Field::Editor::Code: break;
    }
    return new LineEditor(field);
}

FieldEditor::FieldEditor(const Field& field) : m_text(field.text), m_error(new Label({}, Tone::Unmet)) {
    m_error->setObjectName(m_text.key + "Error");
    m_error->setWordWrap(true);
    m_error->hide();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void FieldEditor::setControl(QWidget* control) {
    control->setObjectName(m_text.key);
    control->setAccessibleName(m_text.label);
    control->setToolTip(m_text.toolTip);
    control->installEventFilter(this);
    setFocusProxy(control);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(control);
    column->addWidget(m_error);
}

void FieldEditor::setValue(const QVariant& value) {
    const QSignalBlocker quiet(this);
    display(value);
    setError({});
}

void FieldEditor::setError(const QString& message) {
    m_error->setText(message);
    m_error->setVisible(!message.isEmpty());
    focusProxy()->setAccessibleDescription(message);
}

QString FieldEditor::placeholderFor(const QVariant& value) const {
    return value.isValid() ? m_text.placeholder : tr("They differ");
}

bool FieldEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        Q_EMIT finished();
    } else if (event->type() == QEvent::ShortcutOverride) {
        // Every keystroke is already on the document's stack, so undo is the window's, not the control's.
        const auto* key = static_cast<QKeyEvent*>(event);
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    } else if (event->type() == QEvent::Wheel && qobject_cast<QComboBox*>(watched) != nullptr) {
        // Scrolling the form must not change what passes under the pointer.
        event->ignore();
        return true;
    }
    return false;
}

} // namespace waymark::ui
