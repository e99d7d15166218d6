#pragma once

#include "ui/builder/annotation_edits.h"

#include <QSet>
#include <QTreeView>

namespace waymark::ui {

class AnnotationModel;
class EmptyState;

/// Shows an AnnotationModel, with every group open until the user folds it.
class AnnotationTree : public QTreeView {
    Q_OBJECT

public:
    explicit AnnotationTree(AnnotationModel* model, QWidget* parent = nullptr);

    /// In no particular order.
    [[nodiscard]] AnnotationIds selectedIds() const;
    /// The selected annotation that has the focus or, failing that, any. 0 if none is selected.
    [[nodiscard]] AnnotationId currentId() const;
    /// Selects and shows those that are in the tree.
    void select(const AnnotationIds& ids);

    /// What is said while there are no rows.
    void setPlaceholder(const QString& title, const QString& hint);

    void reset() override;

Q_SIGNALS:
    /// By the user's mouse or keys, not by select() or an edit.
    void picked();
    /// Something was dragged in that gives no annotation.
    void dragRefused(const QString& reason);

protected:
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void rowsInserted(const QModelIndex& parent, int first, int last) override;

private:
    void unfold(const QModelIndex& parent, int first, int last);
    void fitColumns();
    void updatePlaceholder();

    AnnotationModel* m_model;
    EmptyState* m_placeholder;
    QSet<AnnotationId> m_folded;
};

} // namespace waymark::ui
