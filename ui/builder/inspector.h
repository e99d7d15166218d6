#pragma once

#include "ui/builder/annotation_edits.h"
#include "ui/builder/fields.h"
#include "ui/run/loaded_run.h"

#include <QScrollArea>

class QFormLayout;

namespace waymark::ui {

class FieldEditor;

/// A form with every option that the selected annotations have in common. Each keystroke is an edit.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document, QWidget* parent = nullptr);

    void setAnnotations(const AnnotationIds& ids);
    /// The runs whose tests, functions, variables and callees are offered while typing. Any may be null.
    void offerNamesOf(const QList<SharedRun>& runs);
    /// Goes to the field with that key or, without one, to the first that is typed in.
    void startEditing(const QString& key = {});

private:
    struct Row {
        Field field;
        FieldEditor* editor = nullptr;
    };

    void load();
    void commit(const Row& row, const QVariant& value);
    /// The value that the annotations agree on, invalid if they do not, and nothing if the field is not theirs.
    [[nodiscard]] std::optional<QVariant> valueOf(const Field& field) const;

    Document& m_document;
    AnnotationIds m_ids;
    QFormLayout* m_form;
    std::vector<Row> m_rows;
    QMap<Field::Section, QWidget*> m_headings;
    /// Counts the spells of typing, each of which is one undo step.
    int m_spell = 0;
    bool m_committing = false;
    bool m_loadPending = false;
};

} // namespace waymark::ui
