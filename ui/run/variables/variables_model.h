#pragma once

#include "ui/run/subject.h"

#include <QAbstractItemModel>

namespace waymark::ui {

/// The state at one step as a tree: the calls from the innermost out and then the globals, their variables, and the
/// parts of those. Rows are made only when asked for, and a long container is cut into ranges of at most a hundred.
class VariablesModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, ValueColumn, ColumnCount };
    enum Role {
        /// Names the same row at any step.
        KeyRole = Qt::UserRole,
        /// Whether the latest change in the innermost call was to this.
        ChangedRole,
    };

    /// A row's value, and what that was before the latest change. Either may be no value.
    struct State {
        Value value;
        Value before;
        QString name; ///< With its path: `grid[2]`.
    };

    explicit VariablesModel(QObject* parent = nullptr);
    ~VariablesModel() override;

    void setStep(SharedRun run, std::optional<Step> step);

    [[nodiscard]] Subject subjectAt(const QModelIndex& index) const;
    [[nodiscard]] State stateAt(const QModelIndex& index) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] bool hasChildren(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;
    [[nodiscard]] Qt::DropActions supportedDragActions() const override { return Qt::CopyAction; }

private:
    struct Item;

    [[nodiscard]] Item& itemAt(const QModelIndex& index) const;
    /// Makes them on first use.
    [[nodiscard]] std::vector<Item>& childrenOf(Item& item) const;
    void addCalls(Item& root) const;
    void addVariables(Item& call) const;
    [[nodiscard]] QString text(const Item& item, int column) const;

    SharedRun m_run;
    std::optional<Step> m_step;
    std::unique_ptr<Item> m_root;
};

} // namespace waymark::ui
