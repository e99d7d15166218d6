#pragma once

#include "ui/document/references.h"

#include <QUndoCommand>

namespace waymark::ui {

// Each command holds what is not in the document at the moment, and swaps it with what is, so undo is redo again.

/// Replaces neighbouring annotations with others. Either side may be empty.
class SpliceAnnotations : public QUndoCommand {
public:
    SpliceAnnotations(References& references, Place at, int leaving, std::vector<Annotation> arriving);

    void undo() override { redo(); }
    void redo() override;

private:
    References& m_references;
    Place m_at;
    int m_leaving;
    std::vector<Annotation> m_arriving;
};

/// Moves an annotation within its reference.
class MoveAnnotation : public QUndoCommand {
public:
    MoveAnnotation(References& references, AnnotationId annotation, Place to);

    void undo() override { redo(); }
    void redo() override { m_to = m_references.move(m_annotation, m_to); }

private:
    References& m_references;
    AnnotationId m_annotation;
    Place m_to;
};

/// Changes any options of any annotations, their kind included.
class SetOptions : public QUndoCommand {
public:
    SetOptions(const QString& action, References& references, std::vector<Annotation> options, QString mergeKey);

    void undo() override { redo(); }
    void redo() override;
    [[nodiscard]] int id() const override;
    bool mergeWith(const QUndoCommand* other) override;

private:
    References& m_references;
    std::vector<Annotation> m_options;
    QString m_mergeKey;
};

/// A copy with the same id, but without the children.
[[nodiscard]] Annotation optionsOf(const Annotation& annotation);

} // namespace waymark::ui
