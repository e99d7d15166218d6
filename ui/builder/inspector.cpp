#include "ui/builder/inspector.h"

#include "ui/builder/field_editor.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/document/document.h"

#include <QFormLayout>
#include <QScopedValueRollback>

namespace waymark::ui {
namespace {

QStringList namesIn(const LoadedRun& run, Field::Names which) {
    const Footprint& footprint = run.footprint();
    QStringList names;
    if (which == Field::Names::Tests) {
        for (const TestResult& test : footprint.tests) {
            names.append(toQString(test.name));
        }
    } else if (which == Field::Names::Callees || which == Field::Names::Modules) {
        for (const ValueId name : which == Field::Names::Callees ? run.index().callees() : run.index().imports()) {
            names.append(toQString(footprint.values[name].bytes()));
        }
    } else if (which == Field::Names::Types) {
        // What is forbidden is seldom in the solution's run.
        names = QString("list dict set tuple str deque ndarray DataFrame").split(' ');
    } else if (which == Field::Names::Measured) {
        for (const Measurement& measurement : footprint.measurements) {
            names.append(toQString(measurement.name));
        }
    } else {
        for (const Lane& lane : run.lanes().all()) {
            names.append(toQString(which == Field::Names::Functions ? lane.function : lane.variable));
        }
    }
    return names;
}

/// The cause, and the text at which the literal went wrong.
QString messageFor(const LiteralError& error, const QString& text) {
    constexpr int quotedLength = 12;
    const QString rest = QString::fromUtf8(text.toUtf8().mid(static_cast<qsizetype>(error.offset())));
    const QString cause = toQString(error.what());
    if (rest.isEmpty()) {
        return Inspector::tr("At the end: %1").arg(cause);
    }
    return Inspector::tr("At “%1”: %2").arg(rest.size() > quotedLength ? rest.left(quotedLength) + u'…' : rest, cause);
}

} // namespace

Inspector::Inspector(Document& document, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_form(new QFormLayout) {
    const int gap = spacing(this);
    auto* content = new QWidget;
    content->setLayout(m_form);
    m_form->setContentsMargins(gap * 3 / 2, gap, gap, gap);
    m_form->setVerticalSpacing(gap * 2 / 3);
    m_form->setHorizontalSpacing(gap);
    for (Field& field : annotationFields()) {
        if (field.section != Field::Section::Main && !m_headings.contains(field.section)) {
            Label* heading = Label::heading(titleOf(field.section));
            heading->setContentsMargins(0, gap / 3, 0, 0);
            m_form->addRow(heading);
            m_headings.insert(field.section, heading);
        }
        FieldEditor* editor = FieldEditor::create(field);
        auto* label = new Label(field.editor == Field::Editor::Check ? QString() : field.text.label, Tone::Muted);
        label->setBuddy(editor);
        label->setAlignment(Qt::AlignLeading | Qt::AlignTop);
        label->setContentsMargins(0, field.editor == Field::Editor::Check ? 0 : gap * 2 / 3, 0, 0);
        m_form->addRow(label, editor);
        connect(editor, &FieldEditor::edited, this,
                [this, row = m_rows.size()](const QVariant& value) { commit(m_rows[row], value); });
        connect(editor, &FieldEditor::finished, this, [this] { ++m_spell; });
        m_rows.push_back({std::move(field), editor});
    }
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    setWidget(content);
    content->setBackgroundRole(QPalette::Base);

    connect(&document.references(), &References::changed, this, [this] {
        if (!m_committing && !std::exchange(m_loadPending, true)) {
            QMetaObject::invokeMethod(this, &Inspector::load, Qt::QueuedConnection);
        }
    });
    load();
}

void Inspector::setAnnotations(const AnnotationIds& ids) {
    if (std::exchange(m_ids, ids) != ids) {
        load();
    }
}

void Inspector::offerNamesOf(const QList<SharedRun>& runs) {
    for (const Row& row : m_rows) {
        QStringList names;
        for (const SharedRun& run : runs) {
            names += run && row.field.names != Field::Names::None ? namesIn(*run, row.field.names) : QStringList();
        }
        names.removeAll(QString());
        names.removeDuplicates();
        row.editor->setNames(names);
    }
}

void Inspector::startEditing(const QString& key) {
    for (const Row& row : m_rows) {
        const bool isTyped = row.field.editor <= Field::Editor::Paragraph;
        if (!row.editor->isHidden() && (key.isEmpty() ? isTyped : row.field.text.key == key)) {
            row.editor->startEditing();
            ensureWidgetVisible(row.editor);
            return;
        }
    }
}

std::optional<QVariant> Inspector::valueOf(const Field& field) const {
    const References& references = m_document.references();
    const QVariant unset = field.get(Annotation());
    std::optional<QVariant> agreed;
    for (const AnnotationId id : m_ids) {
        const QVariant value = field.get(*references.annotation(id));
        if (!value.isValid() || (field.isForTopLevel && references.placeOf(id).parent != 0 && value == unset)) {
            return std::nullopt;
        }
        agreed = !agreed || *agreed == value ? value : QVariant();
    }
    return agreed;
}

void Inspector::load() {
    m_loadPending = false;
    ++m_spell;
    const References& references = m_document.references();
    std::erase_if(m_ids, [&](AnnotationId id) { return references.annotation(id) == nullptr; });
    QList<Field::Section> sections;
    for (const Row& row : m_rows) {
        const std::optional<QVariant> value = valueOf(row.field);
        m_form->setRowVisible(row.editor, value.has_value());
        if (value) {
            row.editor->setValue(*value);
            sections.append(row.field.section);
        }
    }
    for (auto heading = m_headings.cbegin(); heading != m_headings.cend(); ++heading) {
        m_form->setRowVisible(heading.value(), sections.contains(heading.key()));
    }
    widget()->setEnabled(canEdit(references, m_ids));
}

void Inspector::commit(const Row& row, const QVariant& value) {
    const QScopedValueRollback committing(m_committing, true);
    try {
        editOptions(
            m_document, tr("Edit “%1”").arg(row.field.text.label), m_ids,
            [&](Annotation& annotation) { row.field.set(annotation, value); },
            row.field.text.key + QString::number(m_spell));
        row.editor->setError({});
    } catch (const LiteralError& error) {
        row.editor->setError(messageFor(error, value.toString()));
    } catch (const Error& error) {
        row.editor->setError(toQString(error.what()));
    }
}

} // namespace waymark::ui
