#pragma once

#include <QHash>
#include <QWidget>

class QStackedLayout;
class QTreeView;

namespace waymark::ui {

class RunCursor;
class ValuePreview;
class VariablesModel;

/// The call stack and its variables at the playhead, over a picture of the chosen one: bars, a heat map or a table.
class VariablesView : public QWidget {
    Q_OBJECT

public:
    explicit VariablesView(RunCursor* cursor, QWidget* parent = nullptr);

    [[nodiscard]] QTreeView* tree() const { return m_tree; }
    [[nodiscard]] ValuePreview* preview() const { return m_preview; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void restore(const QModelIndex& parent);
    void choose(const QModelIndex& index);
    void updatePreview();
    void showMenu(const QPoint& position);

    RunCursor* m_cursor;
    VariablesModel* m_model;
    QTreeView* m_tree;
    ValuePreview* m_preview;
    QStackedLayout* m_pages;
    /// By VariablesModel::KeyRole, so that they outlast a move of the playhead.
    QHash<QString, bool> m_expanded;
    QString m_chosen;
    bool m_refreshing = false;
};

} // namespace waymark::ui
