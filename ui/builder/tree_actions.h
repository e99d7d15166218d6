#pragma once

#include "ui/builder/annotation_edits.h"

#include <QKeySequence>
#include <QObject>

class QAction;
class QMenu;

namespace waymark::ui {

class AnnotationModel;
class AnnotationTree;

/// What can be done to the tree's selection: its shortcuts, and the entries of its context menu.
class TreeActions : public QObject {
    Q_OBJECT

public:
    TreeActions(Document& document, AnnotationModel* model, AnnotationTree* tree, QMenu* addMenu);

    [[nodiscard]] QMenu* wrapMenu() const { return m_wrapMenu; }
    [[nodiscard]] QAction* deleteAction() const { return m_delete; }

    /// Enables what the selection allows.
    void update();

Q_SIGNALS:
    void failed(const QString& message);

private:
    enum class Shift : std::uint8_t { Up, Down, In, Out };

    QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<bool()> isAllowed,
                 std::function<void()> act);
    void addKindMenus();
    void addClipboard();
    void addMoves();
    void popUpOn(const QKeySequence& keys, QMenu* menu);
    void popUp(QMenu* menu);
    void copy();
    void paste();
    [[nodiscard]] std::optional<Place> placeFor(Shift shift) const;
    /// The selected annotation, or 0 unless there is exactly one.
    [[nodiscard]] AnnotationId single() const { return m_ids.size() == 1 ? m_ids.front() : 0; }

    Document& m_document;
    const References& m_references;
    AnnotationModel* m_model;
    AnnotationTree* m_tree;
    QMenu* m_menu;
    QMenu* m_wrapMenu = nullptr;
    QAction* m_delete = nullptr;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions;
    /// The outermost of the selected annotations, as of the last update().
    AnnotationIds m_ids;
    /// An edit changes the selection as it goes, while m_ids must hold still.
    bool m_isActing = false;
};

} // namespace waymark::ui
